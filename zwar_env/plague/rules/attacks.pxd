from zwar_env.core.rules cimport Table
from ..engine.ground cimport swarm
from ..engine.mission cimport FRENZY, mission_of
from ..engine.state cimport Human, in_force

cdef void kill(const Table* t, int zombie) noexcept nogil
cdef void push_back(const Table* t, int zombie) noexcept nogil
cdef void breach(const Table* t, int square, int side) noexcept nogil
cdef void blast(const Table* t, int centre, int radius) noexcept nogil
cdef int bite(const Table* t, int square, int victim) noexcept nogil


cdef inline int lowest_hit(const Table* t, const Human* human) noexcept nogil:
    """The lowest face with which a zombie wounds the human. A 1 is always an Oops."""
    return max(2, mission_of(t).zombie_hit - (swarm(t, human) > 1) - in_force(t, FRENZY))
