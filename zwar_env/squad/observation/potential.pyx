"""The potential for shaping."""

from zwar_env.core.bits cimport count
from zwar_env.core.features cimport share
from zwar_env.kit.engine cimport stage_of
from ..engine.mission cimport (
    CHARACTERS, DEAD, ESCAPE, ESCAPED, NOBODY, STANDING, Character, Mission, ground_of, mission_of,
)
from ..engine.state cimport State, state_of
from .routes cimport route_of


cdef float potential(const Table* t, int seat) noexcept nogil:
    """The squad's progress and health, less its locks, the zombies, and in an escape the time spent."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Character* c
    cdef int who, squad = 0
    cdef float total = 0, time = share(s.head.turn - 1, stage_of(t).turn_limit)
    for who in range(<int>CHARACTERS):
        c = &s.character[who]
        squad += m.health[who] > 0
        if c.status == ESCAPED:
            total += 1
        elif c.status == DEAD:
            total -= <float>0.6
        elif c.status == STANDING:
            total += <float>0.9 * (1 - share(route_of(t, c), ground_of(t).longest) if m.goal == ESCAPE else time)
            total -= <float>0.4 * share(c.wounds, m.health[who]) + <float>0.1 * (c.locker != NOBODY)
    return total / squad - <float>0.01 * count(s.alive) - (<float>0.2 * time if m.goal == ESCAPE else 0)
