"""The way that an infected takes: a shortest route by steps, with figures ignored."""

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.geometry.board cimport MAX_STAIRS, Board, floor_of, neighbour, ways_from
from zwar_env.core.geometry.paths cimport FAR
from ...board.distances cimport route_to
from ...board.figures cimport detectable_heroes, hero_on, is_free, one_step
from ...engine.state cimport World
from ...enums cimport NOBODY

cdef enum:
    NO_LANDING = 99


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
    cdef uint64_t rest = shorter_steps(w, route, square, w.state.closed) if movement > 0 else 0
    cdef int direction, other, onward, found = free_steps(w, square, rest)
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


cdef int passing_steps(const World* w, const uint16_t* route, int square, int goal, int movement) noexcept nogil:
    """The equally good next steps through other infected. Only a charger takes them, and then it opens no door."""
    cdef int length
    return _passing_steps(w, route, square, goal, movement, &length)


cdef int next_step(const World* w, int square, int goal) noexcept nogil:
    """The step that an infected faces, blocked or not; -1 with no route."""
    cdef int steps = shorter_steps(w, route_to(w, goal), square, w.state.sealed)
    return straightest(w, square, goal, free_steps(w, square, steps) or steps)


cdef void _measure_staircases(const World* w, int square, uint16_t* routes) noexcept nogil:
    """Lower `routes`, which has a place for the lower and the upper end of each staircase, to a square's."""
    cdef const uint16_t* route = route_to(w, square)
    cdef int end
    for end in range(2 * w.board.staircases):
        routes[end] = min(routes[end], route[w.board.staircase[end >> 1][end & 1]])


cdef bint _stays_on_floor(const World* w, const uint16_t* walks, uint64_t ends, int end) noexcept nogil:
    """Whether every shortest way up or down the staircase at `end` takes none of the other `ends` first."""
    cdef const uint16_t* route = route_to(w, w.board.staircase[end >> 1][1 - (end & 1)])
    cdef int other
    ends &= ~bit(end)
    while ends:
        other = pop(&ends)
        if walks[other] + route[w.board.staircase[other >> 1][1 - (other & 1)]] <= walks[end]:
            return False
    return True


cdef int heading_for(const World* w, int square, int hero, bint charging) noexcept nogil:
    """The square to make for: the hero's or, for a walker on a floor without heroes, across a staircase.

    That is the nearest staircase that shortens the walker's route. It must also leave the walker nearer than
    any staircase by which a route comes to this floor. So each crossing ends nearer to a hero than the last,
    and no walker goes round in a circle.
    """
    cdef const Board* board = w.board
    cdef uint16_t routes[2 * MAX_STAIRS]  # by end: to the nearest hero
    cdef uint16_t walks[2 * MAX_STAIRS]  # from the walker
    cdef int end, goal = w.state.hero[hero].at, here = floor_of(board, square), least = FAR, ceiling = FAR
    cdef uint64_t ends = 0, rest = detectable_heroes(w)
    if charging or board.staircases < 2:
        return goal
    while rest:
        if floor_of(board, w.state.hero[pop(&rest)].at) == here:
            return goal
    memset(routes, 0xFF, sizeof(routes))
    memset(walks, 0xFF, sizeof(walks))
    rest = detectable_heroes(w)
    while rest:
        _measure_staircases(w, w.state.hero[pop(&rest)].at, routes)
    _measure_staircases(w, square, walks)
    for end in range(2 * board.staircases):
        if floor_of(board, board.staircase[end >> 1][end & 1]) == here:
            ends |= bit(end)
            if routes[end] < routes[end ^ 1]:
                ceiling = min(ceiling, <int>routes[end])
    rest = ends
    while rest:
        end = pop(&rest)
        if walks[end] < least and routes[end ^ 1] < min(<int>routes[end], ceiling) and _stays_on_floor(
                w, walks, ends, end):
            least, goal = walks[end], board.staircase[end >> 1][1 - (end & 1)]
    return goal
