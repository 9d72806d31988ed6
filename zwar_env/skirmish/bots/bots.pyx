"""The bot `scripted`, for all three sides. It makes for its goal, and fights what is in the way."""

from zwar_env.core.bits cimport count, has, lowest, pop, several
from zwar_env.core.grid cimport COMPASS, OFFSET, SIDES, span
from zwar_env.kit.engine cimport END, PASS, allowed_in, head_of, is_allowed
from ..engine.ground cimport NO_ROUTE, combatants, cover_from, in_contact, nearest
from ..engine.mission cimport DODGE, FIGURES, GRENADE, PARRY, RAGER, RUNNING, SURVIVORS, Figure
from ..engine.state cimport (
    A_ACTIVATE, A_AID, A_AIM, A_CLIMB, A_CRAWL, A_DODGE, A_FIRE, A_MELEE, A_OPEN, A_PARRY, A_PLACE, A_RELOAD,
    A_RETRIEVE, A_RUN, A_SPOT, A_STAND, A_STEP, A_STOP, A_TEMPLATE, A_THROW, A_WALK, D_ACTION, D_ACTIVATE, D_DEFEND,
    D_GO_FIRM, D_MOVE, D_TEMPLATE, State, active, enemies_of, figure_of, is_zombie, mission_of, state_of, within,
)
from ..observation.bearings cimport NO_WAY, Goal, active_goal, find_detours, goal_of, route_from_place, ways_into_reach
from ..rules.action_points cimport budget_of, eighths_between
from ..rules.combat.modifiers cimport defence_number, hand_to_hand_number, shooting_number
from ..rules.movement cimport inches_of
from .detours cimport can_cross, is_barred, ways_round

cdef enum:
    MENACE = 5  # inches within which a zombie is worth a shot
    FAIR_SHOT = 8  # numbers to roll under
    LONG_SHOT = 4
    SURE_SHOT = 14


cdef int _nearer_way(const Table* t, const Figure* f, Goal goal, uint64_t ways) noexcept nogil:
    """The direction that leads nearer at the least cost, or -1. Survivors keep out of a zombie's reach."""
    cdef int detours[COMPASS]
    cdef int direction, cost, least = 64 * NO_WAY
    cdef int shunned = 0 if is_zombie(f) or mission_of(t).versus else ways_into_reach(t, f)
    find_detours(t, f, goal, detours)
    while ways:
        direction = pop(&ways)
        cost = 8 * detours[direction] + 40 * has(shunned, direction) + eighths_between(f.facing, direction)
        least = min(least, 8 * cost + direction)
    return least & 7 if least < 64 * NO_WAY else -1


cdef int _best_way(const Table* t, const Figure* f, Goal goal, uint64_t ways) noexcept nogil:
    """A zombie goes round what bars the nearer way. With no way round, it goes as far as it can."""
    cdef int round, way = _nearer_way(t, f, goal, ways)
    if not is_zombie(f) or goal.length >= NO_ROUTE:
        return way
    if way < 0 and not is_barred(t, f.at, goal.square):
        return way
    if way >= 0 and can_cross(t, f.at, way) and not is_barred(t, f.at + OFFSET[way], goal.square):
        return way
    round = ways_round(t)
    return lowest(round & ways) if round & ways else -1 if round else way


cdef int _advance(const Table* t, const Figure* f, Goal goal, int gait) noexcept nogil:
    cdef uint64_t steps = allowed_in(t, gait, COMPASS), climbs = allowed_in(t, A_CLIMB, SIDES)
    cdef int way = _best_way(t, f, goal, steps | climbs | allowed_in(t, A_OPEN, SIDES))
    if way < 0:
        return END
    return way + (gait if has(steps, way) else A_CLIMB if has(climbs, way) else A_OPEN)


cdef int _best_blow(const Table* t, uint64_t targets) noexcept nogil:
    """At one who stands, if there is one."""
    cdef int target, worth, found = END, best = -1000
    if not several(targets):
        return A_MELEE + lowest(targets)
    while targets:
        target = pop(&targets)
        worth = hand_to_hand_number(t, state_of(t).now.figure, target, 0) - 20 * figure_of(t, target).prone
        if worth > best:
            found, best = A_MELEE + target, worth
    return found


cdef int _zombie_action(const Table* t, const Figure* f) noexcept nogil:
    cdef uint64_t targets = allowed_in(t, A_MELEE, FIGURES), hidden = allowed_in(t, A_SPOT, FIGURES)
    if is_allowed(t, A_STAND):
        return A_STAND
    if targets:
        return _best_blow(t, targets)
    if not budget_of(t, f) or in_contact(t, f.at, enemies_of(t, f)):
        return END
    if hidden and inches_of(t, f, False) == 1 and budget_of(t, f) > 1:
        return A_SPOT + nearest(t, f.at, hidden)
    return _advance(t, f, active_goal(t, f), A_CRAWL if f.prone else A_WALK)


