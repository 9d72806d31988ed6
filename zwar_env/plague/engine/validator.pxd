from zwar_env.core.rules cimport Table

cdef const char* find_fault(const Table* t) noexcept nogil
