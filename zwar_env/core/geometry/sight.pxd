# Line of sight from centre to centre, in integers.

from libc.stdint cimport int16_t, uint64_t

from ..bits cimport contains, has
from ..grid cimport EAST, NORTH, OFFSET, SOUTH, WEST, column, opposite, row, size
from .board cimport Board, Sights, shut, way_round

cdef enum:  # of a board with a table of sights
    TABLE_WIDTH = 32
    TABLE_SQUARES = 1200

# Give the board a table of sights, unless it has one or is too large. The board's owner frees it.
cdef int tabulate_sights(Board* board) except -1

# Those of `which` whose square is in line with the origin, figures aside. The squares lie `stride` bytes apart.
cdef uint64_t clear_lines(
    const Board* board, int origin, uint64_t barred, const int16_t* squares, size_t stride, uint64_t which
) noexcept nogil

# Add to the set `seen` every square to which `walk_line` is clear, at a cost that grows with their number.
cdef void cast_sight(
    const Board* board, int origin, uint64_t barred, const uint64_t* blockers, uint64_t* seen
) noexcept nogil


cdef inline bint walk_line(
    const Board* board, int start, int end, uint64_t barred, const uint64_t* blockers
) noexcept nogil:
    """Whether no wall, barred door or square of `blockers` (which may be NULL) lies between two squares.

    The line passes a vertex unless both ways round it are shut, and a blocker stops it only if it runs
    through the inside of that square. The result is the same from either end.
    """
    cdef int dx = column(end) - column(start), dy = row(end) - row(start)
    cdef int sideways = EAST if dx > 0 else WEST, upright = SOUTH if dy > 0 else NORTH
    cdef int square = start, lead, onward, aside, ahead, walls
    cdef int leaving_side = 0x11 << sideways, entering_side = 0x11 << opposite(sideways)
    cdef int leaving_end = 0x11 << upright, entering_end = 0x11 << opposite(upright)
    dx, dy = 2 * size(dx), 2 * size(dy)
    lead = (dx - dy) >> 1  # positive: the line leaves this square by a side; negative: by the top or bottom
    while square != end:
        aside, ahead = ~lead >> 31, (lead - 1) >> 31  # all ones or none, since a branch would be a poor guess
        onward = square + (OFFSET[sideways] & aside) + (OFFSET[upright] & ahead)
        walls = (board.edges[square] & (leaving_side & aside | leaving_end & ahead)
                 | board.edges[onward] & (entering_side & aside | entering_end & ahead))
        if walls:
            if lead:
                if walls & 0xF or shut(board, square, sideways if aside else upright, barred):
                    return False
            elif not (way_round(board, square, sideways, upright, barred)
                      or way_round(board, square, upright, sideways, barred)):
                return False
        square = onward
        lead += (dx & ahead) - (dy & aside)
        if blockers != NULL and contains(blockers, square) & (square != end):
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
