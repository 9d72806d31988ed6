from libc.stdint cimport uint64_t

from zwar_env.core.rules cimport Table

cdef void set_up(const Table* t) noexcept nogil
cdef void begin(const Table* t) noexcept nogil
cdef bint offer(const Table* t) noexcept nogil
cdef void act(const Table* t, int action) noexcept nogil
cdef void redraw(const Table* t, int seat, uint64_t* stream) noexcept nogil
