"""How well a seat stands, for shaped rewards."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport count, pop
from zwar_env.core.features cimport share
from ..engine.ground cimport NO_ROUTE, route
from ..engine.mission cimport SEATS, STEADY, Figure, Mission
from ..engine.state cimport CONTROLLER, HEROES, State, figure_of, mission_of, state_of, survivors
from .bearings cimport goal_of
from .features cimport lead_share, route_share


cdef inline float _health(const Figure* f) noexcept nogil:
    return (1 - <float>0.04 * f.damage) * (<float>0.5 if f.infection else 1) * (1 if f.nerve == STEADY else <float>0.8)


cdef float _standing_of_rival(const Table* t, int seat) noexcept nogil:
    cdef uint64_t rest = state_of(t).side[seat]
    cdef const Figure* f
    cdef float total = 0
    while rest:
        f = figure_of(t, pop(&rest))
        total += <float>0.12 * _health(f) - <float>0.1 * route_share(goal_of(t, f).length)
    return total


cdef inline float _nearness(int half_inches) noexcept nogil:
    return 1 - share(half_inches, 100)


cdef float potential(const Table* t, int seat) noexcept nogil:
    """Against zombies: the supplies taken, and the survivors' health and nearness to the way out."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = survivors(t)
    cdef const Figure* f
    cdef int place, length, closest = NO_ROUTE
    cdef float worth, party = s.escaped
    if m.versus:
        worth = lead_share(s.score[seat] - s.score[1 - seat])
        worth = worth + _standing_of_rival(t, seat) - _standing_of_rival(t, SEATS - 1 - seat)
        return max(-1, min(worth, 1))
    while rest:
        f = figure_of(t, pop(&rest))
        length = NO_ROUTE
        for place in range(m.exits):
            length = min(length, route(t, f.at, m.exit[place], False))
        party += _health(f) * <float>0.45 * (1 + _nearness(length))
        closest = min(closest, goal_of(t, f).length)
    worth = <float>0.7 * party / m.needed - <float>0.015 * count(s.side[<int>CONTROLLER]) - <float>0.8
    if m.supplies:
        worth += <float>0.8 * (m.supplies - count(s.supplies) + (_nearness(closest) if s.supplies else 0)) / m.supplies
    worth = max(-1, min(worth, 1))
    return worth if seat == HEROES else -worth
