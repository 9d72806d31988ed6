"""The squares for which a human and a zombie make."""

from libc.stdint cimport uint64_t, uint8_t

from zwar_env.core.bits cimport pop
from zwar_env.core.grid cimport NOWHERE
from zwar_env.kit.engine cimport SQUARES
from ..engine.ground cimport is_vacant
from ..engine.mission cimport MAX_HUMANS, Mission, mission_of, place_of, route, routes_to
from ..engine.state cimport State, state_of
from ..rules.victory cimport unsearched

cdef enum:
    TAKEN = 12  # AP added to the way to a marked square that another human is nearer to


cdef int human_goal(const Table* t, int number) noexcept nogil:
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


cdef int nearest_way_in(const Table* t, int square) noexcept nogil:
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
