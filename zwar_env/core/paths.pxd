# Distance fields, and a cache of them. The cache is scratch: dropping it changes no result.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from .board cimport Board
from .grid cimport MAX_SQUARES

cdef enum:
    FAR = 0xFFFF  # no path

cdef enum Metric:
    BY_STEPS  # diagonals need four plain edges
    BY_NEARNESS  # diagonals need one way round


cdef struct Passage:
    Metric metric
    int limit  # squares further than this stay FAR
    uint64_t barred  # doors
    uint64_t rooms  # those that may be entered, with bit CORRIDOR


cdef struct FieldKey:
    uint64_t board, barred, rooms, source


cdef struct Paths:
    int slots  # a power of two
    int squares  # of the largest board served
    FieldKey* keys
    uint16_t* fields
    uint16_t spare[MAX_SQUARES]  # for a field that is not cached
    int16_t queue[MAX_SQUARES + 1]


cdef Paths* new_paths(int squares, size_t budget) noexcept nogil  # budget in bytes; NULL without memory
cdef void free_paths(Paths* paths) noexcept nogil

# Fill `field` with distances from the first `sources` squares of `queue`. Returns how many squares were
# reached, and leaves them in `queue`, nearest first.
cdef int flood(
    const Board* board, Passage passage, uint16_t* field, int16_t* queue, int sources
) noexcept nogil

# The cache's slot for a source, which is a square or a number of the caller's from MAX_SQUARES up.
# If `stale` is set the caller must flood it. Any field is valid only until the cache is next used.
cdef uint16_t* cached_field(
    Paths* paths, const Board* board, Passage passage, int source, bint* stale
) noexcept nogil
cdef const uint16_t* field_from(Paths* paths, const Board* board, Passage passage, int square) noexcept nogil
