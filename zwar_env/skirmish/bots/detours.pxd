# All are about the active zombie.

from zwar_env.core.rules cimport Table

cdef bint can_cross(const Table* t, int square, int direction) noexcept nogil
cdef bint is_barred(const Table* t, int square, int goal) noexcept nogil
cdef int ways_round(const Table* t) noexcept nogil
