"""The AP and the odds of an action, for those who read a game."""

from zwar_env.core.bits cimport contains
from zwar_env.core.grid cimport OFFSET, SIDES
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport PASS
from ..engine.ground cimport swarm
from ..engine.mission cimport CAR_DOORS, MAX_HUMANS, MAX_ITEMS, MAX_ZOMBIES, WEAPON, Odds, mission_of
from ..engine.state cimport (
    A_AIM, A_ATTACK, A_BARRICADE, A_BITE, A_BOARD, A_BREACH, A_DISCARD, A_GIVE, A_HEAL, A_HELP, A_ITEM, A_LEAVE, A_LIFT,
    A_MOVE, A_SEARCH, A_START, A_THROW, A_UNBARRICADE, D_HUMAN, D_ZOMBIE, Human, State, actor, among, search_cost,
    state_of,
)
from ..observation.focus cimport focus_of
from ..rules.attacks cimport lowest_hit
from ..rules.items cimport items_for, likeliest, odds_of
from ..rules.steps cimport step_cost
from ..rules.victory cimport CAR_AP, starting_faces


cdef int cost_of(const Table* t, int action) noexcept nogil:
    """In AP. An action that takes an item costs what the item does, and is asked for by that."""
    cdef const State* s = state_of(t)
    if among(action, A_MOVE, SIDES):
        return step_cost(t, s.head.decision == D_ZOMBIE, focus_of(t), action - A_MOVE)
    if among(action, A_ITEM, MAX_ITEMS):
        if s.pending == A_DISCARD or among(s.pending, A_GIVE, MAX_HUMANS):
            return s.pending != A_DISCARD
        return mission_of(t).item[action - A_ITEM].ap
    if action == A_SEARCH:
        return search_cost(t, s.active)
    if action == A_BOARD or among(action, A_LEAVE, CAR_DOORS):
        return CAR_AP
    if among(action, A_BITE, MAX_HUMANS):
        return not s.charging
    return (action == A_AIM or among(action, A_UNBARRICADE, SIDES) or among(action, A_LIFT, MAX_HUMANS)
            or among(action, A_HELP, MAX_HUMANS))


cdef bint takes_item(int action) noexcept nogil:
    return (among(action, A_BARRICADE, SIDES) or among(action, A_BREACH, SIDES) or among(action, A_GIVE, MAX_HUMANS)
            or among(action, A_HEAL, MAX_HUMANS) or among(action, A_ATTACK, MAX_ZOMBIES)
            or action in (A_THROW, A_DISCARD))


cdef dict odds_for(const Table* t, int action):
    cdef const State* s = state_of(t)
    cdef const Human* victim = NULL
    cdef int item = action - A_ITEM if among(action, A_ITEM, MAX_ITEMS) else s.item
    cdef const Odds* odds
    if action == A_START:
        return {"start": starting_faces(t) / 6.0}
    if among(action, A_BITE, MAX_HUMANS):
        victim = &s.human[action - A_BITE]
    elif among(action, A_MOVE, SIDES) and s.head.decision == D_HUMAN:
        victim = actor(t) if contains(s.horde, actor(t).at + OFFSET[action - A_MOVE]) else NULL
    if victim != NULL:
        return {"wound": (7 - lowest_hit(t, swarm(t, victim))) / 6.0} if victim.lives else {"kill": 1.0}
    if (not s.pending or action == PASS or s.pending == A_DISCARD or among(s.pending, A_GIVE, MAX_HUMANS)
            or among(s.pending, A_BARRICADE, SIDES)):
        return {}
    odds = odds_of(t, item)
    return {"kill" if mission_of(t).item[item].use == WEAPON else "success": odds.success, "push": odds.push,
            "miss": 1 - odds.success - odds.push - odds.oops, "oops": odds.oops}


cdef tuple quote(const Table* t, int action):
    """With the likeliest item, if the action takes one. The state must be a copy, since it is changed."""
    if takes_item(action):
        state_of(t).pending, action = action, A_ITEM + likeliest(t, items_for(t, action))
    return cost_of(t, action), {name: chance for name, chance in odds_for(t, action).items() if chance > 1e-9}
