from zwar_env.core.rules cimport Table

cdef void refine(const Table* t, int seat, const void* entities, float* features) noexcept nogil
