"""The scripted hero: it heads for the nearest goal, and fights what could reach the team."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport contains, has, lowest, pop
from zwar_env.core.grid cimport DIRECTIONS, SIDES
from ...board.figures cimport has_perk, heroes_in_play
from ...board.threats cimport Surroundings, survey
from ...engine.actions cimport (
    AIM, ASK_ACTION, ASK_ACTIVATE, ASK_ALERT, ASK_AREA, ASK_ATTACK, ASK_CARD, ASK_COMBINED, ASK_CONVERT, ASK_LOOT,
    ASK_PERK, ASK_PLACE, ASK_REDRAW, ASK_REROLL, ASK_SPRINT, A_ALERT, A_CARD, A_END, A_LEAVE, A_LOOT, A_MOVE, A_PASS,
    A_PERK, A_SEARCH, A_SPRINT, A_STAND, A_STOP, A_SUPPORT, A_SWEEP, A_TASK, A_WAIT, A_WITHDRAW, EXECUTE, MELEE,
    QUICK_ATTACKS, SPRINT_SQUARES, THROW,
)
from ...engine.flow cimport allowed_in, top
from ...engine.loop cimport progress_action
from ...engine.state cimport ANY_INFECTED, Hero, State, World
from ...enums cimport (
    AIMED, BERSERKER, DEAD_EYE, HIT_MAN, MAX_HEROES, MELEE_WEAPON, NOBODY, QUICK, REDLINE, RUN_AND_GUN, SEARCH_GOAL,
)
from ...rules.attacking.shots cimport kills_needed
from ...rules.equipment cimport gear_of, traits_of
from ...rules.hero_move.ap_table cimport ap_cost
from ...rules.missions.goals cimport goal_here
from ..scoring cimport Choice, Style, chance_of, consider
from .choosing cimport (
    cure_to_use, exchange_to_make, hero_to_activate, perk_reply, perk_to_buy, square_to_place, wanted_card,
)
from .fighting cimport best_alert, best_attack, kill_worth, weapon_change
from .travelling cimport Heading, best_step, consider_doors, goal_heading, step_worth


# Found by a search over training seeds of several missions.
cdef Style HERO_STYLE = Style(
    grappler=7.1, near=3, middle=0.7, far=0.58, prone=3.7, knockdown=0.7, rival=6, round=0.13, progress=0.57,
    lag=3.2, ahead=0.31, exit_lag=3.9, grab_test=1.6, threat=0.23, beside=0.37, work=2.5, alert=0.47,
    late_door=0.48, close_combat=0.49, grenade=2.9, cure_stage=2,
)


cdef const Style* hero_style() noexcept nogil:
    return &HERO_STYLE


cdef int _power_to_use(World* w, int hero, const Surroundings* around) noexcept nogil:
    cdef const State* s = w.state
    cdef const Hero* actor = &s.hero[hero]
    cdef bint pressed = actor.grapplers or around.threats_here >= 2
    cdef Choice best = Choice(A_WAIT, 0)
    consider(w, &best, A_PERK + REDLINE, not actor.ap and (pressed or actor.prone))
    consider(w, &best, A_PERK + BERSERKER, pressed and actor.ap >= 2 and s.targets[<int>MELEE] != 0
             and traits_of(w, actor.weapon) & MELEE_WEAPON != 0)
    consider(w, &best, A_PERK + DEAD_EYE, pressed and actor.ap >= 3 and s.targets[<int>AIM] != 0)
    return best.action


cdef int _free_action(World* w, const Style* style, int hero, const Surroundings* around) noexcept nogil:
    cdef int action = cure_to_use(w, style, hero)
    if action == A_WAIT:
        action = exchange_to_make(w, style, hero)
    if action == A_WAIT:
        action = weapon_change(w, style, hero, around)
    if action == A_WAIT and w.state.hero[hero].perks:
        action = _power_to_use(w, hero, around)
    return action


cdef void _consider_moves(
    World* w, const Style* style, int hero, const Heading* heading, const Surroundings* around, float attack,
    Choice* best,
) noexcept nogil:
    """`attack` is the worth of the best quick attack, which a step may join."""
    cdef const Hero* actor = &w.state.hero[hero]
    cdef uint64_t rest = allowed_in(w.state, A_MOVE, DIRECTIONS)
    cdef int direction, traits = traits_of(w, actor.weapon)
    cdef float worth, blow = 0
    if not traits & (QUICK | AIMED):
        blow = style.near * chance_of(
            gear_of(w, actor.weapon).odds.kill if traits & MELEE_WEAPON else w.mission.hero[hero].unarmed.kill)
    while rest:
        direction = pop(&rest)
        worth = step_worth(w, style, hero, heading, around, direction, actor.ap == 1)
        consider(w, best, A_MOVE + direction, worth + (blow if around.beside[direction] else 0))
        if attack > 0:
            consider(w, best, A_WITHDRAW + direction, worth + attack)
        if heading.clear_run == SPRINT_SQUARES and has(heading.nearer, direction) and worth > 0:
            consider(w, best, A_SPRINT, 1.5 * worth + (attack / 2 if has_perk(w, hero, RUN_AND_GUN) else 0))
    consider_doors(w, style, hero, heading, best)


cdef void _consider_hit_man(World* w, const Style* style, int hero, Choice* best) noexcept nogil:
    cdef uint64_t rest = w.state.targets[<int>AIM] & ANY_INFECTED
    cdef int unit
    while rest:
        unit = pop(&rest)
        consider(w, best, A_PERK + HIT_MAN,
                 kill_worth(w, style, unit) * kills_needed(w, unit) / ap_cost(w, hero, A_PERK + HIT_MAN))


cdef Choice best_action(World* w, const Style* style, int hero, const Heading* heading) noexcept nogil:
    """The best choice of the AP table; free actions come first, with a score that nothing beats."""
    cdef const State* s = w.state
    cdef const Hero* actor = &s.hero[hero]
    cdef Surroundings around
    cdef Choice other, quick, best = Choice(A_WAIT, 1000)
    survey(w, hero, &around)
    best.action = _free_action(w, style, hero, &around)
    if best.action != A_WAIT:
        return best
    quick = best_attack(w, style, hero, QUICK_ATTACKS)
    if s.acting.combined and quick.score > 0:
        return Choice(quick.action, 1000)
    best = Choice(progress_action(s), 0 if contains(s.legal, A_END) else -1000)
    consider(w, &best, quick.action, quick.score)
    other = best_attack(w, style, hero, 1 << AIM | 1 << EXECUTE)
    consider(w, &best, other.action, other.score)
    _consider_moves(w, style, hero, heading, &around, quick.score, &best)
    consider(w, &best, A_LEAVE, 100 if heading.distance == 0 else -1000)  # not while the object lies elsewhere
    consider(w, &best, A_TASK, style.work)
    consider(w, &best, A_SEARCH, style.work if goal_here(w, hero, SEARCH_GOAL) >= 0
             else 0.2 * (not around.threats_here and heading.pull * heading.distance <= 0))
    consider(w, &best, A_STAND, style.near / 2)
    if actor.grapplers:  # a sweep always works, but is as slow as two blows
        other = best_step(w, style, hero, heading, &around, A_SWEEP, False)
        consider(w, &best, other.action, (style.grappler - style.prone) / 2)
    if has_perk(w, hero, HIT_MAN):
        _consider_hit_man(w, style, hero, &best)
    if allowed_in(s, A_SUPPORT, MAX_HEROES) and actor.ap != 2:
        consider(w, &best, A_SUPPORT + lowest(allowed_in(s, A_SUPPORT, MAX_HEROES)), 0.05)
    if allowed_in(s, A_ALERT, SIDES) and (actor.ap == 2 or best.score < 0.1):
        other = best_alert(w, style, hero)
        consider(w, &best, other.action, other.score / 2)
    return best


cdef int _sprint_step(World* w, const Style* style, int hero, const Heading* heading) noexcept nogil:
    cdef const State* s = w.state
    cdef Surroundings around
    cdef Choice other, best = Choice(progress_action(s), 0 if contains(s.legal, A_STOP) else -1000)
    survey(w, hero, &around)
    other = best_step(
        w, style, hero, heading, &around, A_MOVE, s.acting.sprint_left == 1 and not s.hero[hero].ap)
    consider(w, &best, other.action, other.score)
    other = best_attack(w, style, hero, QUICK_ATTACKS)
    consider(w, &best, other.action, 100 * other.score)
    consider(w, &best, A_LEAVE, 1000 if heading.distance == 0 else -1000)
    return best.action


cdef int _interrupt(World* w, const Style* style, int hero) noexcept nogil:
    """An attack that costs no more AP: on alert, before a grab test, or to complete a two-part move."""
    cdef const State* s = w.state
    cdef Choice attack = best_attack(w, style, hero, (1 << (THROW + 1)) - 1)
    if attack.action != A_WAIT and (attack.score > 0 or not contains(s.legal, A_PASS)):
        return attack.action
    return progress_action(s)


cdef int hero_action(World* w, const Style* style) noexcept nogil:
    """The id to play for any decision of a hero's."""
    cdef const State* s = w.state
    cdef int kind, hero = s.seat, decision = s.decision
    cdef Heading heading
    if decision == ASK_ACTION or decision == ASK_SPRINT:
        heading = goal_heading(w, style, hero)
        if decision == ASK_SPRINT:
            return _sprint_step(w, style, hero, &heading)
        return best_action(w, style, hero, &heading).action
    if decision == ASK_ALERT or decision == ASK_COMBINED or decision == ASK_ATTACK:
        return _interrupt(w, style, hero)
    if decision == ASK_ACTIVATE:
        return hero_to_activate(w)
    if decision == ASK_PLACE or decision == ASK_AREA:
        return square_to_place(w, heroes_in_play(w), False)
    if decision == ASK_REROLL or decision == ASK_CONVERT or decision == ASK_REDRAW:
        return perk_reply(w, style)
    if decision == ASK_PERK:
        return perk_to_buy(w)
    if decision == ASK_LOOT:  # in a campaign it is worth more as XP
        return A_LOOT if w.campaign.chapters == 1 else A_PASS
    if decision == ASK_CARD and top(w).target != NOBODY:
        kind = wanted_card(w, style, top(w).hero, top(w).target)
        if kind >= 0 and contains(s.legal, A_CARD + kind):
            return A_CARD + kind
    return progress_action(s)
