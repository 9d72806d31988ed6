from zwar_env.core.rules cimport Table

cdef void act(const Table* t, int action) noexcept nogil
