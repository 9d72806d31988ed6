"""Which actions of the AP table the acting hero may take."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.geometry.board cimport neighbour, ways_from
from zwar_env.core.grid cimport SIDES
from ...board.figures cimport has_perk, in_play, is_free
from ...board.line_of_sight cimport sees
from ...engine.actions cimport (
    ASK_ACTION, ASK_ATTACK, ASK_COMBINED, ASK_SPRINT, A_END, A_FACE, A_PASS, A_STOP, FIRE, QUICK_ATTACKS,
    SPRINT_SQUARES, TURBO_SQUARES,
)
from ...engine.flow cimport allow, allow_each, allow_heroes, ask_hero
from ...engine.state cimport Activation, Hero, World
from ...enums cimport AGENT_Z, BLESSED, HIT_MAN, MORAL_SUPPORT, NOBODY, POWER_PERKS, TASK_GOAL, TURBO
from ..agent_z.meat_shields cimport shield_turns, shields_to_take
from ..attacking.alert cimport may_go_on_alert
from ..attacking.targets cimport can_attack, offer_attacks
from ..equipment_actions cimport offer_exchanges, offer_uses, offer_weapon_changes
from ..missions.goals cimport goal_here, may_leave
from ..perks cimport power_on, power_uses_left
from .doors cimport offer_doors
from .movement cimport dives_for, steps_for
from .searching cimport may_search
from .spawn_points cimport ap_to_keep, clearing_moves, keep_the_way_off


cdef inline bint _affords(const World* w, int hero, int action) noexcept nogil:
    """Whether the hero can pay for an action that leaves them where they are, and as they are."""
    cdef const Hero* actor = &w.state.hero[hero]
    return actor.ap >= ap_cost(w, hero, action) + (
        ap_to_keep(w, hero, actor.prone) if w.mission.spawns_at[actor.at] else 0)


cdef int _paid_moves(const World* w, int hero, int directions, int cost, int length) noexcept nogil:
    cdef int left = w.state.hero[hero].ap - cost
    return clearing_moves(w, hero, directions, length, left) if left >= 0 else 0


cdef bint _may_sprint(const World* w, int hero, int steps, int cost, int squares) noexcept nogil:
    cdef int left = w.state.hero[hero].ap - cost
    return left >= 0 and clearing_moves(w, hero, steps, 1, left + squares - 1) != 0


cdef int _affordable_verbs(const World* w, int hero) noexcept nogil:
    return ((QUICK_ATTACKS if w.state.acting.combined or _affords(w, hero, A_TARGET + FIRE * SLOTS) else 0)
            | (1 << AIM if _affords(w, hero, A_TARGET + AIM * SLOTS) else 0)
            | (1 << EXECUTE if _affords(w, hero, A_TARGET + EXECUTE * SLOTS) else 0))


cdef void _offer_moves(World* w, int hero) noexcept nogil:
    cdef const Hero* actor = &w.state.hero[hero]
    cdef int steps = steps_for(w, hero, actor.at)
    cdef int cost = ap_cost(w, hero, A_CRAWL) if actor.prone else ap_cost(w, hero, A_MOVE)
    cdef int found = _paid_moves(w, hero, steps, cost, 1)
    allow_each(w, A_CRAWL if actor.prone else A_MOVE, found)
    if found and not actor.prone and can_attack(w, hero, QUICK_ATTACKS):
        allow_each(w, A_WITHDRAW, found)
    if actor.shield != NOBODY:
        return
    if actor.ap >= ap_cost(w, hero, A_LEAVE) and may_leave(w, hero):
        allow(w, A_LEAVE)
    if steps and not actor.prone:
        allow_each(w, A_DIVE, _paid_moves(w, hero, dives_for(w, hero, steps), ap_cost(w, hero, A_DIVE), 2))
        if _may_sprint(w, hero, steps, ap_cost(w, hero, A_SPRINT), SPRINT_SQUARES):
            allow(w, A_SPRINT)
        if has_perk(w, hero, TURBO) and _may_sprint(w, hero, steps, ap_cost(w, hero, A_PERK + TURBO), TURBO_SQUARES):
            allow(w, A_PERK + TURBO)


cdef void _offer_standing_actions(World* w, int hero) noexcept nogil:
    """For a hero on their feet, with no meat shield."""
    if _affords(w, hero, A_OPEN):
        offer_doors(w, hero)
    if w.mission.mode == AGENT_Z and _affords(w, hero, A_SHIELD):
        allow_each(w, A_SHIELD, shields_to_take(w, hero))
    if _affords(w, hero, A_SEARCH) and may_search(w, hero):
        allow(w, A_SEARCH)
    if _affords(w, hero, A_TASK) and goal_here(w, hero, TASK_GOAL) >= 0:
        allow(w, A_TASK)


cdef void _offer_sweeps(World* w, int hero) noexcept nogil:
    cdef int direction, square = w.state.hero[hero].at
    cdef uint64_t rest = ways_from(w.board, square, w.state.closed)
    while rest:
        direction = pop(&rest)
        if is_free(w, neighbour(w.board, square, direction)):
            allow(w, A_SWEEP + direction)


cdef void _offer_perks(World* w, int hero) noexcept nogil:
    cdef const Hero* actor = &w.state.hero[hero]
    cdef uint64_t powers = actor.perks & POWER_PERKS & ~bit(BLESSED)  # Blessed is offered after a roll
    cdef int perk, other
    while powers:
        perk = pop(&powers)
        if power_uses_left(w, hero, perk) and not power_on(w, hero, perk):
            allow(w, A_PERK + perk)
    if (has_perk(w, hero, HIT_MAN) and actor.shield == NOBODY and _affords(w, hero, A_PERK + HIT_MAN)
            and can_attack(w, hero, 1 << AIM)):
        allow(w, A_PERK + HIT_MAN)
    if (has_perk(w, hero, MORAL_SUPPORT) and not actor.supported and w.mission.mode != AGENT_Z
            and _affords(w, hero, A_SUPPORT)):
        for other in range(w.mission.heroes):
            if in_play(w, other) and not w.state.hero[other].acted and sees(w, hero, w.state.hero[other].at):
                allow_heroes(w, A_SUPPORT, bit(other))


cdef void _offer_actions(World* w, int hero) noexcept nogil:
    cdef const Hero* actor = &w.state.hero[hero]
    cdef bint upright = not actor.prone and actor.shield == NOBODY
    cdef bint must_move = ap_to_keep(w, hero, actor.prone) > 0
    if actor.ap > 0 and not actor.grapplers:
        _offer_moves(w, hero)
    if not must_move:
        allow(w, A_END)
        if actor.ap >= ap_cost(w, hero, A_ALERT) and not actor.grapplers and may_go_on_alert(w, hero):
            allow_each(w, A_ALERT, bit(SIDES) - 1)
    offer_attacks(w, hero, _affordable_verbs(w, hero))
    if actor.grapplers:
        if _affords(w, hero, A_SWEEP):
            _offer_sweeps(w, hero)
    elif actor.prone:
        if actor.ap >= ap_cost(w, hero, A_STAND) + ap_to_keep(w, hero, False):
            allow(w, A_STAND)
    elif upright:
        _offer_standing_actions(w, hero)
    else:
        allow_each(w, A_FACE, shield_turns(w, hero))
        if _affords(w, hero, A_KICK):
            allow(w, A_KICK)
    offer_weapon_changes(w, hero)
    offer_exchanges(w, hero)
    offer_uses(w, hero, upright and _affords(w, hero, A_DETONATE))
    if actor.perks:
        _offer_perks(w, hero)
    if must_move:
        keep_the_way_off(w, hero)


cdef void _offer_sprint(World* w, int hero) noexcept nogil:
    cdef const Hero* actor = &w.state.hero[hero]
    cdef int left = w.state.acting.sprint_left
    if left:
        allow_each(w, A_MOVE, clearing_moves(w, hero, steps_for(w, hero, actor.at), 1, actor.ap + left - 1))
        offer_exchanges(w, hero)
        offer_uses(w, hero, False)
        if may_leave(w, hero):
            allow(w, A_LEAVE)
    if _affords(w, hero, A_STOP):
        allow(w, A_STOP)
    offer_attacks(w, hero, w.state.acting.sprint_attacks)


cdef void ask_for_action(World* w, int hero) noexcept nogil:
    cdef const Activation* acting = &w.state.acting
    cdef int verbs
    if w.state.offhand or acting.hit_man or acting.withdraw >= 0:
        if acting.hit_man:
            verbs = 1 << AIM
        elif acting.sprinting:
            verbs = acting.sprint_attacks
        else:
            verbs = QUICK_ATTACKS if acting.withdraw >= 0 or acting.owed_tests else _affordable_verbs(w, hero)
        ask_hero(w, hero, ASK_ATTACK)
        offer_attacks(w, hero, verbs)
    elif acting.owed_tests:
        ask_hero(w, hero, ASK_COMBINED)
        allow(w, A_PASS)
        offer_attacks(w, hero, QUICK_ATTACKS)
        offer_exchanges(w, hero)
        offer_uses(w, hero, False)
    elif acting.sprinting:
        ask_hero(w, hero, ASK_SPRINT)
        _offer_sprint(w, hero)
    else:
        ask_hero(w, hero, ASK_ACTION)
        _offer_actions(w, hero)
