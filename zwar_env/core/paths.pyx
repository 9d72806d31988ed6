"""Distance fields."""

from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memset

from .bits cimport has, pop
from .board cimport Board, nears_from, neighbour, steps_from
from .grid cimport OFFSET, STAIRS
from .rng cimport mix


cdef Paths* new_paths(int squares, size_t budget) noexcept nogil:
    cdef Paths* paths = <Paths*>malloc(sizeof(Paths))
    if paths == NULL:
        return NULL
    paths.squares = squares
    paths.slots = 16
    while 2 * <size_t>paths.slots * squares * sizeof(uint16_t) <= budget and paths.slots < 16384:
        paths.slots *= 2
    paths.keys = <FieldKey*>calloc(paths.slots, sizeof(FieldKey))
    paths.fields = <uint16_t*>malloc(<size_t>paths.slots * squares * sizeof(uint16_t))
    if paths.keys == NULL or paths.fields == NULL:
        free_paths(paths)
        return NULL
    return paths


cdef void free_paths(Paths* paths) noexcept nogil:
    if paths != NULL:
        free(paths.keys)
        free(paths.fields)
        free(paths)


cdef int flood(
    const Board* board, Passage passage, uint16_t* field, int16_t* queue, int sources
) noexcept nogil:
    cdef int head = 0, tail = sources, index, square, other, distance
    cdef uint64_t ways
    memset(field, 0xFF, board.squares * sizeof(uint16_t))
    for index in range(sources):
        field[queue[index]] = 0
    while head < tail:
        square = queue[head]
        head += 1
        distance = field[square] + 1
        if distance > passage.limit:
            break
        if passage.metric == BY_STEPS:
            ways = steps_from(board, square, passage.barred)
        else:
            ways = nears_from(board, square, passage.barred)
        while ways:
            other = square + OFFSET[pop(&ways)]
            if field[other] == FAR and has(passage.rooms, board.room[other]):
                field[other] = distance
                queue[tail] = other
                tail += 1
        if board.stairs[square]:
            other = neighbour(board, square, STAIRS)
            if field[other] == FAR and has(passage.rooms, board.room[other]):
                field[other] = distance
                queue[tail] = other
                tail += 1
    return tail


cdef uint16_t* cached_field(
    Paths* paths, const Board* board, Passage passage, int source, bint* stale
) noexcept nogil:
    cdef uint64_t name = source | (<uint64_t>passage.metric << 16) | (<uint64_t>passage.limit << 17)
    # Fields that differ only in their source take neighbouring slots, and so never evict each other.
    cdef uint64_t family = mix(board.identity + mix(passage.barred + (name >> 16)) + 31 * passage.rooms)
    cdef size_t slot = (family + (source >> 6) * board.width + (source & 63)) & (paths.slots - 1)
    cdef FieldKey* key = &paths.keys[slot]
    stale[0] = (key.source != name or key.board != board.identity
                or key.rooms != passage.rooms or key.barred != passage.barred)
    if stale[0]:
        key[0] = FieldKey(board.identity, passage.barred, passage.rooms, name)
    return paths.fields + slot * paths.squares


cdef const uint16_t* field_from(Paths* paths, const Board* board, Passage passage, int square) noexcept nogil:
    cdef bint stale
    cdef uint16_t* field = cached_field(paths, board, passage, square, &stale)
    if stale:
        paths.queue[0] = square
        flood(board, passage, field, paths.queue, 1)
    return field
