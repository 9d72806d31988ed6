# Where each figure has reason to go. The bots follow it, and the observation shows it.

from libc.stdint cimport uint64_t, uint8_t

from zwar_env.core.bits cimport pop
from zwar_env.core.grid cimport NOWHERE, OFFSET
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport SQUARES
from ..engine.ground cimport is_vacant
from ..engine.mission cimport MAX_HUMANS, UNREACHABLE, Mission, mission_of, place_of, route, routes_to
from ..engine.state cimport LIVING, State, full_ap, search_cost, state_of
from ..rules.victory cimport unsearched

cdef enum:
    TAKEN = 12  # AP added to the way to a marked square that another human is nearer to


cdef struct Scent:  # the zombies' routes to each living human, for judging many squares at once
    int humans
    const uint8_t* routes[MAX_HUMANS]


cdef inline bint can_search(const Table* t, int human) noexcept nogil:
    return full_ap(&state_of(t).human[human]) >= search_cost(t, human)


cdef inline int human_goal(const Table* t, int number) noexcept nogil:
    """A marked square that victory needs and the human can search, else a door of the car, else NOWHERE."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = unsearched(t) & ~s.human[number].searched if can_search(t, number) else 0
    cdef int index, other, square, far, best = NOWHERE, least = SQUARES, start = s.human[number].at
    cdef int rival[MAX_HUMANS]  # the others who can search, and their places
    cdef int place[MAX_HUMANS]
    cdef int taken, rivals = 0
    cdef const uint8_t* routes
    for other in range(m.humans if rest and not m.everyone_searches else 0):
        rival[rivals], place[rivals] = other, place_of(t, s.human[other].at)
        rivals += can_search(t, other) & (other != number)
    while rest:
        square = m.search[pop(&rest)]
        routes = routes_to(t, False, square)
        far, taken = routes[place_of(t, start)], False
        for index in range(rivals):
            taken |= routes[place[index]] < far + (rival[index] < number)
        far += TAKEN * taken
        best, least = square if far < least else best, min(far, least)
    for index in range(m.car_doors if best == NOWHERE else 0):
        square = m.car_door[index]
        far = route(t, False, start, square) + (0 if square == start or is_vacant(t, square) else 4)
        if far < least:
            best, least = square, far
    return best


cdef inline int nearest_way_in(const Table* t, int square) noexcept nogil:
    """The square just inside the nearest outer door or window that has no barricade, or NOWHERE."""
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = m.outer & ~state_of(t).barred
    cdef int inner, least = 1 << 30
    if not rest:
        return NOWHERE
    while rest:  # by route and then square, with no branch
        inner = m.inner[pop(&rest)]
        least = min(least, route(t, False, square, inner) << 16 | inner)
    return least & 0xFFFF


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
