"""The Morale Break test, and the two failed morale tables."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from ..core.bits cimport bit, pop
from ..core.grid cimport (
    COMPASS, EAST, NORTH, NORTH_EAST, NORTH_WEST, OFFSET, SOUTH, SOUTH_EAST, SOUTH_WEST, STRIDE, WEST, column, opposite,
    row, size, span,
)
from ..kit.engine cimport roll, stage_of, tell
from .damage cimport remove_casualty
from .ground cimport combatants, cover_from
from .mission cimport (
    BROKEN, BY_HAND, FLED, GONE_FIRM, IN_THE_OPEN, LONGEST_SIDE, PINNED, PLACES, RETIRED, RETREATED, ROWS,
    STEADY, Figure,
)
from .modifiers cimport morale_number, passes, shelter, threat_to
from .state cimport (
    D_FLEE, D_GO_FIRM, E_DIE, E_FLEES_THE_BOARD, E_GOES_PRONE, E_LOSES_NERVE, E_TESTS, FOR_MORALE, T_FAILED_TESTS,
    State, active, count_one, ground_of, state_of,
)

cdef enum:  # inches
    GO_FIRM_MOVE = 3
    RETREAT_MOVE = 6
    FLIGHT = 12


cdef inline uint32_t _row_within(int square, int inches, int y) noexcept nogil:
    """The columns of a row that are so near to a square."""
    if size(y - row(square)) > inches:
        return 0
    return (bit(min(column(square) + inches + 1, <int>LONGEST_SIDE)) - 1) & ~(bit(max(column(square) - inches, 0)) - 1)


cdef void _flood(const Table* t, int start, int threat, int inches, uint32_t* reached) noexcept nogil:
    """The squares of so many free steps that come no nearer to the threat than the start, by 1 + their row."""
    cdef const State* s = state_of(t)
    cdef uint32_t steps[COMPASS][ROWS]
    cdef uint32_t free[ROWS]
    cdef uint32_t before[ROWS]
    cdef uint64_t doors = s.open_doors
    cdef int y, _inch, square, side, rows = (stage_of(t).height + 3) & ~3
    memcpy(steps, ground_of(t).step_rows, sizeof(steps))
    while doors:
        y = pop(&doors)
        square, side = stage_of(t).board.door[y].square, stage_of(t).board.door[y].side
        steps[side][1 + row(square)] |= bit(column(square))
        steps[opposite(side)][1 + row(square + OFFSET[side])] |= bit(column(square + OFFSET[side]))
    for y in range(rows):
        free[1 + y] = ~(<uint32_t>s.occupied[y] | _row_within(threat, span(start, threat) - 1, y))
    memset(reached, 0, sizeof(before))
    reached[1 + row(start)] = bit(column(start))
    for _inch in range(inches):
        memcpy(before, reached, sizeof(before))
        for y in range(1, 1 + rows):
            reached[y] |= free[y] & (
                before[y + 1] & steps[<int>NORTH][y + 1] | before[y - 1] & steps[<int>SOUTH][y - 1]
                | (before[y] & steps[<int>EAST][y] | before[y + 1] & steps[<int>NORTH_EAST][y + 1]
                   | before[y - 1] & steps[<int>SOUTH_EAST][y - 1]) << 1
                | (before[y] & steps[<int>WEST][y] | before[y + 1] & steps[<int>NORTH_WEST][y + 1]
                   | before[y - 1] & steps[<int>SOUTH_WEST][y - 1]) >> 1)


cdef void _find_havens(const Table* t, int start, int threat, int inches, bint to_cover) noexcept nogil:
    """Put in `State.place` the squares in reach that are furthest from the threat, and of those the best covered."""
    cdef State* s = state_of(t)
    cdef uint32_t reached[ROWS]
    cdef uint64_t rest
    cdef int y, square, cover, furthest = span(start, threat), best = 0
    _flood(t, start, threat, inches, reached)
    for y in range(stage_of(t).height):
        while reached[1 + y] & ~_row_within(threat, furthest, y):
            furthest += 1
    s.choices = 0
    for y in range(stage_of(t).height):
        rest = reached[1 + y] & ~_row_within(threat, furthest - 1, y)
        while rest:
            square = y * STRIDE + pop(&rest)
            cover = cover_from(t, threat, square) if to_cover else 0
            if cover > best:
                best, s.choices = cover, 0
            if cover == best and s.choices < PLACES:
                s.place[s.choices] = square
                s.choices += 1


cdef int _worse_nerve(const Table* t, const Figure* f) noexcept nogil:
    """A first failure rolls on a table, and each further one is the next row."""
    cdef int die
    if f.nerve != STEADY:
        return f.nerve + 1
    die = roll(t, FOR_MORALE, 20)
    tell(t, E_DIE, die, 20, 0)
    if f.owes & BY_HAND or combatants(t, f):
        return RETREATED if die <= 15 else BROKEN
    return GONE_FIRM if die <= 10 else PINNED if die <= 18 else RETIRED


cdef int test_morale(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Figure* f = active(t)
    cdef int threat = threat_to(t, f), cover = shelter(t, f, threat)
    tell(t, E_TESTS, s.now.figure, 0, 0)
    if passes(t, FOR_MORALE, morale_number(t, f, cover)):
        f.nerve, f.owes = STEADY, 0
        return -1
    count_one(t, T_FAILED_TESTS)
    if f.nerve == RETIRED or f.nerve == BROKEN:
        tell(t, E_FLEES_THE_BOARD, s.now.figure, 0, 0)
        remove_casualty(t, s.now.figure, FLED)
        return -1
    f.nerve = _worse_nerve(t, f)
    f.failed, f.owes = True, 0
    tell(t, E_LOSES_NERVE, s.now.figure, f.nerve, 0)
    if f.nerve == GONE_FIRM:
        s.pool, s.now.inches = max(0, s.pool - 2), GO_FIRM_MOVE
        return D_GO_FIRM
    if f.nerve == PINNED:
        s.pool = max(0, s.pool - 3)
        if cover == IN_THE_OPEN and not (f.mount or f.prone):
            f.prone = True
            tell(t, E_GOES_PRONE, s.now.figure, 0, 0)
        return -1
    if threat == f.at:  # there is nobody to run from
        return -1
    _find_havens(t, f.at, threat, RETREAT_MOVE if f.nerve == RETREATED else FLIGHT, f.nerve != RETREATED)
    return D_FLEE
