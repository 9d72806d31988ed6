"""The Morale Break test, and the two failed morale tables."""

from zwar_env.core.bits cimport lowest
from zwar_env.kit.engine cimport ask, count_one, roll, tell
from ..engine.ground cimport combatants
from ..engine.mission cimport (
    BROKEN, BY_HAND, FLED, GONE_FIRM, IN_THE_OPEN, MOVING, PINNED, RETIRED, RETREATED, STEADY, Figure,
)
from ..engine.state cimport (
    D_ACTIVATE, D_FLEE, D_GO_FIRM, E_DIE, E_FLEES_THE_BOARD, E_GOES_PRONE, E_LOSES_NERVE, E_TESTS, FOR_MORALE, NOBODY,
    T_FAILED_TESTS, State, active, attend_to, state_of,
)
from .combat.damage cimport remove_casualty
from .combat.modifiers cimport morale_number, passes, shelter, threat_to
from .flight cimport find_havens
from .movement cimport move_to
from .victory cimport decided

cdef enum:  # inches
    GO_FIRM_MOVE = 3
    RETREAT_MOVE = 6
    FLIGHT = 12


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
    count_one(t, T_FAILED_TESTS)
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
