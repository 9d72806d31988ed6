"""Which actions of the AP table the acting hero may take."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.geometry.board cimport CORRIDOR, neighbour, ways_from
from zwar_env.core.grid cimport SIDES
from ...board.figures cimport has_perk, in_play, is_free
from ...board.line_of_sight cimport sees
from ...engine.actions cimport (
    ASK_ACTION, ASK_ATTACK, ASK_COMBINED, ASK_SPRINT, A_END, A_FACE, A_PASS, A_STOP, FIRE, QUICK_ATTACKS,
    SPRINT_SQUARES, TURBO_SQUARES,
)
from ...engine.flow cimport allow, allow_each, allow_heroes, allow_if, ask_hero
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
from .spawn_points cimport ap_to_keep, clearing_moves, keep_the_way_off, near_spawn_point


cdef inline int _spare_ap(const World* w, int hero) noexcept nogil:
    """What the hero can pay for an action that leaves them where they are, and as they are."""
    cdef const Hero* actor = &w.state.hero[hero]
    return actor.ap - (ap_to_keep(w, hero, actor.prone) if w.mission.spawns_at[actor.at] else 0)


cdef inline int _affordable_verbs(const World* w, int hero, int spare) noexcept nogil:
    return (QUICK_ATTACKS * ((w.state.acting.combined != 0) | (spare >= ap_cost(w, hero, A_TARGET + FIRE * SLOTS)))
            | (spare >= ap_cost(w, hero, A_TARGET + AIM * SLOTS)) << AIM
            | (spare >= ap_cost(w, hero, A_TARGET + EXECUTE * SLOTS)) << EXECUTE)


cdef inline int _paid_moves(
    const World* w, int hero, bint near_point, int action, int directions, int length, int more_squares
) noexcept nogil:
    """The directions in which the hero can pay for a move of `length`, after which `more_squares` are free."""
    cdef int left = w.state.hero[hero].ap - ap_cost(w, hero, action)
    directions *= left >= 0
    return clearing_moves(w, hero, directions, length, left + more_squares) if near_point else directions


cdef void _offer_moves(World* w, int hero, bint may_attack) noexcept nogil:
    cdef const Hero* actor = &w.state.hero[hero]
    cdef int found, steps = steps_for(w, hero, actor.at)
    cdef bint near = near_spawn_point(w, actor.at)
    if actor.prone:
        allow_each(w, A_CRAWL, _paid_moves(w, hero, near, A_CRAWL, steps, 1, 0))
    else:
        found = _paid_moves(w, hero, near, A_MOVE, steps, 1, 0)
        allow_each(w, A_MOVE, found)
        allow_each(w, A_WITHDRAW, found * may_attack)
    if actor.shield != NOBODY:
        return
    if w.mission.goals_at[actor.at] and actor.ap >= ap_cost(w, hero, A_LEAVE) and may_leave(w, hero):
        allow(w, A_LEAVE)
    if not actor.prone:
        allow_each(w, A_DIVE, _paid_moves(w, hero, near, A_DIVE, dives_for(w, hero, steps), 2, 0))
        allow_if(w, A_SPRINT, _paid_moves(w, hero, near, A_SPRINT, steps, 1, SPRINT_SQUARES - 1))
        if has_perk(w, hero, TURBO) and _paid_moves(w, hero, near, A_PERK + TURBO, steps, 1, TURBO_SQUARES - 1):
            allow(w, A_PERK + TURBO)


cdef void _offer_standing_actions(World* w, int hero, int spare) noexcept nogil:
    """For a hero on their feet, with no meat shield. The rarer condition of each comes first."""
    cdef int square = w.state.hero[hero].at
    if w.board.edges[square] >> SIDES and spare >= ap_cost(w, hero, A_OPEN):
        offer_doors(w, hero)
    if w.mission.mode == AGENT_Z and spare >= ap_cost(w, hero, A_SHIELD):
        allow_each(w, A_SHIELD, shields_to_take(w, hero))
    if w.board.room[square] != CORRIDOR and spare >= ap_cost(w, hero, A_SEARCH) and may_search(w, hero):
        allow(w, A_SEARCH)
    if w.mission.goals_at[square] and spare >= ap_cost(w, hero, A_TASK) and goal_here(w, hero, TASK_GOAL) >= 0:
        allow(w, A_TASK)


cdef void _offer_sweeps(World* w, int hero) noexcept nogil:
    cdef int direction, square = w.state.hero[hero].at
    cdef uint64_t rest = ways_from(w.board, square, w.state.closed)
    while rest:
        direction = pop(&rest)
        if is_free(w, neighbour(w.board, square, direction)):
            allow(w, A_SWEEP + direction)


cdef void _offer_perks(World* w, int hero, int spare) noexcept nogil:
    cdef const Hero* actor = &w.state.hero[hero]
    cdef uint64_t powers = actor.perks & POWER_PERKS & ~bit(BLESSED)  # Blessed is offered after a roll
    cdef int perk, other
    while powers:
        perk = pop(&powers)
        if power_uses_left(w, hero, perk) and not power_on(w, hero, perk):
            allow(w, A_PERK + perk)
    if (has_perk(w, hero, HIT_MAN) and actor.shield == NOBODY and spare >= ap_cost(w, hero, A_PERK + HIT_MAN)
            and can_attack(w, hero, 1 << AIM)):
        allow(w, A_PERK + HIT_MAN)
    if (has_perk(w, hero, MORAL_SUPPORT) and not actor.supported and w.mission.mode != AGENT_Z
            and spare >= ap_cost(w, hero, A_SUPPORT)):
        for other in range(w.mission.heroes):
            if in_play(w, other) and not w.state.hero[other].acted and sees(w, hero, w.state.hero[other].at):
                allow_heroes(w, A_SUPPORT, bit(other))


cdef void _offer_actions(World* w, int hero) noexcept nogil:
    cdef const Hero* actor = &w.state.hero[hero]
    cdef bint upright = not actor.prone and actor.shield == NOBODY
    cdef int spare = _spare_ap(w, hero), verbs = _affordable_verbs(w, hero, spare)
    cdef bint must_move = spare < actor.ap
    cdef bint may_attack = offer_attacks(w, hero, verbs) & QUICK_ATTACKS != 0
    if actor.ap > 0 and not actor.grapplers:
        # A withdrawal's attack is free, so it is open even to a hero who must keep their AP to move.
        _offer_moves(w, hero, may_attack if verbs & QUICK_ATTACKS else can_attack(w, hero, QUICK_ATTACKS))
        allow_each(w, A_ALERT, (bit(SIDES) - 1) * (
            (not must_move) & (actor.ap >= ap_cost(w, hero, A_ALERT)) & may_go_on_alert(w, hero)))
    allow_if(w, A_END, not must_move)
    if actor.grapplers:
        if spare >= ap_cost(w, hero, A_SWEEP):
            _offer_sweeps(w, hero)
    elif actor.prone:
        allow_if(w, A_STAND, actor.ap >= ap_cost(w, hero, A_STAND) + ap_to_keep(w, hero, False))
    elif upright:
        _offer_standing_actions(w, hero, spare)
    else:
        allow_each(w, A_FACE, shield_turns(w, hero))
        allow_if(w, A_KICK, spare >= ap_cost(w, hero, A_KICK))
    offer_weapon_changes(w, hero)
    offer_exchanges(w, hero)
    offer_uses(w, hero, upright & (spare >= ap_cost(w, hero, A_DETONATE)))
    if actor.perks:
        _offer_perks(w, hero, spare)
    if must_move:
        keep_the_way_off(w, hero)


cdef void _offer_sprint(World* w, int hero) noexcept nogil:
    cdef const Hero* actor = &w.state.hero[hero]
    cdef int steps, left = w.state.acting.sprint_left
    if left:
        steps = steps_for(w, hero, actor.at)
        if near_spawn_point(w, actor.at):
            steps = clearing_moves(w, hero, steps, 1, actor.ap + left - 1)
        allow_each(w, A_MOVE, steps)
        offer_exchanges(w, hero)
        offer_uses(w, hero, False)
        if may_leave(w, hero):
            allow(w, A_LEAVE)
    allow_if(w, A_STOP, _spare_ap(w, hero) >= ap_cost(w, hero, A_STOP))
    offer_attacks(w, hero, w.state.acting.sprint_attacks)


cdef void ask_for_action(World* w, int hero) noexcept nogil:
    cdef const Activation* acting = &w.state.acting
    cdef int verbs
    if w.state.offhand or acting.hit_man or acting.withdraw >= 0:
        if acting.hit_man:
            verbs = 1 << AIM
        elif acting.sprinting:
            verbs = acting.sprint_attacks
        elif acting.withdraw >= 0 or acting.owed_tests:
            verbs = QUICK_ATTACKS
        else:
            verbs = _affordable_verbs(w, hero, _spare_ap(w, hero))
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
