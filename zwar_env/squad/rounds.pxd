from ..core.rules cimport Table

cdef void lay_out(const Table* t) noexcept nogil
cdef void begin(const Table* t) noexcept nogil
cdef bint offer(const Table* t) noexcept nogil
cdef void act(const Table* t, int action) noexcept nogil
cdef int zombie_initiative(const Table* t) noexcept nogil
