# Which human is asked. They act in any order, and may sacrifice themselves at any time: so one whom the car
# may be waiting for has the last word of the turn, AP or not.

from zwar_env.core.bits cimport has
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport ask
from ..engine.mission cimport mission_of
from ..engine.state cimport D_HUMAN, D_PUT_DOWN, NOBODY, Human, State, state_of
from .victory cimport counts, humans_aboard, humans_counted, may_start


cdef inline bint may_sacrifice(const Table* t, const Human* human) noexcept nogil:
    return mission_of(t).car_doors and counts(human) and not human.aboard and humans_counted(t) > 1


cdef inline bint is_busy(const Table* t, int number) noexcept nogil:
    """With no AP a human may still discard, or start the car."""
    cdef const Human* human = &state_of(t).human[number]
    if not human.lives:
        return False
    if not human.ended and (human.ap or human.overload):
        return True
    return human.aboard and not has(state_of(t).declined, number) and may_start(t)


cdef inline bint is_waited_for(const Table* t, int number) noexcept nogil:
    cdef const Human* human = &state_of(t).human[number]
    if has(state_of(t).declined, number):
        return False
    return (not human.lives or humans_aboard(t)) and may_sacrifice(t, human)


cdef inline bint has_a_say(const Table* t, int number) noexcept nogil:
    return is_busy(t, number) or is_waited_for(t, number)


cdef inline int next_human(const Table* t) noexcept nogil:
    cdef int number
    for number in range(mission_of(t).humans):
        if is_busy(t, number):
            return number
    for number in range(mission_of(t).humans):
        if is_waited_for(t, number):
            return number
    return NOBODY


cdef inline bint ask_human(const Table* t) noexcept nogil:
    """Ask the active human, or else the next. False if nobody has a say."""
    cdef State* s = state_of(t)
    cdef int number
    if s.head.decision != D_HUMAN:
        return True  # in the middle of an action
    if s.active != NOBODY and (s.switched or is_busy(t, s.active)):
        ask(t, s.active, D_HUMAN)
    elif s.carried != NOBODY:
        ask(t, s.active, D_PUT_DOWN)
    else:
        number = next_human(t)
        if number == NOBODY:
            return False
        s.active = number
        ask(t, number, D_HUMAN)
    return True
