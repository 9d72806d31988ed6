# Numbers as columns of the entity view, and as features, which lie between -1 and 1.

from .grid cimport size

cdef extern from "<stdint.h>":
    # A column. Cython converts an array of chars to a string, and an array of these to a list.
    ctypedef short small "int8_t"


cdef inline small clipped(int value) noexcept nogil:
    return min(value, 127)


cdef inline void put_large(small* columns, int value) noexcept nogil:
    """A count of up to 12,799 either way in its two columns, which were zero: the rest, and the hundreds."""
    columns[0] = value
    if <unsigned int>value >= 100:
        columns[0], columns[1] = value % 100, value // 100


cdef inline int large(const small* columns) noexcept nogil:
    return columns[0] + 100 * columns[1]


cdef inline float share(int value, int most) noexcept nogil:
    """A count as a feature."""
    return min(value, most) * (<float>1 / most)


cdef inline float squashed(int offset) noexcept nogil:
    """An offset or a distance as a feature: n / (|n| + 4), in which near squares differ most."""
    return offset / <float>(size(offset) + 4)
