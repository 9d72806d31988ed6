from ..core.rules cimport Table

cdef void act(const Table* t, int action) noexcept nogil
