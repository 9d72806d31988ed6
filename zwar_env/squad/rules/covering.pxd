# A covering token may be used "at any time". Its holder is asked before anything happens that could take the
# chance away or change its odds. In the player turn and at the choice of order, it is called on instead.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, lowest, pop
from zwar_env.core.grid cimport NOWHERE
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport ask
from ..engine.geometry cimport in_front
from ..engine.mission cimport NOBODY, Character
from ..engine.state cimport D_COVER, State, state_of
from .attacks cimport Targets, targets_of


cdef inline int ready_to_cover(const Table* t, int square, int other) noexcept nogil:
    """Those with a token and an attack who have not declined, and who watch either square, if squares are given."""
    cdef const State* s = state_of(t)
    cdef const Character* c
    cdef uint64_t rest = s.standing & ~s.passed
    cdef int who, found = 0
    cdef Targets targets
    while rest:
        who = pop(&rest)
        c = &s.character[who]
        if c.covering != NOBODY and (square == NOWHERE or in_front(t, c, square) or in_front(t, c, other)):
            targets = targets_of(t, who)
            if targets.fire | targets.melee:
                found |= bit(who)
    return found


cdef inline bint interrupted(const Table* t, int square, int other) noexcept nogil:
    """Ask the next covering character. If there is none, the caller goes ahead, and all may be asked again."""
    cdef int ready = ready_to_cover(t, square, other)
    if ready:
        ask(t, lowest(ready), D_COVER)
    else:
        state_of(t).passed = 0
    return ready != 0
