# The board as it now stands: what is next to what, and sight.

from libc.stdint cimport uint64_t, uint8_t

from zwar_env.core.bits cimport contains, count, has, pop
from zwar_env.core.geometry.board cimport across, along, door_at
from zwar_env.core.grid cimport (
    AROUND, DX, DY, EAST, NORTH, NOWHERE, OFFSET, SIDES, SOUTH, STRIDE, WEST, column, direction_to, row, size,
)
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport PLAIN_EDGE, WALL, on_map, stage_of
from .mission cimport CAR, FLOOR, FURNITURE, ROWS, Mission, ground_of, mission_of, spot_of
from .state cimport Human, State, humans_on, state_of


cdef inline int square_at(const Table* t, int square, int dx, int dy) noexcept nogil:
    """The square so far from another, or NOWHERE if it is solid or off the map."""
    cdef int other = square + dy * STRIDE + dx
    return other if 0 <= column(square) + dx < STRIDE and on_map(stage_of(t), other) else NOWHERE


cdef inline uint64_t shifted(uint64_t columns, int by) noexcept nogil:
    """A row's columns, moved east, or west if `by` is negative."""
    return columns << max(by, 0) >> max(-by, 0)


cdef inline bint is_breached(const State* s, int square, int side) noexcept nogil:
    """Of an edge that the map has a square beyond."""
    return contains(s.breach[side & 1], square + OFFSET[side] if side == EAST or side == SOUTH else square)


cdef inline bint leads_on(const Table* t, int square, int side) noexcept nogil:
    """Whether there is a square beyond that side, walls apart."""
    return square_at(t, square, DX[side], DY[side]) != NOWHERE


cdef inline int gate_at(const Table* t, int square, int side) noexcept nogil:
    return door_at(stage_of(t).board, square, side)


cdef inline bint is_closed(const Table* t, int square, int side) noexcept nogil:
    """By a wall or a barricade."""
    cdef const State* s = state_of(t)
    cdef int edge = stage_of(t).edge[square][side]
    if edge == PLAIN_EDGE:
        return False
    if edge == WALL:
        return not (s.breached and leads_on(t, square, side) and is_breached(s, square, side))
    return s.barred != 0 and has(s.barred, gate_at(t, square, side))


cdef inline bint is_as_drawn(const Table* t, int square) noexcept nogil:
    """Whether its `Spot` holds. It mostly does, whereas a branch on each edge is a coin toss."""
    return not (state_of(t).barred & spot_of(t, square).gates | state_of(t).breached)


cdef inline bint edges_allow(const Table* t, int square, int direction) noexcept nogil:
    """A diagonal needs one of its two ways round."""
    if direction < SIDES:
        return not is_closed(t, square, direction)
    cdef int sideways = across(direction), upright = along(direction)
    return (not (is_closed(t, square, sideways) or is_closed(t, square + OFFSET[sideways], upright))
            or not (is_closed(t, square, upright) or is_closed(t, square + OFFSET[upright], sideways)))


cdef inline bint is_open(const Table* t, int square, int direction) noexcept nogil:
    if is_as_drawn(t, square):
        return has(spot_of(t, square).directions, direction)
    return edges_allow(t, square, direction)


cdef inline bint next_to(const Table* t, int square, int other) noexcept nogil:
    cdef unsigned int x = column(other) - column(square) + 1, y = row(other) - row(square) + 1
    if is_as_drawn(t, square):
        return (x < 3) & (y < 3) & has(spot_of(t, square).around, (3 * y + x) & 15)
    cdef int direction = direction_to(square, other)
    return direction >= 0 and edges_allow(t, square, direction)


cdef inline bint next_to_car(const Table* t, int square) noexcept nogil:
    cdef const Mission* m = mission_of(t)
    cdef int index
    for index in range(m.car_squares if contains(m.round_car, square) else 0):
        if next_to(t, square, m.car[index]):
            return True
    return False


cdef inline bint reaches(const Table* t, int square, const Human* human) noexcept nogil:
    """Whether a zombie on that square could attack the human."""
    return next_to_car(t, square) if human.aboard else next_to(t, square, human.at)


cdef inline uint64_t round_about(const uint64_t* squares, int square) noexcept nogil:
    """Which of the eight squares round one are in a set, as indices of AROUND."""
    cdef int x = column(square), y = row(square)
    cdef uint64_t above = squares[y - 1] if y else 0, below = squares[y + 1] if y + 1 < ROWS else 0
    cdef int west = max(x - 1, 0), border = x == 0
    return ((above >> west << border & 7) | (squares[y] >> west << border & 5) << 3
            | (below >> west << border & 7) << 6)


cdef inline int zombies_round(const Table* t, int square) noexcept nogil:
    cdef uint64_t rest = round_about(state_of(t).horde, square)
    cdef int found = 0
    if is_as_drawn(t, square):
        return count(rest & spot_of(t, square).around)
    while rest:
        found += edges_allow(t, square, AROUND[pop(&rest)])
    return found


cdef inline int zombies_at_car(const Table* t) noexcept nogil:
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest
    cdef int line, found = 0
    cdef bint as_drawn = not (state_of(t).barred & ground_of(t).car_gates | state_of(t).breached)
    if not m.car_squares:
        return 0
    for line in range(max(0, row(m.car[0]) - 1), min(<int>ROWS, row(m.car[m.car_squares - 1]) + 2)):
        if as_drawn:
            found += count(state_of(t).horde[line] & ground_of(t).by_car[line])
            continue
        rest = state_of(t).horde[line] & m.round_car[line]
        while rest:
            found += next_to_car(t, line * STRIDE + pop(&rest))
    return found


cdef inline int swarm(const Table* t, const Human* human) noexcept nogil:
    """The zombies next to a human."""
    return zombies_at_car(t) if human.aboard else zombies_round(t, human.at)


cdef inline bint in_sight(const Table* t, int start, int end) noexcept nogil:
    """From centre to centre. Walls, barricades and the car block it, but not the car for those inside."""
    cdef const uint8_t* terrain = &stage_of(t).terrain[0]
    cdef int dx = column(end) - column(start), dy = row(end) - row(start), square = start, direction, lead
    cdef int sideways = EAST if dx > 0 else WEST, upright = SOUTH if dy > 0 else NORTH
    cdef int diagonal = AROUND[(6 if dy > 0 else 0) + (2 if dx > 0 else 0)]
    dx, dy = size(dx), size(dy)
    lead = dx - dy
    while square != end:
        direction = sideways if lead > 0 else upright if lead < 0 else diagonal
        lead += 2 * (dx * (lead <= 0) - dy * (lead >= 0))
        if not is_open(t, square, direction):
            return False
        square += OFFSET[direction]
        if terrain[square] == CAR and terrain[start] != CAR:
            return False
    return True


cdef inline bint is_vacant(const Table* t, int square) noexcept nogil:
    return not (contains(state_of(t).horde, square) or humans_on(t, square))


cdef inline bint in_house(const Table* t, int square) noexcept nogil:
    return stage_of(t).terrain[square] == FLOOR or stage_of(t).terrain[square] == FURNITURE
