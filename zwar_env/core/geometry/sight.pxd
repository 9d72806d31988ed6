# Line of sight from centre to centre, in integers.

from libc.stdint cimport int16_t, uint16_t, uint64_t

from ..bits cimport contains, has
from ..grid cimport COMPASS, OFFSET, STRIDE, column, row, size
from .board cimport Board, Sights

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

# Whether a line gets through a step that has a door or the end of a wall beside it. `lead` is positive if a
# diagonal step crosses its `straight` side last, and zero if it runs through the vertex.
cdef bint gets_past(
    const Board* board, int square, int direction, int straight, int lead, uint64_t barred
) noexcept nogil


cdef inline bint walls_allow(const Board* board, int start, int end, uint64_t barred) noexcept nogil:
    """A step at a time along the line's longer axis. Masks stand in for branches, which would be poor guesses."""
    cdef int dx = column(end) - column(start), dy = row(end) - row(start)
    cdef int length = max(size(dx), size(dy)), rise = min(size(dx), size(dy))
    cdef int course = 4 * ((dx > 0) + 2 * (dy > 0) + 4 * (size(dy) > size(dx)))
    cdef int straight = <uint64_t>0x22001313 >> course & 15, diagonal = <uint64_t>0x56475647 >> course & 15
    cdef int ahead = OFFSET[straight], aside = OFFSET[diagonal] - ahead
    cdef int way = 1 << straight, other_way = way ^ 1 << diagonal
    cdef int turns, wanted, slack = length  # twice the way to the next row or column, times the length
    cdef const uint16_t* here = board.openings + start
    cdef const uint16_t* last = board.openings + end
    while here != last:
        slack -= 2 * rise
        turns = slack >> 31
        wanted = way ^ other_way & turns
        if not here[0] & wanted and not (here[0] >> COMPASS & wanted and gets_past(
                board, here - board.openings, diagonal if turns else straight, straight, -slack - rise, barred)):
            return False
        slack += 2 * length & turns
        here += ahead + (aside & turns)
    return True


cdef inline bint figures_allow(int start, int end, const uint64_t* blockers) noexcept nogil:
    """A square at a time, through each whose inside the line crosses."""
    cdef int dx = column(end) - column(start), dy = row(end) - row(start)
    cdef int sideways = dx >> 31 | 1, upright = (dy >> 31 | 1) * STRIDE, square = start, aside, ahead
    cdef int lead = size(dx) - size(dy)  # positive: the line leaves this square by a side; negative: by an end
    dx, dy = 2 * size(dx), 2 * size(dy)
    while square != end:
        aside, ahead = ~lead >> 31, (lead - 1) >> 31
        square += (sideways & aside) + (upright & ahead)
        lead += (dx & ahead) - (dy & aside)
        if contains(blockers, square):
            break
    return square == end


cdef inline bint walk_line(
    const Board* board, int start, int end, uint64_t barred, const uint64_t* blockers
) noexcept nogil:
    """Whether no wall, barred door or square of `blockers` (which may be NULL) lies between two squares.

    The line passes a vertex unless both ways round it are shut, and a blocker stops it only if it runs
    through the inside of that square. The result is the same from either end.
    """
    return walls_allow(board, start, end, barred) and (blockers == NULL or figures_allow(start, end, blockers))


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
        if has(known.with_doors_shut, column(end)):
            return blockers == NULL or figures_allow(start, end, blockers)
    return walk_line(board, start, end, barred, blockers)
