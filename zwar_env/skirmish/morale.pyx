"""The Morale Break test, and the two failed morale tables."""

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy

from ..core.bits cimport contains, insert, pop
from ..core.grid cimport OFFSET, span
from ..kit.engine cimport roll, tell
from .damage cimport remove_casualty
from .ground cimport combatants, cover_from, doorways, square_of
from .mission cimport (
    BROKEN, BY_HAND, FLED, GONE_FIRM, IN_THE_OPEN, LONGEST_SIDE, MAP_SQUARES, PINNED, PLACES, RETIRED, RETREATED,
    STEADY, Figure,
)
from .modifiers cimport morale_number, passes, shelter, threat_to
from .state cimport (
    D_FLEE, D_GO_FIRM, E_DIE, E_FLEES_THE_BOARD, E_GOES_PRONE, E_LOSES_NERVE, E_TESTS, FOR_MORALE, T_FAILED_TESTS,
    State, active, count_one, state_of,
)

cdef enum:  # inches
    GO_FIRM_MOVE = 3
    RETREAT_MOVE = 6
    FLIGHT = 12


cdef void _find_havens(const Table* t, int start, int threat, int inches, bint to_cover) noexcept nogil:
    """Put in `State.place` the squares furthest from the threat, by steps that never near it; then by cover."""
    cdef State* s = state_of(t)
    cdef uint64_t ways
    cdef uint64_t reached[LONGEST_SIDE]
    cdef int16_t queue[MAP_SQUARES]
    cdef int square, beyond, distance, worth, best = -1, first = 0, last = 1, ring_end = 1
    memcpy(reached, s.occupied, sizeof(reached))
    queue[0] = start
    while first < last:
        if first == ring_end:
            inches, ring_end = inches - 1, last
        square, first = queue[first], first + 1
        distance = span(square, threat)
        worth = 8 * distance + (cover_from(t, threat, square) if to_cover else 0)
        if worth > best:
            best, s.choices = worth, 0
        if worth == best and s.choices < PLACES:
            s.place[s.choices] = square
            s.choices += 1
        ways = square_of(t, square).steps | doorways(t, square) if inches else 0
        while ways:
            beyond = square + OFFSET[pop(&ways)]
            if not contains(reached, beyond) and span(beyond, threat) >= distance:
                insert(reached, beyond)
                queue[last], last = beyond, last + 1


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
    cdef int threat = threat_to(t, f), cover = shelter(t, f)
    tell(t, E_TESTS, s.now.figure, 0, 0)
    if passes(t, FOR_MORALE, morale_number(t, f)):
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
