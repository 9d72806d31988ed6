"""A board's table of sights."""

from libc.stdint cimport uint32_t
from libc.stdlib cimport calloc

from ..grid cimport STRIDE

cdef extern from * nogil:
    const int RELEASE "__ATOMIC_RELEASE"
    void publish "__atomic_store_n"(Sights** place, Sights* value, int order)


cdef int tabulate_sights(Board* board) except -1:
    cdef int index, start, end, x, y, squares = board.width * board.rows
    if board.sights != NULL or board.width > TABLE_WIDTH or squares > TABLE_SQUARES:
        return 0
    cdef Sights* table = <Sights*>calloc(squares * board.rows, sizeof(Sights))
    cdef Sights* line = table
    if table == NULL:
        raise MemoryError
    for index in range(squares):
        start = index // board.width * STRIDE + index % board.width
        for y in range(board.rows):
            for x in range(board.width):
                end = y * STRIDE + x
                if walk_line(board, start, end, 0, NULL):
                    line.with_doors_open |= <uint32_t>1 << x
                    line.with_doors_shut |= <uint32_t>walk_line(board, start, end, board.all_doors, NULL) << x
            line += 1
    publish(&board.sights, table, RELEASE)  # another batch may be reading the board
    return 0
