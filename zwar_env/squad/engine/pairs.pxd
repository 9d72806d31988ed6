# Two words as one vector. The bitwise operators and shifts work on each half, and no number converts to one.

from libc.stdint cimport uint64_t

cdef extern from * nogil:
    """
    #include <stdint.h>
    typedef uint64_t zwar_pair __attribute__((vector_size(16), aligned(8)));
    #define zwar_pair_of(low, high) ((zwar_pair){low, high})
    #define zwar_half(pair, which) ((pair)[which])
    """
    ctypedef uint64_t Pair "zwar_pair"
    Pair pair_of "zwar_pair_of"(uint64_t low, uint64_t high)
    uint64_t half "zwar_half"(Pair pair, int which)


cdef inline bint any_of(Pair pair) noexcept nogil:
    return half(pair, 0) | half(pair, 1) != 0


cdef inline Pair bridged(Pair first, Pair second) noexcept nogil:
    """The two halves that would meet if the pairs lay end to end."""
    return pair_of(half(first, 1), half(second, 0))


cdef inline uint64_t* half_at(Pair* pair, int place) noexcept nogil:
    """The half that holds a bit. Only the low seven bits of `place` count."""
    return <uint64_t*>pair + (place >> 6 & 1)
