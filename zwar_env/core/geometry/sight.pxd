# Line of sight from centre to centre, in integers.

from libc.stdint cimport uint64_t

from ..bits cimport contains, has
from ..grid cimport EAST, NORTH, OFFSET, SOUTH, WEST, column, row, size
from .board cimport Board, Sights, shut, way_round

cdef enum:  # of a board with a table of sights
    TABLE_WIDTH = 32
    TABLE_SQUARES = 1200

# Give the board a table of sights, unless it has one or is too large. The board's owner frees it.
cdef int tabulate_sights(Board* board) except -1


cdef inline bint walk_line(
    const Board* board, int start, int end, uint64_t barred, const uint64_t* blockers
) noexcept nogil:
    """Whether no wall, barred door or square of `blockers` (which may be NULL) lies between two squares.

    The line passes a vertex unless both ways round it are shut, and a blocker stops it only if it runs
    through the inside of that square. The result is the same from either end.
    """
    cdef int dx = column(end) - column(start), dy = row(end) - row(start)
    cdef int sideways = EAST if dx > 0 else WEST, upright = SOUTH if dy > 0 else NORTH
    cdef int square = start, lead
    dx, dy = size(dx), size(dy)
    lead = dx - dy  # positive: the line leaves this square by a side; negative: by the top or bottom
    while square != end:
        if lead > 0:
            if shut(board, square, sideways, barred):
                return False
            square += OFFSET[sideways]
            lead -= 2 * dy
        elif lead < 0:
            if shut(board, square, upright, barred):
                return False
            square += OFFSET[upright]
            lead += 2 * dx
        else:
            if not (way_round(board, square, sideways, upright, barred)
                    or way_round(board, square, upright, sideways, barred)):
                return False
            square += OFFSET[sideways] + OFFSET[upright]
            lead += 2 * (dx - dy)
        if blockers != NULL and square != end and contains(blockers, square):
            return False
    return True


cdef inline Sights* sights_from(const Board* board, int start) noexcept nogil:
    return board.sights + (row(start) * board.width + column(start)) * board.rows


cdef inline bint line_clear(
    const Board* board, int start, int end, uint64_t barred, const uint64_t* blockers
) noexcept nogil:
    """`walk_line`, which the board's table of sights, where it has one, mostly spares."""
    cdef Sights known
    if board.sights != NULL:
        known = sights_from(board, start)[row(end)]
        if not has(known.with_doors_open, column(end)):
            return False
        if blockers == NULL and has(known.with_doors_shut, column(end)):
            return True
    return walk_line(board, start, end, barred, blockers)
