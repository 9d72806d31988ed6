from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport pop
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport byte
from ..engine.mission cimport FACE_DOWN, KINDS, mission_of
from ..engine.state cimport state_of

cdef void wound(const Table* t, int who) noexcept nogil
cdef void unlock(const Table* t, int who) noexcept nogil
cdef void enter(const Table* t, int who, int square) noexcept nogil
cdef void hit(const Table* t, int zombie) noexcept nogil
cdef void stun(const Table* t, int zombie) noexcept nogil
cdef void turn_up(const Table* t, int zombie) noexcept nogil
cdef void reveal(const Table* t, unsigned int zombies) noexcept nogil


cdef inline int move_of(const Table* t, int zombie) noexcept nogil:
    """A face-down POG moves as a normal zombie does."""
    cdef int kind = state_of(t).zombie[zombie].kind
    return 1 if kind == FACE_DOWN else mission_of(t).kind[kind].move


cdef inline void count_pogs(const Table* t, byte* left) noexcept nogil:
    """By kind, the POGs that are not face up."""
    cdef uint64_t rest = state_of(t).alive & ~state_of(t).face_down
    cdef int kind
    memcpy(left, mission_of(t).pogs, KINDS)
    while rest:
        kind = state_of(t).zombie[pop(&rest)].kind
        left[kind] -= left[kind] > 0
