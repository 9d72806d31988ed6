"""Distance fields."""

from libc.stdint cimport int16_t, uint16_t, uint64_t, uintptr_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ..batch.prefetch cimport LINE, line_from
from ..bits cimport has, pop
from ..grid cimport COMPASS, OFFSET, STAIRS
from .board cimport Board, nears_from, neighbour, steps_from
from .wavefront cimport spread_waves


cdef inline uintptr_t _whole_lines(uintptr_t size) noexcept nogil:
    return (size + LINE - 1) // LINE * LINE


cdef Paths* new_paths(int squares, size_t budget) noexcept nogil:
    """One allocation: the struct, the keys, and the fields between margins.

    Each row of a field starts a cache line. A narrow board uses every other line, so the fields take turns at them.
    """
    cdef size_t size = squares * sizeof(uint16_t) + LINE, margin = _whole_lines(MARGIN * sizeof(uint16_t))
    cdef size_t entries = 16
    while 2 * entries * squares * sizeof(uint16_t) <= budget and entries < 16384:
        entries *= 2
    cdef size_t length = entries * sizeof(FieldKey) + (entries + 1) * size + 2 * margin
    cdef Paths* paths = <Paths*>calloc(sizeof(Paths) + LINE + length, 1)
    if paths == NULL:
        return NULL
    paths.entries, paths.squares = entries, size // sizeof(uint16_t)
    paths.keys = <FieldKey*>line_from(paths + 1)
    paths.fields = <uint16_t*>(<char*>(paths.keys + entries) + margin)
    paths.spare = paths.fields + entries * paths.squares
    return paths


cdef void free_paths(Paths* paths) noexcept nogil:
    free(paths)


cdef void start_flood(const Board* board, uint16_t* field, const int16_t* queue, int sources) noexcept nogil:
    cdef int index
    memset(field, 0xFF, board.squares * sizeof(uint16_t))
    for index in range(sources):
        field[queue[index]] = 0


cdef int flood_ring(
    const Board* board, Passage passage, uint16_t* field, int16_t* queue, int head, int tail
) noexcept nogil:
    cdef int index, square, other, direction, unreached, distance = field[queue[head]] + 1, end = tail
    cdef uint64_t ways
    cdef const uint16_t* here
    for index in range(head, end if distance <= passage.limit else head):
        square = queue[index]
        here = field + square
        unreached = 0
        for direction in range(COMPASS):  # distances stay below the top bit, which FAR has
            unreached |= (here[OFFSET[direction]] >> (15 - direction)) & (1 << direction)
        if passage.metric == BY_STEPS:
            ways = steps_from(board, square, passage.barred) & unreached
        else:
            ways = nears_from(board, square, passage.barred) & unreached
        while ways:
            other = square + OFFSET[pop(&ways)]
            if has(passage.rooms, board.room[other]):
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


cdef int flood(
    const Board* board, Passage passage, uint16_t* field, int16_t* queue, int sources
) noexcept nogil:
    cdef int head = 0, tail = sources
    start_flood(board, field, queue, sources)
    while head < tail:
        head, tail = tail, flood_ring(board, passage, field, queue, head, tail)
    return tail


cdef void fill_field(
    const Board* board, Passage passage, uint16_t* field, int16_t* queue, int sources
) noexcept nogil:
    if passage.limit < FAR - 1 or not spread_waves(
            board, passage.metric == BY_STEPS, passage.barred, passage.rooms, queue, sources, field):
        flood(board, passage, field, queue, sources)
