from zwar_env.core.rules cimport Table

cdef float potential(const Table* t, int seat) noexcept nogil
