"""Playing a legal id: the character's activation, and the way from every other id to its rule."""

from zwar_env.core.bits cimport bit
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport NOWHERE
from zwar_env.kit.engine cimport END, PASS, ask, stage_of, tell
from ..rules.attacks cimport attack, begin_spread, break_lock, spread_to
from ..rules.grenades cimport throw, throw_centre
from ..rules.movement cimport pass_gear, play_movement, search
from ..rules.rounds cimport proceed, start_turn
from ..rules.spawning cimport push
from ..rules.zombies cimport zombie_attack
from .mission cimport (
    NOBODY, RUNNING, RUNNING_POINTS, SEARCHING, STATIONARY, WALKING, WALKING_POINTS, ZOMBIES, mission_of,
)
from .state cimport (
    A_ACTIVATE, A_BREAK, A_CALL, A_CHOOSE, A_DECLARE, A_FIRE, A_GEAR, A_GIVE, A_MELEE, A_ORDER, A_PUSH, A_SEARCH,
    A_SPREAD, A_SQUARE, A_THROW, D_CHASE, D_COVER, D_DECLARE, D_GEAR, D_SEARCH, D_SPREAD, D_THROW, D_VICTIM, E_COVER,
    E_DECLARE, E_DISCARD, State, state_of,
)


cdef void _attack(const Table* t, int who, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int zombie = s.listed[(action - A_FIRE) % ZOMBIES]
    if s.head.decision == D_SPREAD:
        spread_to(t, zombie)
        return
    if s.head.decision == D_COVER:
        tell(t, E_DISCARD, who, 0, 0)
    else:
        s.attacked = True
    if A_SPREAD <= action < A_MELEE:
        begin_spread(t, who, zombie)
    else:
        attack(t, who, zombie, action >= A_MELEE)
    s.character[who].covering = NOBODY
    s.plan = NOWHERE  # a kill may have opened a shorter path


cdef bint _act_in_activation(const Table* t, int who, int action) noexcept nogil:
    """Play an id below A_FIRE. Returns whether the character is asked for the second half of a choice."""
    cdef State* s = state_of(t)
    if action == END:
        if not s.attacked:
            s.character[who].covering = s.pace
            tell(t, E_COVER, who, mission_of(t).modifiers.covering[s.pace], 0)
        s.active = NOBODY
    elif action < A_DECLARE:
        s.active, s.pace, s.points, s.attacked, s.struggled = action - A_ACTIVATE, STATIONARY, 0, False, False
        s.unactivated &= ~bit(s.active)
        ask(t, s.active, D_DECLARE)
        return True
    elif s.head.decision == D_DECLARE:
        s.pace = action - A_DECLARE
        s.points = RUNNING_POINTS if s.pace == RUNNING else WALKING_POINTS if s.pace == WALKING else 0
        tell(t, E_DECLARE, who, s.pace, 0)
        if s.pace == SEARCHING:
            ask(t, who, D_SEARCH)
            return True
    elif action < A_GEAR:
        play_movement(t, who, action)
        if action >= A_GIVE:
            s.subject = action - A_GIVE
            ask(t, who, D_GEAR)
            return True
    elif action < A_SEARCH:
        pass_gear(t, who, s.subject, action - A_GEAR)
    elif action < A_BREAK:
        search(t, who, action - A_SEARCH)
        s.active = NOBODY
    else:
        s.struggled = True
        break_lock(t, who)
    return False


cdef void act(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int who = s.head.seat
    if action == PASS and s.head.decision == D_COVER:
        s.passed |= bit(who)
        proceed(t)
        return
    if A_CALL <= action < A_ORDER:
        ask(t, action - A_CALL, D_COVER)
        return
    s.passed = 0
    if action == PASS:
        s.spread_dice = 0
    elif action < A_FIRE:
        if _act_in_activation(t, who, action):
            return
    elif action < A_THROW:
        _attack(t, who, action)
    elif action < A_CALL:
        s.subject = action - A_THROW
        ask(t, who, D_THROW)
        return
    elif action < A_CHOOSE:
        start_turn(t, action != A_ORDER)
    elif s.head.decision == D_CHASE:
        s.plan = s.toward[action - A_CHOOSE]
    elif s.head.decision == D_VICTIM:
        zombie_attack(t, action - A_CHOOSE)
    elif action < A_SQUARE:
        push(t, who, action - A_PUSH)
    else:
        s.attacked = True
        throw(t, who, square_in_view(stage_of(t).board, throw_centre(t, who, s.subject), action - A_SQUARE))
    proceed(t)
