# The board as it now stands: what is next to what, sight, and the cost of a step.

from libc.stdint cimport uint64_t, uint8_t

from ..core.bits cimport contains, count, has, pop
from ..core.board cimport across, along, door_at
from ..core.grid cimport (
    AROUND, EAST, NORTH, NOWHERE, OFFSET, SIDES, SOUTH, STRIDE, VIEW, VIEW_RADIUS, WEST, column, direction_to, opposite,
    row, size,
)
from ..core.rules cimport Table
from ..core.view cimport square_in_view
from ..kit.engine cimport PLAIN_EDGE, WALL, Stage, allow, on_map, stage_of
from .mission cimport ATHLETE, BUSH, CAR, FLOOR, FURNITURE, ROWS, WINDOW, Mission, is_able, mission_of, spot_of
from .state cimport A_MOVE, A_SQUARE, D_PLACE, D_ZOMBIE, LIVING, NOBODY, Human, State, allow_each, humans_on, state_of

cdef enum:
    HUMAN_CLIMB = 3  # AP to cross a window or enter an obstacle
    ZOMBIE_CLIMB = 2


cdef inline bint is_breached(const State* s, int square, int side) noexcept nogil:
    """Of an edge that the map has a square beyond."""
    return contains(s.breach[side & 1], square + OFFSET[side] if side == EAST or side == SOUTH else square)


cdef inline bint leads_on(const Table* t, int square, int side) noexcept nogil:
    """Whether there is a square beyond that side, walls apart."""
    return on_map(stage_of(t), square + OFFSET[side])  # no map is as wide as a row of the numbering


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
    return (above << 1 >> x & 7) | (squares[y] << 1 >> x & 5) << 3 | (below << 1 >> x & 7) << 6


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
    if not m.car_squares:
        return 0
    for line in range(max(0, row(m.car[0]) - 1), min(<int>ROWS, row(m.car[m.car_squares - 1]) + 2)):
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


cdef inline bint is_climb(const Stage* stage, int square, int side) noexcept nogil:
    cdef int terrain = stage.terrain[square + OFFSET[side]]
    return (terrain == BUSH) | (terrain == FURNITURE) | (stage.edge[square][side] == WINDOW)


cdef inline int open_steps(const Table* t, int square) noexcept nogil:
    """The sides by which a figure can leave, whoever stands there."""
    cdef int side, sides = 0
    if is_as_drawn(t, square):
        return spot_of(t, square).steps
    for side in range(SIDES):
        sides |= (not is_closed(t, square, side) and stage_of(t).terrain[square + OFFSET[side]] != CAR) << side
    return sides


cdef inline int climb_cost(const Table* t, bint zombie) noexcept nogil:
    return ZOMBIE_CLIMB if zombie else HUMAN_CLIMB - is_able(t, state_of(t).active, ATHLETE)


cdef inline int step_cost(const Table* t, bint zombie, int square, int side) noexcept nogil:
    """For the active figure, whoever stands there; 0 if there is no way."""
    return has(open_steps(t, square), side) * (1 + has(spot_of(t, square).climbs, side) * (climb_cost(t, zombie) - 1))


cdef inline int paid_steps(const Table* t, bint zombie, int square, int ap) noexcept nogil:
    """The open steps that there is AP for."""
    return open_steps(t, square) & -(ap > 0) & ~(spot_of(t, square).climbs * (ap < climb_cost(t, zombie)))


cdef inline int side_towards(int square, int other) noexcept nogil:
    """The side that two squares share, as a set."""
    cdef int side, sides = 0
    for side in range(SIDES):
        sides |= (other - square == OFFSET[side]) << side
    return sides


cdef inline bint is_vacant(const Table* t, int square) noexcept nogil:
    return not (contains(state_of(t).horde, square) or humans_on(t, square))


cdef inline int steps_from(const Table* t, bint zombie, int square, int ap, int origin, int sides) noexcept nogil:
    """Those of the sides that can be paid for, with as many more steps as lead to a vacant square beyond `origin`."""
    cdef const State* s = state_of(t)
    cdef uint64_t near = round_about(s.horde, square)
    cdef int number, side, left, humans = 0
    cdef int zombies = has(near, 1) << NORTH | has(near, 5) << EAST | has(near, 7) << SOUTH | has(near, 3) << WEST
    for number in range(mission_of(t).humans):
        humans |= side_towards(square, s.human[number].at) * (s.human[number].fate == LIVING)
    sides &= paid_steps(t, zombie, square, ap) & ~side_towards(square, origin) & ~(humans * zombie)
    cdef int found = sides & ~(zombies | humans)
    cdef uint64_t taken = (sides & ~found) * (ap > 1)
    while taken:
        side = pop(&taken)
        left = ap - step_cost(t, zombie, square, side)
        found |= (steps_from(t, zombie, square + OFFSET[side], left, origin, ~(1 << opposite(side))) != 0) << side
    return found


cdef inline void offer_steps(const Table* t, bint zombie, int square, int ap) noexcept nogil:
    cdef int origin = square if state_of(t).foothold == NOWHERE else state_of(t).foothold
    allow_each(t, A_MOVE, steps_from(t, zombie, square, ap, origin, ~0))


cdef inline bint in_house(const Table* t, int square) noexcept nogil:
    return stage_of(t).terrain[square] == FLOOR or stage_of(t).terrain[square] == FURNITURE


cdef inline int focus_of(const Table* t) noexcept nogil:
    """The centre of the view, from which the `square` ids count."""
    cdef const State* s = state_of(t)
    if s.head.decision == D_PLACE:
        return mission_of(t).sheet_centre[s.sheet]
    if s.active == NOBODY:
        return s.human[0].at
    return s.zombie[s.active].at if s.head.decision == D_ZOMBIE else s.human[s.active].at


cdef inline void allow_square(const Table* t, int focus, int square) noexcept nogil:
    allow(t, A_SQUARE + (row(square) - row(focus) + VIEW_RADIUS) * VIEW + column(square) - column(focus) + VIEW_RADIUS)


cdef inline void allow_row(const Table* t, int focus, int line, uint64_t columns) noexcept nogil:
    allow_each(t, A_SQUARE + (line - row(focus) + VIEW_RADIUS) * VIEW, columns << VIEW_RADIUS >> column(focus))


cdef inline int square_from(int focus, int action) noexcept nogil:
    """`square_of` for an id that is known to be legal."""
    cdef unsigned int index = action - A_SQUARE
    return focus + (<int>(index // VIEW) - VIEW_RADIUS) * STRIDE + <int>(index % VIEW) - VIEW_RADIUS


cdef inline int square_of(const Table* t, int action) noexcept nogil:
    return square_in_view(stage_of(t).board, focus_of(t), action - A_SQUARE)
