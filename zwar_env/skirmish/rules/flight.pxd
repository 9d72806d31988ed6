# Where a survivor who has lost its nerve may flee to. A set of squares is a word for each row.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, contains, count_all, insert, nth, pop
from zwar_env.core.geometry.board cimport Door
from zwar_env.core.grid cimport (
    EAST, MAX_HEIGHT, NORTH, NORTH_EAST, NORTH_WEST, OFFSET, SOUTH, SOUTH_EAST, SOUTH_WEST, STRIDE, WEST, column, row,
    size, span,
)
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport stage_of
from ..engine.ground cimport cover_from
from ..engine.mission cimport PLACES
from ..engine.state cimport State, ground_of, state_of


cdef inline uint64_t _row_within(int square, int inches, int y) noexcept nogil:
    """The columns of a row that are so near to a square."""
    if size(y - row(square)) > inches:
        return 0
    return ~<uint64_t>0 << max(column(square) - inches, 0) & ~<uint64_t>0 >> max(63 - column(square) - inches, 0)


cdef inline void _add_neighbours(
    const Table* t, const uint64_t* squares, int top, int bottom, uint64_t* found
) noexcept nogil:
    """Those one step from a set, which lies in the rows `top` to `bottom`. `found` has a spare row at each end."""
    cdef const uint64_t* steps
    cdef const Door* door
    cdef uint64_t here, doors = state_of(t).open_doors
    cdef int y
    for y in range(top, bottom + 1):
        here = squares[y]
        steps = ground_of(t).step_rows[y]
        found[y - 1] |= (here & steps[<int>NORTH] | (here & steps[<int>NORTH_EAST]) << 1
                         | (here & steps[<int>NORTH_WEST]) >> 1)
        found[y] |= (here & steps[<int>EAST]) << 1 | (here & steps[<int>WEST]) >> 1
        found[y + 1] |= (here & steps[<int>SOUTH] | (here & steps[<int>SOUTH_EAST]) << 1
                         | (here & steps[<int>SOUTH_WEST]) >> 1)
    while doors:
        door = &stage_of(t).board.door[pop(&doors)]
        if contains(squares, door.square) or contains(squares, door.square + OFFSET[door.side]):
            insert(found, door.square)
            insert(found, door.square + OFFSET[door.side])


cdef inline void _flood(const Table* t, int start, int threat, int inches, uint64_t* reached) noexcept nogil:
    """The squares of so many free steps that come no nearer to the threat than the start."""
    cdef uint64_t free[MAX_HEIGHT]
    cdef uint64_t found[1 + MAX_HEIGHT + 1]
    cdef int _inch, y, top = row(start), bottom = row(start), rows = stage_of(t).height
    for y in range(max(top - inches, 0), min(bottom + inches + 1, rows)):
        free[y] = ~(state_of(t).occupied[y] | _row_within(threat, span(start, threat) - 1, y))
    memset(found, 0, (1 + rows + 1) * sizeof(uint64_t))
    memset(reached, 0, rows * sizeof(uint64_t))
    insert(reached, start)
    for _inch in range(inches):
        _add_neighbours(t, reached, top, bottom, found + 1)
        top, bottom = max(top - 1, 0), min(bottom + 1, rows - 1)
        for y in range(top, bottom + 1):
            reached[y] |= found[1 + y] & free[y]


cdef inline void _keep_best_covered(const Table* t, int threat, uint64_t* squares) noexcept nogil:
    cdef uint64_t rest
    cdef int x, y, cover, best = 0
    for y in range(stage_of(t).height):
        rest, squares[y] = squares[y], 0
        while rest:
            x = pop(&rest)
            cover = cover_from(t, threat, y * STRIDE + x)
            if cover > best:
                best = cover
                memset(squares, 0, (y + 1) * sizeof(uint64_t))
            if cover == best:
                squares[y] |= bit(x)


cdef inline void find_havens(const Table* t, int start, int threat, int inches, bint to_cover) noexcept nogil:
    """Put in `State.place` the squares in reach that are furthest from the threat, and of those the best covered.

    If there are too many, those on offer are evenly spaced from the first to the last.
    """
    cdef State* s = state_of(t)
    cdef uint64_t havens[MAX_HEIGHT]
    cdef int y, choice, found, furthest = span(start, threat), rows = stage_of(t).height
    _flood(t, start, threat, inches, havens)
    for y in range(rows):
        while havens[y] and havens[y] & ~_row_within(threat, furthest, y):
            furthest += 1
    for y in range(rows):
        havens[y] &= ~_row_within(threat, furthest - 1, y)
    if to_cover:
        _keep_best_covered(t, threat, havens)
    found = count_all(havens, rows)
    s.choices = min(found, <int>PLACES)
    for choice in range(s.choices):
        s.place[choice] = nth(havens, rows, choice if found <= PLACES else choice * (found - 1) // (PLACES - 1))
