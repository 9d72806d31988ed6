from zwar_env.core.rules cimport Table
from ..engine.mission cimport FRENZY, mission_of
from ..engine.state cimport in_force

cdef void kill(const Table* t, int zombie) noexcept nogil
cdef void push_back(const Table* t, int zombie) noexcept nogil
cdef void breach(const Table* t, int square, int side) noexcept nogil
cdef void blast(const Table* t, int centre, int radius) noexcept nogil
cdef int bite(const Table* t, int square, int victim) noexcept nogil


cdef inline int lowest_hit(const Table* t, int swarm) noexcept nogil:
    """The lowest face with which a zombie wounds a human who has so many next to them. A 1 is always an Oops."""
    return max(2, mission_of(t).zombie_hit - (swarm > 1) - in_force(t, FRENZY))
