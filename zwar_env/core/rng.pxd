# Counter-based randomness: a value depends on its key alone, so that streams never disturb each other.

from libc.stdint cimport uint64_t


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    """SplitMix64's output function, a bijection."""
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBULL
    return value ^ (value >> 31)


cdef inline uint64_t derive(uint64_t seed, uint64_t key) noexcept nogil:
    """A value, or the seed of a further stream, for this key."""
    return mix(mix(seed + 0x9E3779B97F4A7C15ULL) + key * 0x9E3779B97F4A7C15ULL)


cdef inline int below(uint64_t random, int bound) noexcept nogil:
    return <int>(((random >> 32) * <uint64_t>bound) >> 32)


cdef inline int next_below(uint64_t* stream, int bound) noexcept nogil:
    stream[0] += 0x9E3779B97F4A7C15ULL
    return below(mix(stream[0]), bound)
