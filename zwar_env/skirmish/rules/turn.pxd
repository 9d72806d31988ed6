from zwar_env.core.rules cimport Table

cdef void lay_out(const Table* t) noexcept nogil
cdef void begin_turn(const Table* t) noexcept nogil
cdef void act(const Table* t, int action) noexcept nogil
