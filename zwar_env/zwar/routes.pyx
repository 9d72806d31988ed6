"""The way that an infected takes: a shortest route by steps, with figures ignored."""

from libc.stdint cimport uint16_t, uint64_t

from ..core.bits cimport pop
from ..core.board cimport Board, floor_of, floor_row, neighbour, shut, ways_from
from ..core.grid cimport SIDES, column
from ..core.paths cimport FAR, sloping
from .distances cimport route_to
from .figures cimport detectable_heroes, hero_on, is_free, one_step
from .mission cimport NOBODY
from .state cimport World

cdef enum:
    NO_LANDING = 99


cdef inline int _shorter_steps(const World* w, const uint16_t* route, int square, uint64_t barred) noexcept nogil:
    return sloping(w.board, route, square, barred, 1) if route[square] != FAR else 0


cdef bint meets_closed_door(const World* w, int square, int direction) noexcept nogil:
    return direction < SIDES and shut(w.board, square, direction, w.state.closed)


cdef int _free_steps(const World* w, int square, uint64_t steps) noexcept nogil:
    """Those that lead to a free square or, if there are none, to a door that can be opened."""
    cdef int direction, found = 0, doors = 0
    while steps:
        direction = pop(&steps)
        if is_free(w, neighbour(w.board, square, direction)):
            found |= 1 << direction
        elif meets_closed_door(w, square, direction):
            doors |= 1 << direction
    return found if found else doors


cdef int _sidesteps(const World* w, int square, int goal) noexcept nogil:
    """From another infected's grab position: the steps to free grab positions."""
    cdef uint64_t rest = ways_from(w.board, square, w.state.closed)
    cdef int direction, other, found = 0
    while rest:
        direction = pop(&rest)
        other = neighbour(w.board, square, direction)
        found |= (is_free(w, other) and one_step(w, other, goal)) << direction
    return found


cdef int _passing_steps(
    const World* w, const uint16_t* route, int square, int goal, int movement, int* length
) noexcept nogil:
    """The first steps of the shortest ways through other infected to a free square, and their length."""
    cdef uint64_t rest = _shorter_steps(w, route, square, w.state.closed) if movement > 0 else 0
    cdef int direction, other, onward, found = _free_steps(w, square, rest)
    if rest and route[square] == 1:
        found = _sidesteps(w, square, goal)
    length[0] = 1 if found else NO_LANDING
    if found:
        return found
    while rest:
        direction = pop(&rest)
        other = neighbour(w.board, square, direction)
        if (hero_on(w, other) == NOBODY and _passing_steps(w, route, other, goal, movement - 1, &onward)
                and onward + 1 <= length[0]):
            found = 1 << direction | (found if onward + 1 == length[0] else 0)
            length[0] = onward + 1
    return found


cdef int steps_towards(
    const World* w, int square, int goal, int movement, bint charging, bint passing
) noexcept nogil:
    """The equally good next steps. Only a charger passes through infected, and then it opens no door."""
    cdef const uint16_t* route = route_to(w, goal)
    cdef int length, found = 0
    if not passing:
        found = _free_steps(w, square, _shorter_steps(w, route, square, w.state.sealed))
    if found or not charging:
        return found
    return _passing_steps(w, route, square, goal, movement, &length)


cdef int straightest(const World* w, int square, int goal, uint64_t steps) noexcept nogil:
    """The step that ends closest to the goal in a straight line, and then the first in compass order."""
    cdef int direction, other, dx, dy, best = -1, least = 1 << 30
    while steps:
        direction = pop(&steps)
        other = neighbour(w.board, square, direction)
        dx, dy = column(other) - column(goal), floor_row(w.board, other) - floor_row(w.board, goal)
        if dx * dx + dy * dy < least:
            best, least = direction, dx * dx + dy * dy
    return best


cdef int next_step(const World* w, int square, int goal) noexcept nogil:
    """The step that an infected faces, blocked or not; -1 with no route."""
    cdef int steps = _shorter_steps(w, route_to(w, goal), square, w.state.sealed)
    cdef int free = _free_steps(w, square, steps)
    return straightest(w, square, goal, free if free else steps)


cdef int heading_for(const World* w, int square, int hero, bint charging) noexcept nogil:
    """The square to make for: the hero's or, for a walker on a floor without heroes, the nearest stairs."""
    cdef const Board* board = w.board
    cdef int index, upper, goal = w.state.hero[hero].at, here = floor_of(board, square), least = FAR
    cdef uint64_t rest = detectable_heroes(w)
    cdef const uint16_t* route
    if charging or board.staircases < 2:
        return goal
    while rest:
        if floor_of(board, w.state.hero[pop(&rest)].at) == here:
            return goal
    upper = floor_of(board, goal) > here
    route = route_to(w, square)
    for index in range(board.staircases):
        if (floor_of(board, board.staircase[index][1 - upper]) == here
                and route[board.staircase[index][1 - upper]] < least):
            least, goal = route[board.staircase[index][1 - upper]], board.staircase[index][upper]
    return goal
