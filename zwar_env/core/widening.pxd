# The entity view widened to float features, by a table for each scale. scales.py says how a game asks for that.

from libc.stdint cimport int32_t, int8_t

cdef enum:
    OVERRUN = 16  # bytes beyond the entities that `widen` may read


cdef struct Lookup:  # of one feature
    size_t column, feature  # each counted from the start of its row
    const float* scale  # by the column's value


cdef struct Window:  # 16 lookups whose columns lie within 16 bytes
    int32_t start
    int32_t always  # those whose feature is not zero where their column is
    int8_t columns[16]


cdef struct Run:  # a block of features, or a part of a wide one
    int32_t source, stride  # in the entity view
    int32_t packed  # the empty rows come last
    int32_t present  # a column, or -1
    int32_t start, rows, width  # in the features
    int32_t first, windows


cdef struct Recipe:
    int runs, features
    const Run* run
    const Window* window
    const Lookup* lookup


cdef class Widening:
    cdef Recipe recipe
    cdef tuple arrays  # into which it points


cdef void widen(const Recipe* recipe, const void* entities, float* features) noexcept nogil  # writes them all
