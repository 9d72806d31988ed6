"""Many lines of sight from one square, and a board's table of them."""

from libc.stdint cimport int16_t, int64_t, uint64_t
from libc.stdlib cimport calloc
from libc.string cimport memset

from ..bits cimport bit, contains, count, has, insert, lowest, pop
from ..grid cimport EAST, MAX_ROWS, NORTH, OFFSET, SOUTH, STRIDE, WEST, column, opposite
from .board cimport across, along, shut, way_round
from .sight_lanes cimport walk_eight
from ..portable cimport publish

# A slope is columns to a row, in fixed point. Those of two different centres or corners are several units apart,
# so a range of slopes can leave out its end by moving one unit in, and all comparisons are exact.
cdef enum:
    POINT = 18
    LEVEL = 1 << 30  # the slope along a row

cdef enum:
    LANES = 8
    FEW_LINES = 2  # so many are quicker to walk one by one


cdef struct Quarter:  # of the plane round an origin, from which `x` and `y` count away
    const Board* board
    int origin, sideways, upright
    int columns  # as far as the edge of the board
    uint64_t barred
    const uint64_t* blockers
    uint64_t* seen


cdef inline int _corner(int x, int y) noexcept nogil:
    """The slope of a square's far corner."""
    return (2 * x + 1) * (1 << POINT) // (2 * y + 1) if y >= 0 else LEVEL + 1


cdef inline int _shade(const Quarter* q, int y, int lit, int high, int first, int last) noexcept nogil:
    """Stop the slopes from `first` to `last`, let those from `lit` up to them go on, and return the next."""
    if lit < first and lit <= high:
        _cast_beam(q, y + 1, lit, min(first - 1, high))
    return max(lit, last + 1)


cdef void _cast_beam(const Quarter* q, int y, int low, int high) noexcept nogil:
    """Follow the lines that reach row `y` with slopes from `low` to `high`, through it and onward."""
    cdef const Board* board = q.board
    cdef int x, square, edges, lit = low, aside = OFFSET[q.sideways], ahead = OFFSET[q.upright]
    cdef int first = (<int64_t>low * (2 * y - 1) + (1 << POINT)) >> (POINT + 1) if y else 0
    cdef int last = min(q.columns, (<int64_t>(high + 1) * (2 * y + 1) + (1 << POINT)) >> (POINT + 1))
    cdef int leaving = 0x11 << q.sideways | 0x11 << q.upright
    cdef int entering = 0x11 << opposite(q.sideways) | 0x11 << opposite(q.upright)
    cdef bint blocked, side_shut, end_shut
    for x in range(first, last + 1):
        square = q.origin + y * ahead + x * aside
        if y == 0 or <int64_t>low * y <= x << POINT < <int64_t>(high + 1) * y:
            insert(q.seen, square)
        blocked = q.blockers != NULL and contains(q.blockers, square) and square != q.origin
        edges = board.edges[square] & leaving
        if not (blocked or edges or board.edges[square + aside + ahead] & entering):
            continue
        side_shut, end_shut = shut(board, square, q.sideways, q.barred), shut(board, square, q.upright, q.barred)
        if blocked or end_shut:
            lit = _shade(q, y, lit, high, _corner(x - 1, y) + 1, _corner(x, y) - 1)
        if blocked or ((side_shut or shut(board, square + aside, q.upright, q.barred))
                       and (end_shut or shut(board, square + ahead, q.sideways, q.barred))):
            lit = _shade(q, y, lit, high, _corner(x, y), _corner(x, y))
        if blocked or side_shut:
            low = max(low, _corner(x, y - 1))
            lit = _shade(q, y, lit, high, _corner(x, y) + 1, _corner(x, y - 1) - 1)
            if low > high:
                return
    if lit <= high:
        _cast_beam(q, y + 1, lit, high)


cdef void cast_sight(
    const Board* board, int origin, uint64_t barred, const uint64_t* blockers, uint64_t* seen
) noexcept nogil:
    cdef Quarter q = Quarter(board, origin, EAST, NORTH, 0, barred, blockers, seen)
    cdef int quarter
    for quarter in range(4):
        q.sideways, q.upright = EAST if quarter & 1 else WEST, SOUTH if quarter & 2 else NORTH
        q.columns = board.width - 1 - column(origin) if quarter & 1 else column(origin)
        _cast_beam(&q, 0, 0, LEVEL)


cdef bint gets_past(
    const Board* board, int square, int direction, int straight, int lead, uint64_t barred
) noexcept nogil:
    if direction == straight:
        return not shut(board, square, straight, barred)
    cdef int other = across(direction) + along(direction) - straight
    return (lead <= 0 and way_round(board, square, straight, other, barred)
            or lead >= 0 and way_round(board, square, other, straight, barred))


cdef inline int _square_of(const int16_t* squares, size_t stride, int index) noexcept nogil:
    return (<const int16_t*>(<const char*>squares + index * stride))[0]


cdef uint64_t clear_lines(
    const Board* board, int origin, uint64_t barred, const int16_t* squares, size_t stride, uint64_t which
) noexcept nogil:
    cdef uint64_t unblocked, clear = 0
    cdef int16_t ends[LANES]
    cdef int members[LANES]
    cdef unsigned int doubts
    cdef int lane, lines, index
    while count(which) > FEW_LINES:
        lines = min(count(which), <int>LANES)
        for lane in range(LANES):  # spare lanes repeat the last line
            members[lane] = lowest(which)
            ends[lane] = _square_of(squares, stride, members[lane])
            which &= which - (lane + 1 < lines)
        which &= which - 1
        unblocked = walk_eight(board.openings, origin, ends, &doubts) & (bit(lines) - 1)
        while unblocked:
            lane = pop(&unblocked)
            if not has(doubts, lane) or walls_allow(board, origin, ends[lane], barred):
                clear |= bit(members[lane])
    while which:
        index = pop(&which)
        clear |= <uint64_t>walls_allow(board, origin, _square_of(squares, stride, index), barred) << index
    return clear


cdef int tabulate_sights(Board* board) except -1:
    cdef int index, start, y, squares = board.width * board.rows
    cdef uint64_t seen[2][MAX_ROWS]
    if board.sights != NULL or board.width > TABLE_WIDTH or squares > TABLE_SQUARES:
        return 0
    cdef Sights* table = <Sights*>calloc(squares * board.rows, sizeof(Sights))
    if table == NULL:
        raise MemoryError
    for index in range(squares):
        start = index // board.width * STRIDE + index % board.width
        memset(seen, 0, sizeof(seen))
        cast_sight(board, start, 0, NULL, seen[0])
        cast_sight(board, start, board.all_doors, NULL, seen[1])
        for y in range(board.rows):
            table[index * board.rows + y] = Sights(seen[0][y], seen[1][y])
    publish(<void**>&board.sights, table)  # another batch may be reading the board
    return 0
