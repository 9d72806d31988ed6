from zwar_env.core.rules cimport Table

cdef const char* fault(const Table* t) noexcept nogil
