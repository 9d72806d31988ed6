"""One figure's activation: paying for each action, and carrying it out."""

from zwar_env.core.bits cimport bit
from zwar_env.core.geometry.board cimport door_at
from zwar_env.core.grid cimport NOWHERE
from zwar_env.kit.engine cimport ask, stage_of, tell
from ..engine.mission cimport (
    FIGURES, FIRST_AID, LOUD, MOVING, PRESENT, RAGER, RUNNING, STATIONARY, UNARMED, WINDOW, Figure,
)
from ..engine.state cimport (
    A_ACTIVATE, A_AID, A_AIM, A_CLIMB, A_CLOSE, A_CRAWL, A_DIVE, A_FIRE, A_MELEE, A_NOISE, A_OPEN, A_PLACE, A_PRONE,
    A_PUNCH, A_RELOAD, A_RUN, A_SPOT, A_STAND, A_STEP, A_STOP, A_THROW, A_TURN, D_ACTION, D_ACTIVATE, D_DEFEND, D_MOVE,
    D_TEMPLATE, E_AIDS, E_AIMS, E_CLOSES, E_GOES_PRONE, E_HALF_THROUGH, E_INFECTED, E_OPENS, E_RELOADS, E_RETRIEVES,
    E_STANDS, E_STOPS, E_TURNS, FOR_COMBAT, State, active, attend_to, is_zombie, profile_of, state_of,
)
from .action_points cimport HALF_CIRCLE, cost_of, eighths_between, heading_of
from .combat.hand_to_hand cimport strike
from .combat.missile_combat cimport fire, spot, throw_grenade
from .combat.modifiers cimport in_hand, passes
from .movement cimport inches_of, step
from .noise cimport look_for_prey, lure_of, make_noise
from .victory cimport decided


cdef void activate(const Table* t, int figure) noexcept nogil:
    cdef State* s = state_of(t)
    attend_to(t, figure)
    s.acted |= bit(figure)
    if is_zombie(active(t)):
        s.now.lure = lure_of(t, active(t).at)
    finish_action(t)


cdef void finish_action(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    s.now.aim = s.now.inches = 0
    if decided(t):
        return
    if active(t).status != PRESENT:
        ask(t, s.phase, D_ACTIVATE)
        return
    look_for_prey(t)
    ask(t, s.phase, D_ACTION)


cdef void _move(const Table* t, int action, int direction) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Figure* f = active(t)
    if action >= A_CLIMB and is_zombie(f) and stage_of(t).edge[f.at][direction] == WINDOW and f.window != 1 + direction:
        f.window, f.window_turn = 1 + direction, s.head.turn
        tell(t, E_HALF_THROUGH, s.now.figure, 0, 0)
        finish_action(t)
        return
    s.now.aim, s.now.inches = 0, 1
    f.pace = max(f.pace, <int>MOVING)  # a run counts until the figure stops, whatever moves follow
    if action < A_CRAWL:
        s.now.inches = inches_of(t, f, action >= A_RUN)
        if action >= A_RUN or (f.profile == RAGER and s.now.inches > 1):
            f.pace = RUNNING
    elif A_DIVE <= action < A_TURN:
        f.prone = True
        tell(t, E_GOES_PRONE, s.now.figure, 0, 0)
    if step(t, direction):
        ask(t, s.phase, D_MOVE)
    else:
        finish_action(t)


cdef void _first_aid(const Table* t, int patient) noexcept nogil:
    cdef Figure* f = &state_of(t).figure[patient]
    f.aided = True
    tell(t, E_AIDS, state_of(t).now.figure, patient, 0)
    if passes(t, FOR_COMBAT, profile_of(t, active(t)).skill[<int>FIRST_AID]):
        f.infection += 1
        tell(t, E_INFECTED, patient, f.infection, 0)


cdef void _small_action(const Table* t, int action) noexcept nogil:
    cdef Figure* f = active(t)
    cdef int event = E_RETRIEVES
    if action == A_NOISE:
        make_noise(t, f, LOUD)
        return
    if action == A_STOP:
        f.pace, event = STATIONARY, E_STOPS
    elif action == A_PRONE:
        f.pace, f.prone, event = STATIONARY, True, E_GOES_PRONE
    elif action == A_STAND:
        f.prone, event = False, E_STANDS
    elif action == A_RELOAD:
        f.loaded, event = True, E_RELOADS
    else:
        f.dropped_at = NOWHERE
    tell(t, event, state_of(t).now.figure, 0, 0)


cdef void take_action(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Figure* f = active(t)
    cdef int cost = cost_of(t, action), heading = heading_of(t, action), target = (action - A_FIRE) % FIGURES
    s.pool, s.now.spent = s.pool - cost, s.now.spent + cost
    if heading >= 0:
        s.now.turned += eighths_between(f.facing, heading)
        s.now.turned -= HALF_CIRCLE if s.now.turned > HALF_CIRCLE else 0  # paid for
        f.facing = heading
    if A_TURN <= action < A_STEP:
        tell(t, E_TURNS, s.now.figure, heading, 0)
        return
    if action == A_AIM:
        s.now.aim += 1
        tell(t, E_AIMS, s.now.figure, 2 * s.now.aim, 0)
        return
    if action < A_OPEN:
        _move(t, action, heading)
        return
    if action < A_FIRE:
        s.open_doors ^= bit(door_at(stage_of(t).board, f.at, heading))
        tell(t, E_OPENS if action < A_CLOSE else E_CLOSES, s.now.figure, heading, 0)
    elif action < A_THROW:
        if fire(t, target):
            ask(t, s.phase, D_TEMPLATE)
            return
    elif action < A_MELEE:
        throw_grenade(t, target)
    elif action < A_SPOT:
        if strike(t, target, in_hand(f) if action < A_PUNCH else UNARMED):
            ask(t, 1 - s.phase, D_DEFEND)
            return
    elif action < A_ACTIVATE:
        spot(t, target)
    elif action < A_PLACE:
        _first_aid(t, action - A_AID)
    else:
        _small_action(t, action)
    finish_action(t)
