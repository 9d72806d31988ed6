# Adjacency, arcs, lines of fire (LOF) and zones of control. A square has four adjacent squares.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport Board, Sights, shut, steps_from
from zwar_env.core.geometry.sight cimport line_clear, sights_from, walk_line
from zwar_env.core.grid cimport AROUND, DX, DY, OFFSET, SIDES, STRIDE, column, direction_to, row, size
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport blocks_apart, on_map, stage_of, three_abreast
from .mission cimport CHARACTERS, NOBODY, OBSTACLE, Character, Ground, ground_of, mission_of
from .state cimport State, state_of


cdef struct Line:  # what lies between two squares
    int modifier  # the sum of the LOF modifiers
    int character  # the first, or NOBODY


cdef inline bint holds(const uint64_t* lanes, int square) noexcept nogil:
    return has(lanes[row(square) + 1], column(square))


cdef inline void flip(uint64_t* lanes, int square) noexcept nogil:
    lanes[row(square) + 1] ^= bit(column(square))


cdef inline bint holds_a_side(const uint64_t* lanes, int square) noexcept nogil:
    """Whether the set has a square on one of the four sides, whatever is between."""
    lanes += row(square)
    return has(lanes[0] | lanes[1] << 1 | lanes[1] >> 1 | lanes[2], column(square))


cdef inline bint obstructive(const Table* t, int square) noexcept nogil:
    return not on_map(stage_of(t), square) or stage_of(t).terrain[square] == OBSTACLE


cdef inline int character_at(const State* s, int square) noexcept nogil:
    cdef int who
    for who in range(<int>CHARACTERS if holds(s.squad, square) else 0):
        if s.character[who].at == square and has(s.standing, who):
            return who
    return NOBODY


cdef inline int zombie_at(const State* s, int square) noexcept nogil:
    cdef uint64_t rest = s.alive if holds(s.horde, square) else 0
    cdef int zombie
    while rest:
        zombie = pop(&rest)
        if s.zombie[zombie].at == square:
            return zombie
    return NOBODY


cdef inline bint vacant(const State* s, int square) noexcept nogil:
    return not (holds(s.horde, square) | holds(s.squad, square))


cdef inline bint open_side(const Table* t, int square, int side) noexcept nogil:
    """Whether the square on that side is adjacent: no wall or closed door is between."""
    return not shut(stage_of(t).board, square, side, state_of(t).shut)


cdef inline bint adjacent(const Table* t, int square, int other) noexcept nogil:
    return blocks_apart(square, other) == 1 and open_side(t, square, direction_to(square, other))


cdef inline int characters_beside(const Table* t, int square) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.standing if holds_a_side(s.squad, square) else 0
    cdef int who, found = 0
    while rest:
        who = pop(&rest)
        found |= adjacent(t, square, s.character[who].at) << who
    return found


cdef inline int free_steps(const Table* t, int square) noexcept nogil:
    """The directions in which a figure can step."""
    cdef const State* s = state_of(t)
    cdef int line, place, y = row(square), around = 0, taken = 0
    for line in range(3):
        around |= three_abreast(s.horde[y + line] | s.squad[y + line], column(square)) << 3 * line
    for place in range(9):
        if AROUND[place] >= 0:
            taken |= has(around, place) << AROUND[place]
    return steps_from(stage_of(t).board, square, s.shut) & ground_of(t).steps[square] & ~taken


cdef inline bint in_zone_of_control(const Table* t, int square) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int side
    if not holds_a_side(s.horde, square):
        return False
    for side in range(SIDES):
        if open_side(t, square, side) and holds(s.horde, square + OFFSET[side]):
            if not s.zombie[zombie_at(s, square + OFFSET[side])].stunned:
                return True
    return False


cdef inline bint in_front_arc(int square, int facing, int other) noexcept nogil:
    """The front and the rear arc are quarters that include their diagonals. The side arcs lie between them."""
    cdef int dx = column(other) - column(square), dy = row(other) - row(square)
    return dx * DX[facing] + dy * DY[facing] >= size(dx * DY[facing] - dy * DX[facing])


