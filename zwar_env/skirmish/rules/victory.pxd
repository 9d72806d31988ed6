# Victory, which is designed: the sheet only says that those who flee count as casualties.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport count, pop
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport end_drawn, is_over, stage_of, tell, win
from ..engine.mission cimport EXIT, SEATS
from ..engine.state cimport (
    CONTROLLER, E_HOLDS, GOT_AWAY, HELD_OUT, HEROES, ON_POINTS, OUT_OF_TIME, OVERRUN, WIPED_OUT, State, everyone,
    figure_of, mission_of, state_of, supplies_carried,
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


cdef inline void score_the_objective(const Table* t) noexcept nogil:
    cdef uint64_t figures = everyone(t)
    cdef int figure, seat, holders = 0
    while figures:
        figure = pop(&figures)
        holders |= (stage_of(t).terrain[figure_of(t, figure).at] == EXIT) << figure_of(t, figure).seat
    for seat in range(SEATS):
        if holders == 1 << seat:
            state_of(t).score[seat] += mission_of(t).hold_points
            tell(t, E_HOLDS, seat, mission_of(t).hold_points, 0)


cdef inline void call_time(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    if not mission_of(t).versus:
        if mission_of(t).exits or s.supplies:
            win(t, 1 << CONTROLLER, OUT_OF_TIME)
        else:
            win(t, 1 << HEROES, HELD_OUT)
    elif s.score[0] == s.score[1]:
        end_drawn(t, ON_POINTS)
    else:
        win(t, 1 if s.score[0] > s.score[1] else 2, ON_POINTS)
