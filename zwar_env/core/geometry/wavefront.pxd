# Distance fields as waves of bits: each pass moves the whole front one square.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from .board cimport Board

cdef int lanes_size(const Board* board) noexcept nogil
cdef void draw_lanes(Board* board) noexcept nogil
cdef void ground_of_rooms(const Board* board, uint64_t rooms, uint64_t* squares) noexcept nogil
cdef bint spread_waves(
    const Board* board, bint by_steps, uint64_t barred, uint64_t rooms, const int16_t* sources, int length,
    uint16_t* field,
) noexcept nogil
cdef void prefetch_lanes(const Board* board) noexcept nogil
