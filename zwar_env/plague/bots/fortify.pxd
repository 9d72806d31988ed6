from libc.stdint cimport uint64_t

from zwar_env.core.rules cimport Table

cdef int fortify(const Table* t, uint64_t steps) noexcept nogil
