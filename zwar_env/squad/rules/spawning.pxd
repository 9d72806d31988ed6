from zwar_env.core.bits cimport count
from zwar_env.core.rules cimport Table
from ..engine.mission cimport SPAWN_POINTS
from ..engine.state cimport state_of

cdef bint spawn_next(const Table* t) noexcept nogil  # returns whether it stopped at a decision
cdef void push(const Table* t, int who, int direction) noexcept nogil
cdef void place_queued(const Table* t) noexcept nogil


cdef inline int pogs_in_play(const Table* t) noexcept nogil:
    cdef int point, total = count(state_of(t).alive)
    for point in range(<int>SPAWN_POINTS):
        total += state_of(t).queued[point]
    return total
