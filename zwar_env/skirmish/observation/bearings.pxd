# Where a figure is bound, and which ways lead there. The observation and the bots share these.

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.grid cimport COMPASS, NOWHERE, OFFSET, column, row
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport stage_of
from ..engine.ground cimport (
    EASTWARD, NO_ROUTE, NORTHWARD, SOUTHWARD, WESTWARD, route, routes_to, square_of, standing, stride,
)
from ..engine.mission cimport Figure, Mission
from ..engine.state cimport (
    CONTROLLER, D_ENTER, active, enemies_of, figure_of, ground_of, is_zombie, mission_of, state_of, supply_at, within,
)

cdef enum:
    NO_WAY = 99


cdef struct Goal:
    int square, length  # NOWHERE if there is none; the route's half inches


cdef inline void _consider(const Table* t, const Figure* f, int square, Goal* goal) noexcept nogil:
    cdef int length = route(t, f.at, square, is_zombie(f))
    goal.square = square if length < goal.length else goal.square
    goal.length = min(length, goal.length)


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
            _consider(t, f, supply_at(t, pop(&rest)), &goal)
    else:
        for place in range(m.exits):
            _consider(t, f, m.exit[place], &goal)
    return goal


cdef inline Goal active_goal(const Table* t, const Figure* f) noexcept nogil:
    cdef int lure = state_of(t).now.lure
    return goal_of(t, f) if lure == NOWHERE or state_of(t).now.hunting else Goal(lure, route(t, f.at, lure, True))


cdef inline int route_from_place(const Table* t, int choice) noexcept nogil:
    """To the goal of the figure that flees to a square on offer, or enters there."""
    cdef Figure placed = active(t)[0]
    if state_of(t).head.decision == D_ENTER:
        placed.seat, placed.profile = CONTROLLER, state_of(t).arriving
    placed.at = state_of(t).place[choice]
    return goal_of(t, &placed).length


cdef inline void find_detours(const Table* t, const Figure* f, Goal goal, int* detours) noexcept nogil:
    """By direction, how much longer the route is that way: 0 along the best, and NO_WAY if it leads no nearer."""
    cdef const uint16_t* routes = routes_to(t, max(goal.square, 0), is_zombie(f))
    cdef int direction, length, rest, steps = square_of(t, f.at).steps
    if steps == 255 and goal.square != NOWHERE:  # in the open, without a branch
        for direction in range(COMPASS):
            rest = routes[square_of(t, f.at + OFFSET[direction]).cell] - goal.length
            detours[direction] = max(0, 2 + (direction >= 4) + rest) if rest < 0 else NO_WAY
        return
    for direction in range(COMPASS):
        detours[direction] = NO_WAY
        length = 2 + (direction >= 4) if has(steps, direction) else stride(
            ground_of(t), stage_of(t), f.at, direction, is_zombie(f))
        if length and goal.square != NOWHERE:
            rest = routes[square_of(t, f.at + OFFSET[direction]).cell]
            if rest < goal.length:
                detours[direction] = max(0, length + rest - goal.length)


cdef inline int _ways_abreast(int offset, int back, int forth) noexcept nogil:
    """The directions that come within 1 of an offset from -2 to 2, along one axis."""
    return (offset <= 0) * back | (offset >= 0) * forth | (-1 <= offset <= 1) * (255 ^ back ^ forth)


cdef inline int ways_into_reach(const Table* t, const Figure* f) noexcept nogil:
    """The directions of the squares that lie beside a standing enemy, walls or not."""
    cdef uint64_t rest = standing(t, within(t, f.at, 2, enemies_of(t, f)))
    cdef int enemy, found = 0
    while rest:
        enemy = figure_of(t, pop(&rest)).at
        found |= (_ways_abreast(column(enemy) - column(f.at), WESTWARD, EASTWARD)
                  & _ways_abreast(row(enemy) - row(f.at), NORTHWARD, SOUTHWARD))
    return found
