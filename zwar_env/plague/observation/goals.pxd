# Where each figure has reason to go. The bots follow it, and the observation shows it.

from libc.stdint cimport uint8_t

from zwar_env.core.grid cimport NOWHERE, OFFSET
from zwar_env.core.rules cimport Table
from ..engine.mission cimport MAX_HUMANS, UNREACHABLE, mission_of, place_of, route, routes_to
from ..engine.state cimport LIVING, State, full_ap, search_cost, state_of


cdef struct Scent:  # the zombies' routes to each living human, for judging many squares at once
    int humans
    const uint8_t* routes[MAX_HUMANS]


cdef int human_goal(const Table* t, int number) noexcept nogil
cdef int nearest_way_in(const Table* t, int square) noexcept nogil


cdef inline bint can_search(const Table* t, int human) noexcept nogil:
    return full_ap(&state_of(t).human[human]) >= search_cost(t, human)


cdef inline int prey_of(const Table* t, int square) noexcept nogil:
    """The square of the nearest living human, or NOWHERE."""
    cdef const State* s = state_of(t)
    cdef int number, least = 1 << 20
    for number in range(mission_of(t).humans):  # by fate, route and number, with no branch
        least = min(least, (s.human[number].fate << 16) | route(t, True, square, s.human[number].at) << 3 | number)
    return NOWHERE if least >> 16 else s.human[least & 7].at


cdef inline void take_scent(const Table* t, Scent* scent) noexcept nogil:
    cdef int number
    scent.humans = 0
    for number in range(mission_of(t).humans):
        scent.routes[scent.humans] = routes_to(t, True, state_of(t).human[number].at)
        scent.humans += state_of(t).human[number].fate == LIVING


cdef inline int route_to_prey(const Table* t, const Scent* scent, int square) noexcept nogil:
    cdef int number, least = UNREACHABLE
    for number in range(scent.humans):
        least = min(least, <int>scent.routes[number][place_of(t, square)])
    return least


cdef inline int gain(const Table* t, bint zombie, int square, int side, int goal) noexcept nogil:
    """The AP by which a step shortens the route."""
    return route(t, zombie, square, goal) - route(t, zombie, square + OFFSET[side], goal)
