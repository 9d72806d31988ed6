# Randomness in whole numbers alone, so that a level is the same on every platform.

from libc.stdint cimport uint64_t


cdef struct Dice:  # a stream of draws: the top bits of Knuth's MMIX generator
    uint64_t state


cdef inline int below(Dice* dice, int bound) noexcept nogil:
    """The top half of the 128-bit product of the state and the bound."""
    dice.state = dice.state * 6364136223846793005ULL + 1442695040888963407ULL
    return ((dice.state >> 32) * bound + ((dice.state & 0xFFFFFFFFULL) * bound >> 32)) >> 32


cdef inline int between(Dice* dice, int lowest, int highest) noexcept nogil:
    return lowest + below(dice, highest - lowest + 1)


cdef inline bint chance(Dice* dice, int percent) noexcept nogil:
    return below(dice, 100) < percent


cdef inline void shuffle(Dice* dice, int* things, int length) noexcept nogil:
    cdef int last, other
    for last in range(length - 1, 0, -1):
        other = below(dice, last + 1)
        things[last], things[other] = things[other], things[last]


cdef inline void draw_order(Dice* dice, int* order, int length) noexcept nogil:
    """The numbers below `length`, shuffled."""
    cdef int index
    for index in range(length):
        order[index] = index
    shuffle(dice, order, length)
