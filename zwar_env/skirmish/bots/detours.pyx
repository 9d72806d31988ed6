"""A zombie's way round what the table of routes ignores: a door shut against a Zed, and a survivor at a window."""

from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport contains, erase, has, insert, pop
from zwar_env.core.grid cimport COMPASS, MAX_HEIGHT, NOWHERE, OFFSET, SIDES
from zwar_env.kit.engine cimport SQUARES, stage_of
from ..engine.ground cimport NO_ROUTE, doorways, routes_to, square_of, stride
from ..engine.mission cimport RAGER, Ground, Square
from ..engine.state cimport State, active, enemies_of, figure_of, ground_of, state_of, within


cdef inline int _stride(const Table* t, int square, int direction) noexcept nogil:
    if has(square_of(t, square).steps, direction):
        return 2 + (direction >= 4)
    return stride(ground_of(t), stage_of(t), square, direction, True)


cdef bint can_cross(const Table* t, int square, int direction) noexcept nogil:
    """Of a way that the table has. A window is no way at a survivor: it gives neither contact nor room to enter."""
    cdef const Square* here = square_of(t, square)
    if has(here.touches, direction):
        return True
    if has(here.doors, direction):
        return active(t).profile == RAGER or has(doorways(t, square), direction)
    return not within(t, square + OFFSET[direction], 0, enemies_of(t, active(t)))


cdef inline bint _is_at_window(const Square* here) noexcept nogil:
    cdef int side
    for side in range(SIDES if here.touches != 255 else 0):
        if here.climb[1][side] and not has(here.touches, side):
            return True
    return False


cdef inline bint _may_be_barred(const Table* t, int square, int goal) noexcept nogil:
    """Whether any of the shortest routes passes a door that is shut against it, or a survivor at a window."""
    cdef const uint16_t* out = routes_to(t, square, True)
    cdef const uint16_t* onward = routes_to(t, goal, True)
    cdef const Square* passed
    cdef int length = onward[square_of(t, square).cell]
    cdef uint64_t rest = 0 if active(t).profile == RAGER else stage_of(t).board.all_doors & ~state_of(t).open_doors
    while rest:
        passed = square_of(t, stage_of(t).board.door[pop(&rest)].square)
        if out[passed.cell] + onward[passed.cell] == length:
            return True
    rest = enemies_of(t, active(t))
    while rest:
        passed = square_of(t, figure_of(t, pop(&rest)).at)
        if _is_at_window(passed) and out[passed.cell] + onward[passed.cell] == length:
            return True
    return False


cdef bint is_barred(const Table* t, int square, int goal) noexcept nogil:
    """Whether the table has a route, the first of which the zombie cannot follow to its end."""
    cdef const uint16_t* routes = routes_to(t, goal, True)
    cdef int direction, length, left = routes[square_of(t, square).cell]
    if not _may_be_barred(t, square, goal):
        return False
    while 0 < left < NO_ROUTE:
        for direction in range(COMPASS):
            length = _stride(t, square, direction)
            if length and routes[square_of(t, square + OFFSET[direction]).cell] + length == left:
                break
        if not can_cross(t, square, direction):
            return True
        square, left = square + OFFSET[direction], left - length
    return False


cdef void _flood(const Table* t, int16_t* queue, unsigned int added, uint16_t* routes) noexcept nogil:
    """By cell, the way to the nearest of the squares that the queue begins with. It is a ring.

    Only squares that could lie on one of the zombie's shortest ways are exact. The table's routes ignore what
    bars a way, so none is longer than a free one.
    """
    cdef const uint16_t* at_least = routes_to(t, active(t).at, True)
    cdef const uint16_t* best = routes + square_of(t, active(t).at).cell
    cdef uint64_t waiting[MAX_HEIGHT]
    cdef int square, direction, other, length
    cdef unsigned int taken
    memset(waiting, 0, sizeof(waiting))
    memset(routes, 0xFF, ground_of(t).cells * sizeof(uint16_t))
    for taken in range(added):
        routes[square_of(t, queue[taken]).cell] = 0
    taken = 0
    while taken < added:
        square, taken = queue[taken % SQUARES], taken + 1
        erase(waiting, square)
        if routes[square_of(t, square).cell] + at_least[square_of(t, square).cell] > best[0]:
            continue
        for direction in range(COMPASS):
            length, other = _stride(t, square, direction), square + OFFSET[direction]
            if not length:
                continue
            length += routes[square_of(t, square).cell]
            if length < routes[square_of(t, other).cell] and can_cross(t, other, direction ^ 2):  # the way back
                routes[square_of(t, other).cell] = length
                if not contains(waiting, other):
                    insert(waiting, other)
                    queue[added % SQUARES], added = other, added + 1


cdef inline bint _is_tabled(const Table* t) noexcept nogil:
    """Whether its free routes are those of `zed_route`."""
    cdef const Ground* ground = ground_of(t)
    cdef uint64_t rest = enemies_of(t, active(t))
    if ground.zed_route == NULL or active(t).profile == RAGER or state_of(t).open_doors != ground.mission.open_doors:
        return False
    while rest:
        if _is_at_window(square_of(t, figure_of(t, pop(&rest)).at)):
            return False
    return True


cdef inline void _look_up(const Table* t, const int16_t* goals, int count, int square, uint16_t* routes) noexcept nogil:
    """What `_flood` would find for one square."""
    cdef const Ground* ground = ground_of(t)
    cdef int goal, cell = ground.square[square].cell
    routes[cell] = NO_ROUTE
    for goal in range(count):
        routes[cell] = min(routes[cell], ground.zed_route[ground.square[goals[goal]].cell * ground.cells + cell])


cdef int ways_round(const Table* t) noexcept nogil:
    """The directions that begin its shortest free routes: to the noise that it follows, or else to any survivor."""
    cdef const State* s = state_of(t)
    cdef int16_t goals[SQUARES]
    cdef uint16_t routes[SQUARES]
    cdef uint64_t prey = enemies_of(t, active(t))
    cdef int direction, length, count = 0, found = 0, square = active(t).at
    if s.now.lure != NOWHERE and not s.now.hunting:
        goals[0], count, prey = s.now.lure, 1, 0
    while prey:
        goals[count], count = figure_of(t, pop(&prey)).at, count + 1
    if _is_tabled(t):
        _look_up(t, goals, count, square, routes)
        for direction in range(COMPASS):
            if _stride(t, square, direction):
                _look_up(t, goals, count, square + OFFSET[direction], routes)
    else:
        _flood(t, goals, count, routes)
    for direction in range(COMPASS):
        length = _stride(t, square, direction)
        if length and can_cross(t, square, direction):
            length += routes[square_of(t, square + OFFSET[direction]).cell]
            found |= (length == routes[square_of(t, square).cell] < NO_ROUTE) << direction
    return found