cdef inline int arcs_of(int square, int other) noexcept nogil:
    """The facings, N, E, S and W, that have `other` in their front arc."""
    cdef int dx = column(other) - column(square), dy = row(other) - row(square)
    return (-dy >= size(dx)) | (dx >= size(dy)) << 1 | (dy >= size(dx)) << 2 | (-dx >= size(dy)) << 3


cdef inline bint in_lof(const Table* t, int square, int other) noexcept nogil:
    return line_clear(stage_of(t).board, square, other, state_of(t).shut, NULL)


cdef inline bint _past_doors(const Table* t, int square, int other) noexcept nogil:
    """Whether a line that only doors can block is clear. Mostly, those in its rectangle are all open or all shut."""
    cdef const Ground* g = ground_of(t)
    cdef int left = min(column(square), column(other)), right = max(column(square), column(other))
    cdef uint64_t doors = g.doors_west[right + 1] ^ g.doors_west[left], closed = state_of(t).shut
    doors &= g.doors_north[row(max(square, other)) + 1] ^ g.doors_north[row(min(square, other))]
    if doors & closed and doors & ~closed:
        return walk_line(stage_of(t).board, square, other, closed, NULL)
    return not doors & closed


cdef inline uint64_t _zombies_seen(const Table* t, int square, int facing, bint all_round,
                                   uint64_t rest) noexcept nogil:
    """The board's table of sights, where it has one, settles most of them without a branch."""
    cdef const State* s = state_of(t)
    cdef const Board* board = stage_of(t).board
    cdef const Sights* sights = NULL if board.sights == NULL else sights_from(board, square)
    cdef uint64_t watched, found = 0, doubtful = 0
    cdef int zombie, at
    while rest:
        zombie = pop(&rest)
        at = s.zombie[zombie].at
        watched = all_round or in_front_arc(square, facing, at)
        if sights != NULL:
            found |= (watched & has(sights[row(at)].with_doors_shut, column(at))) << zombie
            watched &= has(sights[row(at)].with_doors_open, column(at))
        doubtful |= watched << zombie
    doubtful &= ~found
    while doubtful:
        zombie = pop(&doubtful)
        at = s.zombie[zombie].at
        found |= <uint64_t>(in_lof(t, square, at) if sights == NULL else _past_doors(t, square, at)) << zombie
    return found


cdef inline uint64_t zombies_in_lof(const Table* t, int square, uint64_t zombies) noexcept nogil:
    return _zombies_seen(t, square, 0, True, zombies)


cdef inline bint in_front(const Table* t, const Character* c, int square) noexcept nogil:
    """Whether a square is in the character's front arc and LOF."""
    return in_front_arc(c.at, c.facing, square) and in_lof(t, c.at, square)


cdef inline uint64_t zombies_in_front(const Table* t, const Character* c) noexcept nogil:
    return _zombies_seen(t, c.at, c.facing, False, state_of(t).alive & ~state_of(t).face_down)


cdef inline Line trace(const Table* t, int start, int end) noexcept nogil:
    """A figure or an obstacle intervenes if the line from centre to centre runs through the inside of its square."""
    cdef const State* s = state_of(t)
    cdef int dx = size(column(end) - column(start)), dy = size(row(end) - row(start)), lead = dx - dy
    cdef int sideways = 1 if column(end) > column(start) else -1, upright = STRIDE if end > start else -STRIDE
    cdef int who, before, square = start
    cdef Line line = Line(0, NOBODY)
    while square != end:
        before = lead
        if before >= 0:
            square, lead = square + sideways, lead - 2 * dy
        if before <= 0:
            square, lead = square + upright, lead + 2 * dx
        if square == end:
            break
        who = character_at(s, square)
        if who != NOBODY or holds(s.horde, square):
            line.modifier += mission_of(t).modifiers.figure
        elif stage_of(t).terrain[square] == OBSTACLE:
            line.modifier += mission_of(t).modifiers.obstacle
        if line.character == NOBODY:
            line.character = who
    return line
