"""Starting the car, and holding the house."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport pop
from zwar_env.core.grid cimport STRIDE
from zwar_env.kit.engine cimport head_of, roll, stage_of, tell, win
from ..engine.ground cimport in_house
from ..engine.mission cimport KEYS, MAX_ITEMS, MECHANIC, Mission, is_able, mission_of
from ..engine.state cimport (
    BY_CAR, E_DROVE_OFF, E_IGNITION, FOR_CAR, LIVING, T_DEATHS, T_SURVIVORS, Human, State, actor, state_of,
)


cdef int start_bonus(const Table* t) noexcept nogil:
    cdef const Mission* m = mission_of(t)
    cdef int item, bonus = 0
    for item in range(MAX_ITEMS):
        if actor(t).held[item] and m.item[item].use == KEYS:
            bonus = max(bonus, <int>m.item[item].amount)
    return bonus + is_able(t, state_of(t).active, MECHANIC)


cdef void humans_win(const Table* t, int cause, int event) noexcept nogil:
    cdef int living = mission_of(t).humans - head_of(t).tally[<int>T_DEATHS]
    head_of(t).tally[<int>T_SURVIVORS] = humans_counted(t) if cause == BY_CAR else living
    tell(t, event, 0, 0, 0)
    win(t, stage_of(t).team[0], cause)


cdef void start_car(const Table* t) noexcept nogil:
    cdef int die = roll(t, FOR_CAR, 6), bonus = start_bonus(t)
    state_of(t).tried_car = True
    tell(t, E_IGNITION, state_of(t).active, die, IGNITION - bonus)
    if die + bonus >= IGNITION:
        humans_win(t, BY_CAR, E_DROVE_OFF)


cdef bint house_is_breached(const Table* t) noexcept nogil:
    """Whether an outer wall is destroyed."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest
    cdef int line, way, square
    for way in range(2 * s.breached):
        for line in range(stage_of(t).height):
            rest = s.breach[way][line]
            while rest:
                square = line * STRIDE + pop(&rest)
                if in_house(t, square) != in_house(t, square - (1 if way else STRIDE)):
                    return True
    return False


cdef bint house_is_sealed(const Table* t) noexcept nogil:
    """Every way in is barricaded, no outer wall is destroyed, and no zombie is inside."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.present
    if not mission_of(t).outer or mission_of(t).outer & ~s.barred:
        return False
    while rest:
        if in_house(t, s.zombie[pop(&rest)].at):
            return False
    return not house_is_breached(t)


cdef bint house_is_held(const Table* t) noexcept nogil:
    """Sealed, with every living human inside. A sacrifice excuses nobody from that, or from searching."""
    cdef const Mission* m = mission_of(t)
    cdef const Human* human
    cdef int number, due = (1 << m.searches) - 1 if m.everyone_searches else 0
    if not house_is_sealed(t):
        return False
    for number in range(m.humans):
        human = &state_of(t).human[number]
        if human.fate == LIVING and (due & ~human.searched or not in_house(t, human.at)):
            return False
    return True
