# Numbers as features, which lie between -1 and 1.

from .grid cimport size


cdef inline float share(int value, int most) noexcept nogil:
    """A count as a feature."""
    return min(value, most) * (<float>1 / most)


cdef inline float squashed(int offset) noexcept nogil:
    """An offset or a distance as a feature: n / (|n| + 4), in which near squares differ most."""
    return offset / <float>(size(offset) + 4)
