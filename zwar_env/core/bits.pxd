# Sets held as bits.

from libc.stdint cimport uint64_t

from .portable cimport count, lowest  # a set's size and least member, which its users cimport from here


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline bint has(uint64_t bits, int index) noexcept nogil:
    return (bits >> index) & 1


cdef inline bint several(uint64_t bits) noexcept nogil:
    return (bits & (bits - 1)) != 0


cdef inline int pop(uint64_t* bits) noexcept nogil:
    """Remove the lowest member of a set that is not empty, and return it."""
    cdef int index = lowest(bits[0])
    bits[0] &= bits[0] - 1
    return index


# Sets of several words. With a square as the index, each word is one row of the board.

cdef inline bint contains(const uint64_t* words, int index) noexcept nogil:
    return has(words[index >> 6], index & 63)


cdef inline void insert(uint64_t* words, int index) noexcept nogil:
    words[index >> 6] |= bit(index & 63)


cdef inline void erase(uint64_t* words, int index) noexcept nogil:
    words[index >> 6] &= ~bit(index & 63)


cdef inline int count_all(const uint64_t* words, int length) noexcept nogil:
    cdef int word, total = 0
    for word in range(length):
        total += count(words[word])
    return total


cdef inline int nth(const uint64_t* words, int length, int rank) noexcept nogil:
    """The member with `rank` members below it, or -1. No branch depends on the rank, which is often random."""
    cdef int word, halving, width, lower, beyond, index = 0, total = 0, passed = 0
    cdef uint64_t rest
    for word in range(length):
        total += count(words[word])
        beyond = -(total <= rank)
        index += 64 & beyond
        passed += count(words[word]) & beyond
    if total <= rank:
        return -1
    rest, rank = words[index >> 6], rank - passed
    for halving in range(6):
        width = 32 >> halving
        lower = count(rest & (bit(width) - 1))
        beyond = -(lower <= rank)
        rest, rank, index = rest >> (width & beyond), rank - (lower & beyond), index + (width & beyond)
    return index
