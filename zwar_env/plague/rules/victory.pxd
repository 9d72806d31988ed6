# The humans' two victories: the car, and the barricaded house.

from zwar_env.core.rules cimport Table
from ..engine.ground cimport zombies_at_car
from ..engine.mission cimport Mission, mission_of
from ..engine.state cimport LIVING, Human, State, state_of

cdef enum:
    BLOCKING = 4  # zombies next to the car
    CAR_AP = 2  # to get in, or out
    IGNITION = 6


cdef int start_bonus(const Table* t) noexcept nogil
cdef void humans_win(const Table* t, int cause, int event) noexcept nogil
cdef void start_car(const Table* t) noexcept nogil
cdef bint house_is_breached(const Table* t) noexcept nogil
cdef bint house_is_sealed(const Table* t) noexcept nogil
cdef bint house_is_held(const Table* t) noexcept nogil


cdef inline bint counts(const Human* human) noexcept nogil:
    """Whether the car must wait for this human."""
    return (human.fate == LIVING) & (not human.sacrificed)


cdef inline int unsearched(const Table* t) noexcept nogil:
    """The marked squares that the car still needs searched."""
    cdef const Mission* m = mission_of(t)
    cdef const State* s = state_of(t)
    cdef int human, marked = (1 << m.searches) - 1, by_any = 0, by_all = marked
    for human in range(m.humans):
        by_any |= s.human[human].searched
        by_all &= s.human[human].searched | -(not counts(&s.human[human]))
    return marked & ~(by_all & by_any if m.everyone_searches else by_any)


cdef inline int starting_faces(const Table* t) noexcept nogil:
    """Of the die, for the active human."""
    return min(6, 7 - IGNITION + start_bonus(t))


cdef inline int humans_aboard(const Table* t) noexcept nogil:
    cdef int human, found = 0
    for human in range(mission_of(t).humans):
        found += state_of(t).human[human].aboard
    return found


cdef inline int humans_counted(const Table* t) noexcept nogil:
    cdef int human, found = 0
    for human in range(mission_of(t).humans):
        found += counts(&state_of(t).human[human])
    return found


cdef inline bint may_start(const Table* t) noexcept nogil:
    """For a human in the car. All who are aboard count."""
    return (not state_of(t).tried_car and humans_aboard(t) == humans_counted(t) and zombies_at_car(t) < BLOCKING
            and not unsearched(t))
