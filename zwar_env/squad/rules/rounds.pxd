from zwar_env.core.rules cimport Table

cdef void lay_out(const Table* t) noexcept nogil
cdef void begin(const Table* t) noexcept nogil
cdef void start_turn(const Table* t, bint zombies) noexcept nogil
cdef void proceed(const Table* t) noexcept nogil
cdef int zombie_initiative(const Table* t) noexcept nogil
