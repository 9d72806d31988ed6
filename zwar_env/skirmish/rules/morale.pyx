"""The Morale Break test, and the two failed morale tables."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, contains, count_all, has, insert, lowest, nth, pop
from zwar_env.core.geometry.board cimport Door
from zwar_env.core.grid cimport (
    EAST, MAX_HEIGHT, NORTH, NORTH_EAST, NORTH_WEST, OFFSET, SOUTH, SOUTH_EAST, SOUTH_WEST, STRIDE, WEST, column, row,
    size, span,
)
from zwar_env.kit.engine cimport ask, count_for, roll, stage_of, tell
from ..engine.ground cimport combatants, cover_from, nearest
from ..engine.mission cimport (
    BROKEN, BY_HAND, FIGURES, FLED, GONE_FIRM, HARD, IN_THE_OPEN, MOVING, PINNED, PLACES, RAGER, RETIRED, RETREATED,
    STEADY, Figure,
)
from ..engine.state cimport (
    D_ACTIVATE, D_FLEE, D_GO_FIRM, E_DIE, E_FLEES_THE_BOARD, E_GOES_PRONE, E_LOSES_NERVE, E_TESTS, FOR_MORALE, NOBODY,
    T_FAILED_TESTS, State, active, attend_to, enemies_of, figure_of, ground_of, state_of, survivors, within,
)
from .combat.damage cimport remove_casualty
from .combat.modifiers cimport DREAD, own_morale, passes
from .movement cimport move_to
from .victory cimport decided

cdef enum:  # inches
    GO_FIRM_MOVE = 3
    RETREAT_MOVE = 6
    FLIGHT = 12


# Where a survivor may flee to. A set of squares is a word for each row.

cdef uint64_t _row_within(int square, int inches, int y) noexcept nogil:
    """The columns of a row that are so near to a square."""
    if size(y - row(square)) > inches:
        return 0
    return ~<uint64_t>0 << max(column(square) - inches, 0) & ~<uint64_t>0 >> max(63 - column(square) - inches, 0)


cdef void _add_neighbours(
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


cdef void _flood(const Table* t, int start, int threat, int inches, uint64_t* reached) noexcept nogil:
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


cdef void _keep_best_covered(const Table* t, int threat, uint64_t* squares) noexcept nogil:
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


cdef void find_havens(const Table* t, int start, int threat, int inches, bint to_cover) noexcept nogil:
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


# The test, and what follows a failure.

cdef int threat_to(const Table* t, const Figure* f) noexcept nogil:
    """The square of an enemy who holds a figure, or last shot at it, or is nearest; its own if there is none."""
    cdef uint64_t enemies = enemies_of(t, f), holders = combatants(t, f)
    if holders:
        return figure_of(t, lowest(holders)).at
    if f.threat < FIGURES and has(enemies, f.threat) and not f.owes & BY_HAND:
        return figure_of(t, f.threat).at
    return figure_of(t, nearest(t, f.at, enemies)).at if enemies else f.at


cdef int shelter(const Table* t, const Figure* f, int threat) noexcept nogil:
    """For morale, a figure that is out of the threat's sight is in hard cover."""
    return min(cover_from(t, threat, f.at), <int>HARD)


cdef int morale_number(const Table* t, const Figure* f, int cover) noexcept nogil:
    cdef int number = own_morale(t, f) + (2 + cover if cover else 0)
    cdef uint64_t zombies = within(t, f.at, DREAD, enemies_of(t, f) & ~survivors(t))
    while zombies:
        number -= 2 + 2 * (figure_of(t, pop(&zombies)).profile == RAGER)
    return number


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


cdef int _test_morale(const Table* t) noexcept nogil:
    """The active survivor's. It returns the decision that the result needs, or -1."""
    cdef State* s = state_of(t)
    cdef Figure* f = active(t)
    cdef int threat = threat_to(t, f), cover = shelter(t, f, threat)
    tell(t, E_TESTS, s.now.figure, 0, 0)
    if passes(t, FOR_MORALE, morale_number(t, f, cover)):
        f.nerve, f.owes = STEADY, 0
        return -1
    count_for(t, f.seat, T_FAILED_TESTS, 1)
    if f.nerve == RETIRED or f.nerve == BROKEN:
        tell(t, E_FLEES_THE_BOARD, s.now.figure, 0, 0)
        remove_casualty(t, s.now.figure, FLED)
        return -1
    f.nerve = _worse_nerve(t, f)
    f.failed, f.owes = True, 0
    if f.nerve == RETREATED:  # if it breaks next, it is not from an old shot
        f.threat = NOBODY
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
    find_havens(t, f.at, threat, RETREAT_MOVE if f.nerve == RETREATED else FLIGHT, f.nerve != RETREATED)
    return D_FLEE


cdef void next_test(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int decision
    while not decided(t):
        if not s.untested:
            ask(t, s.phase, D_ACTIVATE)
            return
        attend_to(t, lowest(s.untested))
        s.untested &= s.untested - 1
        decision = _test_morale(t)
        if decision >= 0:
            ask(t, s.phase, decision)
            return


cdef void flee(const Table* t, int square) noexcept nogil:
    cdef Figure* f = active(t)
    if square != f.at:
        f.prone, f.pace, f.may_leave = False, MOVING, False
        move_to(t, state_of(t).now.figure, square)
    next_test(t)
