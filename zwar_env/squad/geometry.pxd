# Adjacency, arcs, lines of fire (LOF) and zones of control. A square has four adjacent squares.

from libc.stdint cimport uint32_t, uint64_t

from ..core.bits cimport has, pop
from ..core.board cimport Board, Sights, shut, steps_from
from ..core.grid cimport AROUND, DX, DY, OFFSET, SIDES, STRIDE, column, direction_to, row, size
from ..core.rules cimport Table
from ..core.sight cimport line_clear, sights_from, walk_line
from ..kit.engine cimport blocks_apart, on_map, stage_of
from .mission cimport CHARACTERS, NOBODY, OBSTACLE, Character, ground_of, mission_of
from .state cimport State, state_of


cdef struct Line:  # what lies between two squares
    int modifier  # the sum of the LOF modifiers
    int character  # the first, or NOBODY


cdef inline bint holds(const uint32_t* lanes, int square) noexcept nogil:
    return lanes[row(square) + 1] >> column(square) & 1


cdef inline void flip(uint32_t* lanes, int square) noexcept nogil:
    lanes[row(square) + 1] ^= <uint32_t>1 << column(square)


cdef inline bint obstructive(const Table* t, int square) noexcept nogil:
    return not on_map(stage_of(t), square) or stage_of(t).terrain[square] == OBSTACLE


cdef inline int character_at(const State* s, int square) noexcept nogil:
    cdef int who
    for who in range(<int>CHARACTERS):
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
    return not holds(s.horde, square) and character_at(s, square) == NOBODY


cdef inline bint open_side(const Table* t, int square, int side) noexcept nogil:
    """Whether the square on that side is adjacent: no wall or closed door is between."""
    return not shut(stage_of(t).board, square, side, state_of(t).shut)


cdef inline bint adjacent(const Table* t, int square, int other) noexcept nogil:
    return blocks_apart(square, other) == 1 and open_side(t, square, direction_to(square, other))


cdef inline int characters_beside(const Table* t, int square) noexcept nogil:
    cdef int who, found = 0
    for who in range(<int>CHARACTERS):
        found |= adjacent(t, square, state_of(t).character[who].at) << who
    return found & state_of(t).standing


cdef inline int free_steps(const Table* t, int square) noexcept nogil:
    """The directions in which a figure can step."""
    cdef const State* s = state_of(t)
    cdef const uint32_t* lanes = s.horde + row(square)
    cdef int who, way, x = column(square), taken = 0
    cdef uint64_t above = <uint64_t>lanes[0] << 1 >> x, abreast = <uint64_t>lanes[1] << 1 >> x
    cdef uint64_t around = (above & 7) | (abreast & 5) << 3 | (<uint64_t>lanes[2] << 1 >> x & 7) << 6
    while around:
        taken |= 1 << AROUND[pop(&around)]
    for who in range(<int>CHARACTERS):
        way = direction_to(square, s.character[who].at)
        taken |= has(s.standing, who) << (way & 15)  # no direction is bit 15
    return steps_from(stage_of(t).board, square, s.shut) & ground_of(t).steps[square] & ~taken


cdef inline bint in_zone_of_control(const Table* t, int square) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int side
    if not ((s.horde[row(square)] | s.horde[row(square) + 2] | s.horde[row(square) + 1] << 1
             | s.horde[row(square) + 1] >> 1) >> column(square) & 1):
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


cdef inline bint in_lof(const Table* t, int square, int other) noexcept nogil:
    return line_clear(stage_of(t).board, square, other, state_of(t).shut, NULL)


cdef inline uint64_t zombies_in_lof(const Table* t, int square, uint64_t zombies) noexcept nogil:
    """The board's table of sights rules out most of them without a branch."""
    cdef const State* s = state_of(t)
    cdef const Board* board = stage_of(t).board
    cdef uint64_t rest = zombies, found = 0, doubtful = zombies
    cdef int zombie, at
    cdef const Sights* sights
    if board.sights != NULL:
        sights = sights_from(board, square)
        doubtful = 0
        while rest:
            zombie = pop(&rest)
            at = s.zombie[zombie].at
            found |= <uint64_t>has(sights[row(at)].with_doors_shut, column(at)) << zombie
            doubtful |= <uint64_t>has(sights[row(at)].with_doors_open, column(at)) << zombie
        doubtful &= ~found
    while doubtful:
        zombie = pop(&doubtful)
        found |= <uint64_t>walk_line(board, square, s.zombie[zombie].at, s.shut, NULL) << zombie
    return found


cdef inline bint in_front(const Table* t, const Character* c, int square) noexcept nogil:
    """Whether a square is in the character's front arc and LOF."""
    return in_front_arc(c.at, c.facing, square) and in_lof(t, c.at, square)


cdef inline uint64_t zombies_in_front(const Table* t, const Character* c) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.alive & ~s.face_down, found = 0
    cdef int zombie
    while rest:
        zombie = pop(&rest)
        found |= <uint64_t>in_front_arc(c.at, c.facing, s.zombie[zombie].at) << zombie
    return zombies_in_lof(t, c.at, found)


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
