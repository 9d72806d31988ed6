# Assassinations: an automatic kill from directly behind an infected that has not seen the hero.

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.grid cimport OFFSET, in_arc
from ...board.figures cimport at_large
from ...board.line_of_sight cimport infected_in_line
from ...engine.state cimport State, World
from ...enums cimport AGENT_TARGET


cdef inline void note_sightings(World* w) noexcept nogil:
    """Record who could see the acting hero. Call it on every square, and whenever sight may have changed."""
    cdef State* s = w.state
    cdef int unit, square = s.hero[s.acting.hero].at
    cdef uint64_t rest = infected_in_line(w, square) & ~s.acting.seen_by
    while rest:
        unit = pop(&rest)
        s.acting.seen_by |= <uint32_t>in_arc(s.unit[unit].at, s.unit[unit].facing, square) << unit


cdef inline bint is_behind(const World* w, int hero, int target) noexcept nogil:
    """Whether the hero has crept up on the target during this activation."""
    cdef const State* s = w.state
    return (target < AGENT_TARGET and s.acting.hero == hero and not has(s.acting.seen_by, target)
            and s.unit[target].at - OFFSET[s.unit[target].facing] == s.hero[hero].at
            and at_large(w, target))
