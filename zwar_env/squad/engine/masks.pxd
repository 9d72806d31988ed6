from zwar_env.core.rules cimport Table

cdef bint offer(const Table* t) noexcept nogil