cdef int _missile_action(const Table* t, const Figure* f) noexcept nogil:
    """A throw, a shot, or what leads up to one; or END."""
    cdef const State* s = state_of(t)
    cdef bint versus = mission_of(t).versus
    cdef uint64_t targets = allowed_in(t, A_THROW, FIGURES)
    cdef const Figure* enemy
    cdef int target, number, found = -1, best = -1000, spare = budget_of(t, f) - 1 - s.now.shots
    while targets:
        target = pop(&targets)
        enemy = &s.figure[target]
        if (count(within(t, enemy.at, 2, enemies_of(t, f))) > 1 - versus
                and not within(t, enemy.at, mission_of(t).danger_zone + 1, s.side[f.seat])
                and shooting_number(t, f, enemy, GRENADE, cover_from(t, f.at, enemy.at), s.now.aim) >= LONG_SHOT):
            return A_THROW + target
    targets = allowed_in(t, A_FIRE, FIGURES)
    while targets:
        target = pop(&targets)
        enemy = &s.figure[target]
        if versus or (span(f.at, enemy.at) <= MENACE * (1 + (enemy.profile == RAGER)) and not enemy.prone):
            number = shooting_number(t, f, enemy, f.missile, cover_from(t, f.at, enemy.at), s.now.aim)
            if number > best:
                found, best = target, number
    if found >= 0 and spare > 0 and best < SURE_SHOT and best + 2 * spare >= LONG_SHOT:
        if f.pace == RUNNING:
            return A_STOP
        if is_allowed(t, A_AIM):
            return A_AIM
    if found >= 0 and best >= (LONG_SHOT if versus else FAIR_SHOT):
        return A_FIRE + found
    targets = allowed_in(t, A_SPOT, FIGURES)
    if versus and found < 0 and targets and spare > 0 and f.loaded and not s.now.shots:
        return A_SPOT + nearest(t, f.at, targets)
    return END


cdef int _survivor_action(const Table* t, const Figure* f) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t targets = allowed_in(t, A_MELEE, FIGURES), patients = allowed_in(t, A_AID, SURVIVORS)
    cdef Goal goal = goal_of(t, f)
    cdef int action, waiting = count(s.side[f.seat] & ~s.acted)
    cdef bint versus = mission_of(t).versus
    if is_allowed(t, A_STAND):
        return A_STAND
    if targets and combatants(t, f):
        return _best_blow(t, targets)
    if s.supplies and within(t, goal.square, 0, targets):  # a carrier who turns lies on what it dropped
        return A_MELEE + lowest(within(t, goal.square, 0, targets))
    if s.now.spent >= 2 and s.pool <= waiting:  # leave the others an AP each
        return END
    action = _missile_action(t, f)
    if action != END:
        return action
    if is_allowed(t, A_RELOAD) and (versus or goal.length >= NO_ROUTE):
        return A_RELOAD
    if is_allowed(t, A_RETRIEVE):
        return A_RETRIEVE
    if patients and goal.length >= NO_ROUTE:
        return A_AID + pop(&patients)
    if versus and goal.length <= (3 if mission_of(t).exits and _holds(t) else 0):
        return END
    action = A_RUN if allowed_in(t, A_RUN, COMPASS) and not f.damage and goal.length > 6 else A_WALK
    return _advance(t, f, goal, action)


cdef inline bint _holds(const Table* t) noexcept nogil:
    """Whether the active side stands on the objective."""
    cdef uint64_t rest = state_of(t).side[state_of(t).phase]
    while rest:
        if not goal_of(t, figure_of(t, pop(&rest))).length:
            return True
    return False


cdef int _choose_figure(const Table* t) noexcept nogil:
    """One in contact; or else the nearest to its goal."""
    cdef uint64_t ready = allowed_in(t, A_ACTIVATE, FIGURES)
    cdef const Figure* f
    cdef int figure, length, found = END, least = 4 * NO_ROUTE
    while ready:
        figure = pop(&ready)
        f = figure_of(t, figure)
        length = goal_of(t, f).length
        if not is_zombie(f) and combatants(t, f):
            length = -1
        if length < least:
            found, least = A_ACTIVATE + figure, length
    return found


cdef int _choose_place(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int choice, cost, found = 0, least = 4 * NO_ROUTE
    for choice in range(s.choices):
        if s.head.decision == D_TEMPLATE:
            cost = 3 * count(s.caught[choice] & s.side[s.phase]) - count(s.caught[choice] & s.side[1 - s.phase])
        else:
            cost = route_from_place(t, choice)
        if cost < least:
            found, least = choice, cost
    return found + (A_TEMPLATE if s.head.decision == D_TEMPLATE else A_PLACE)


cdef int _choose_defence(const Table* t) noexcept nogil:
    cdef const Figure* f = figure_of(t, state_of(t).now.target)
    if is_allowed(t, A_PARRY) and is_allowed(t, A_DODGE):
        return A_PARRY if defence_number(t, f, PARRY) > defence_number(t, f, DODGE) else A_DODGE
    return A_PARRY if is_allowed(t, A_PARRY) else A_DODGE


cdef int scripted(const Table* t, int bot, uint64_t* stream) noexcept nogil:
    cdef const Figure* f = active(t)
    cdef int way, decision = head_of(t).decision
    if decision == D_MOVE or decision == D_GO_FIRM:
        way = _best_way(t, f, active_goal(t, f), allowed_in(t, A_STEP, COMPASS))
        return PASS if way < 0 else A_STEP + way
    if decision == D_ACTION:
        return _zombie_action(t, f) if is_zombie(f) else _survivor_action(t, f)
    if decision == D_ACTIVATE:
        return _choose_figure(t)
    return _choose_defence(t) if decision == D_DEFEND else _choose_place(t)
