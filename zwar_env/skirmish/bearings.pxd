# Where a figure is bound, and which ways lead there. The observation and the bots share these.

from libc.stdint cimport uint16_t, uint64_t

from ..core.bits cimport has, pop
from ..core.grid cimport COMPASS, NOWHERE, OFFSET, span
from ..core.rules cimport Table
from ..kit.engine cimport stage_of
from .ground cimport NO_ROUTE, route, routes_to, square_of, stride
from .mission cimport Figure, Mission
from .state cimport enemies_of, figure_of, ground_of, is_zombie, mission_of, state_of

cdef enum:
    NO_WAY = 99


cdef struct Goal:
    int square, length  # NOWHERE if there is none; the route's half inches


cdef inline void _consider(const Table* t, const Figure* f, int square, Goal* goal) noexcept nogil:
    cdef int length = route(t, f.at, square, is_zombie(f))
    if length < goal.length:
        goal.square, goal.length = square, length


cdef inline Goal goal_of(const Table* t, const Figure* f) noexcept nogil:
    """The nearest supplies, or else exit or objective; a zombie's, or a rival's with no objective, is an enemy."""
    cdef const Mission* m = mission_of(t)
    cdef Goal goal = Goal(NOWHERE, 2 * NO_ROUTE)
    cdef uint64_t rest
    cdef int place
    if is_zombie(f) or (m.versus and not m.exits):
        rest = enemies_of(t, f)
        while rest:
            _consider(t, f, figure_of(t, pop(&rest)).at, &goal)
    elif state_of(t).supplies:
        rest = state_of(t).supplies
        while rest:
            _consider(t, f, m.supply[pop(&rest)], &goal)
    else:
        for place in range(m.exits):
            _consider(t, f, m.exit[place], &goal)
    return goal


cdef inline Goal active_goal(const Table* t, const Figure* f) noexcept nogil:
    cdef int lure = state_of(t).now.lure
    return goal_of(t, f) if lure == NOWHERE or state_of(t).now.hunting else Goal(lure, route(t, f.at, lure, True))


cdef inline void find_detours(const Table* t, const Figure* f, Goal goal, int* detours) noexcept nogil:
    """By direction, how much longer the route is that way: 0 along the best, and NO_WAY if it leads no nearer."""
    cdef const uint16_t* routes = routes_to(t, max(goal.square, 0), is_zombie(f))
    cdef int direction, length, rest, steps = square_of(t, f.at).steps
    for direction in range(COMPASS):
        detours[direction] = NO_WAY
        length = 2 + (direction >= 4) if has(steps, direction) else stride(
            ground_of(t), stage_of(t), f.at, direction, is_zombie(f))
        if length and goal.square != NOWHERE:
            rest = routes[square_of(t, f.at + OFFSET[direction]).cell]
            if rest < goal.length:
                detours[direction] = max(0, length + rest - goal.length)


cdef inline int ways_into_reach(const Table* t, const Figure* f) noexcept nogil:
    """The directions of the squares that lie beside a standing enemy, walls or not."""
    cdef uint64_t rest = enemies_of(t, f)
    cdef const Figure* enemy
    cdef int direction, found = 0
    while rest:
        enemy = figure_of(t, pop(&rest))
        if span(f.at, enemy.at) <= 2 and not enemy.prone:
            for direction in range(COMPASS):
                found |= (span(f.at + OFFSET[direction], enemy.at) <= 1) << direction
    return found
