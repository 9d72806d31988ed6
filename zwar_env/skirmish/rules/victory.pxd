# Victory, which is designed: the sheet only says that those who flee count as casualties.

from zwar_env.core.bits cimport count
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport end_drawn, is_over, win
from ..engine.state cimport (
    CONTROLLER, GOT_AWAY, HEROES, OVERRUN, WIPED_OUT, State, everyone, mission_of, state_of, supplies_carried,
)


cdef inline bint decided(const Table* t) noexcept nogil:
    """End the game if it is won. Call it once an action is whole, since a blast may fell both sides."""
    cdef const State* s = state_of(t)
    if mission_of(t).versus:
        if not everyone(t):
            end_drawn(t, WIPED_OUT)
        elif not (s.side[0] and s.side[1]):
            win(t, 1 if s.side[0] else 2, WIPED_OUT)
    elif s.escaped >= mission_of(t).needed and not (s.supplies or supplies_carried(s)):
        win(t, 1 << HEROES, GOT_AWAY)
    elif s.escaped + count(s.side[0]) < mission_of(t).needed or not s.side[0]:
        win(t, 1 << CONTROLLER, OVERRUN)
    return is_over(t)
