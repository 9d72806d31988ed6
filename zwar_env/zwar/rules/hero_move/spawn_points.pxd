# No hero may finish a turn on a spawn point.

from libc.stdint cimport uint64_t

from ...engine.state cimport World

cdef enum:
    STUCK = 99  # more AP than any hero has

cdef int ap_to_get_off(const World* w, int hero, int square, bint prone) noexcept nogil
cdef int ap_to_keep(const World* w, int hero, bint prone) noexcept nogil
cdef int clearing_moves(const World* w, int hero, uint64_t directions, int length, int left) noexcept nogil
cdef void keep_the_way_off(World* w, int hero) noexcept nogil
