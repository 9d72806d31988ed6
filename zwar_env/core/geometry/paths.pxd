# Distance fields, and a cache of them. The cache is scratch: dropping it changes no result.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from ..bits cimport bit, has, pop
from ..grid cimport COMPASS, MAX_SQUARES, SIDES, STAIRS, STRIDE, column, row
from ..lanes cimport Lanes, every_lane, lanes_above, lanes_around
from .board cimport Board, door_at, neighbour

cdef enum:
    FAR = 0xFFFF  # no path
    MARGIN = STRIDE + 1  # every field can be read this far beyond its ends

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


cdef struct Family:  # the fields of one passage, which differ only in their source
    Passage passage
    FieldKey key  # but for the source
    size_t first  # they take neighbouring entries from this one on, and so seldom evict each other


cdef struct Paths:
    int entries  # a power of two
    int squares  # from one field to the next
    uint64_t fills  # counts the entries given out to be flooded: while it stays the same, so does every field
    FieldKey* keys
    uint16_t* fields  # after a margin
    uint16_t* spare  # for a field that is not cached
    int16_t queue[MAX_SQUARES + 1]


cdef Paths* new_paths(int squares, size_t budget) noexcept nogil  # budget in bytes; NULL without memory
cdef void free_paths(Paths* paths) noexcept nogil

# Fill `field` with distances from the first `sources` squares of `queue`. Returns how many squares were
# reached, and leaves them in `queue`, nearest first.
cdef int flood(
    const Board* board, Passage passage, uint16_t* field, int16_t* queue, int sources
) noexcept nogil

# The same a ring at a time, for a search that may stop early. `flood_ring` adds to `queue` the squares one further
# than those from `head` to `tail`, and returns the new tail.
cdef void start_flood(const Board* board, uint16_t* field, const int16_t* queue, int sources) noexcept nogil
cdef int flood_ring(
    const Board* board, Passage passage, uint16_t* field, int16_t* queue, int head, int tail
) noexcept nogil

# `flood` for the board's squares alone, and faster, where the order is not wanted.
cdef void fill_field(
    const Board* board, Passage passage, uint16_t* field, int16_t* queue, int sources
) noexcept nogil


cdef inline Family family_of(const Board* board, Passage passage) noexcept nogil:
    cdef uint64_t name = <uint64_t>passage.metric | (<uint64_t>passage.limit << 1)
    cdef uint64_t mixed = ((board.identity + (name << 24)) * 0x9E3779B97F4A7C15ULL
                           + passage.barred * 0xBF58476D1CE4E5B9ULL + passage.rooms * 0x94D049BB133111EBULL)
    cdef Family family
    family.passage, family.first = passage, mixed >> 48
    family.key = FieldKey(board.identity, passage.barred, passage.rooms, name << 16)
    return family


cdef inline size_t entry_for(const Paths* paths, const Board* board, const Family* family, int source) noexcept nogil:
    return (family.first + row(source) * board.width + column(source)) & (paths.entries - 1)


cdef inline uint16_t* _entry(
    Paths* paths, const Board* board, const Family* family, int source, bint* stale
) noexcept nogil:
    cdef size_t entry = entry_for(paths, board, family, source)
    cdef FieldKey* key = &paths.keys[entry]
    stale[0] = ((key.source ^ (family.key.source | source)) | (key.board ^ family.key.board)
                | (key.rooms ^ family.key.rooms) | (key.barred ^ family.key.barred)) != 0
    if stale[0]:
        key[0] = family.key
        key.source |= source
        paths.fills += 1
    return paths.fields + entry * paths.squares


cdef inline uint16_t* cached_field(
    Paths* paths, const Board* board, Passage passage, int source, bint* stale
) noexcept nogil:
    """The cache's entry for a source, which is a square or a number of the caller's from MAX_SQUARES up.

    If `stale` is set the caller must flood it. Any field is valid only until the cache is next used.
    """
    cdef Family family = family_of(board, passage)
    return _entry(paths, board, &family, source, stale)


cdef inline const uint16_t* field_in(
    Paths* paths, const Board* board, const Family* family, int square
) noexcept nogil:
    cdef bint stale
    cdef uint16_t* field = _entry(paths, board, family, square, &stale)
    if stale:
        paths.queue[0] = square
        fill_field(board, family.passage, field, paths.queue, 1)
    return field


cdef inline const uint16_t* field_from(
    Paths* paths, const Board* board, Passage passage, int square
) noexcept nogil:
    cdef Family family = family_of(board, passage)
    return field_in(paths, board, &family, square)


cdef inline int slopes(const Board* board, const uint16_t* field, int square, int sign) noexcept nogil:
    """The directions, STAIRS included, in which a field falls or, with `sign` -1, rises, walls or not."""
    cdef const uint16_t* here = field + square
    cdef Lanes around = lanes_around(here), level = every_lane(here[0])
    cdef int found = lanes_above(level, around) if sign > 0 else lanes_above(around, level)
    if board.stairs[square]:
        found |= (sign * (field[neighbour(board, square, STAIRS)] - here[0]) < 0) << STAIRS
    return found


cdef inline int sloping(
    const Board* board, const uint16_t* field, int square, uint64_t barred, int sign
) noexcept nogil:
    """Those of the `slopes` that are steps. It reads one table of the board, unless a door may be barred."""
    cdef int side, found = slopes(board, field, square, sign), openings = board.openings[square]
    cdef uint64_t doorways = (openings ^ openings >> COMPASS) & found & (bit(SIDES) - 1)
    found = found & (openings & 0xFF | 1 << STAIRS) | doorways
    while barred and doorways:
        side = pop(&doorways)
        found ^= has(barred, door_at(board, square, side)) << side
    return found
