# Two words of a set that are worked on alike, so that a compiler may use one vector for both.

from libc.stdint cimport uint64_t


cdef struct Pair:
    uint64_t half[2]


cdef inline Pair pair_of(uint64_t low, uint64_t high) noexcept nogil:
    cdef Pair pair
    pair.half[0], pair.half[1] = low, high
    return pair


cdef inline uint64_t* half_at(Pair* pair, int place) noexcept nogil:
    """The half that holds a bit. Only the low seven bits of `place` count."""
    return &pair.half[place >> 6 & 1]
