# The entity view widened to float features, by a table for each scale. scales.py says how a game asks for that.

from libc.stdint cimport int32_t


cdef struct Lookup:  # of one feature
    int32_t column, feature  # each counted from the start of its row
    int32_t scale  # where its table starts


cdef struct Run:  # one block of features
    int32_t source, stride, present  # in the entity view; `present` is a column, or -1
    int32_t rows, width
    int32_t first, lookups


cdef struct Recipe:
    int runs, features
    const Run* run
    const Lookup* lookup
    const float* scales


cdef class Widening:
    cdef Recipe recipe
    cdef tuple arrays  # into which it points


cdef void widen(const Recipe* recipe, const void* entities, float* features) noexcept nogil  # writes them all
