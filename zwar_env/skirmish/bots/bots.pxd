from libc.stdint cimport uint64_t

from zwar_env.core.rules cimport Table

cdef int scripted(const Table* t, int bot, uint64_t* stream) noexcept nogil
