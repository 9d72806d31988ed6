"""The roll of one attack: its dice, the perks that change them, and the result."""

from libc.string cimport memset

from zwar_env.core.bits cimport bit
from zwar_env.core.grid cimport NOWHERE
from ...board.figures cimport at_large, breed_of, floor_hero, has_perk, in_play, in_reach, occupy, target_square
from ...engine.actions cimport AIM, ASK_CONVERT, ASK_REROLL, A_PASS, A_PERK, EXECUTE, MELEE, THROW, VOLLEY
from ...engine.flow cimport ask_perk, finish, push, roll_die
from ...engine.mission cimport Odds
from ...engine.state cimport CHARGE_TARGET, Frame, Hero, Infected, Shot, State, World, count_for
from ...enums cimport (
    AGENT_TARGET, BLESSED, CAUSE_OWN_CHARGE, CAUSE_RIVAL, DOUBLE_TAP, F_SHOT, KILL, KILLS, KNEECAP, KNOCKDOWN,
    MELEE_WEAPON, MISS, NOBODY, SEMI_AUTO, SNAP, STAGES, STURDY, WOUNDS,
)
from ..equipment cimport NO_CARD, gear_of, traits_of
from ..equipment_actions cimport spend_rounds
from ..infected_move.grappling cimport choose_grappler
from ..infected_spawn.placing cimport remove_infected
from ..infection_test cimport next_stage, settle_deaths
from ..missions.goals cimport update_goals
from ..perks cimport melee_bonus, power_uses_left, use_power
from .assassination cimport is_behind
from .explosives cimport detonate
from .targets cimport executes_by_hand


cdef int result_of(Odds odds, int total) noexcept nogil:
    return KILL if total >= odds.kill else KNOCKDOWN if total >= odds.knockdown else MISS


cdef int gun_in_use(const World* w, int hero) noexcept nogil:
    return w.state.hero[hero].offhand if w.state.offhand else w.state.hero[hero].weapon


cdef Shot plan_shot(const World* w, int hero, int verb, int target) noexcept nogil:
    return plan_shot_with(w, hero, gun_in_use(w, hero), verb, target)


cdef Shot plan_shot_with(const World* w, int hero, int card, int verb, int target) noexcept nogil:
    """The dice that an attack would roll: none if it is an automatic kill."""
    cdef const State* s = w.state
    cdef const Hero* attacker = &s.hero[hero]
    cdef int die
    cdef bint acting = s.acting.hero == hero, armed = True
    cdef Shot shot
    memset(&shot, 0, sizeof(Shot))
    shot.dice, shot.bonus = 1, -attacker.penalty
    if verb == VOLLEY:
        shot.dice = 2 if attacker.offhand >= 0 else 3
    elif verb == MELEE:
        armed = traits_of(w, card) & MELEE_WEAPON
        shot.bonus += melee_bonus(w, hero, armed)
    if verb == EXECUTE or acting and s.acting.hit_man or (
            verb != AIM and is_behind(w, hero, target) and (armed or has_perk(w, hero, SNAP))):
        shot.dice = 0
    for die in range(shot.dice):
        if shot.dice == 2 and die == 1:
            card = attacker.offhand
        if verb == AIM or (acting and s.acting.aim_target == target and s.acting.aim_card == card
                           and verb != MELEE and shot.dice < 3):
            shot.aimed |= 1 << die
        shot.odds[die] = gear_of(w, card).odds if armed else w.mission.hero[hero].unarmed
        shot.card[die] = card if verb != MELEE and shot.dice < 3 and gear_of(w, card).rounds else NO_CARD
    return shot


cdef void spend_attack(World* w, int hero, int verb, int target, int square) noexcept nogil:
    """Cross off an attack's rounds, and keep or lose the aim. The target stands on `square`."""
    cdef State* s = w.state
    cdef int card = gun_in_use(w, hero), other = s.hero[hero].offhand
    if s.acting.hero == hero:
        if verb == AIM and not s.acting.hit_man and traits_of(w, card) & SEMI_AUTO:
            s.acting.aim_target, s.acting.aim_card = target, card
        elif target != s.acting.aim_target:
            s.acting.aim_target = NOBODY
    if verb == MELEE or (verb == EXECUTE and not s.offhand and executes_by_hand(w, hero)
                         and in_reach(w, s.hero[hero].at, square)):
        if traits_of(w, card) & MELEE_WEAPON:
            s.card[card].used = True
    elif verb == VOLLEY and other >= 0:
        spend_rounds(w, hero, other, 1, square)
        spend_rounds(w, hero, card, 1, square)
    else:
        spend_rounds(w, hero, card, 3 if verb == VOLLEY else 1, square)
    s.offhand = False


cdef void roll_shot(World* w, int hero, int verb, int target, Shot shot) noexcept nogil:
    cdef Frame* f = push(w, F_SHOT, hero)
    f.verb, f.target = verb, target
    w.state.shot = shot


cdef void shoot(World* w, int hero, int verb, int target) noexcept nogil:
    """Make any attack but a throw."""
    cdef Shot shot = plan_shot(w, hero, verb, target)
    spend_attack(w, hero, verb, target, target_square(w, target))
    roll_shot(w, hero, verb, target, shot)


cdef int _results(const Shot* shot, int outcome) noexcept nogil:
    cdef int die, found = 0
    for die in range(shot.dice):
        found += shot.outcome[die] == outcome
    return found


cdef bint can_be_floored(const World* w, int target) noexcept nogil:
    cdef const Hero* agent
    if target < AGENT_TARGET:
        return at_large(w, target) and not w.state.effect[<int>STURDY]
    if target >= CHARGE_TARGET:
        return False
    agent = &w.state.hero[target - AGENT_TARGET]
    return not agent.prone


cdef int kills_needed(const World* w, int target) noexcept nogil:
    if target < AGENT_TARGET:
        return breed_of(w, target).kill_points - w.state.unit[target].wounds
    return 1 if target >= CHARGE_TARGET else STAGES + 1 - w.state.hero[target - AGENT_TARGET].stage


cdef void _review(World* w, Frame* f) noexcept nogil:
    """Offer any perk that could change the die `count`."""
    cdef const Shot* shot = &w.state.shot
    cdef int outcome = shot.outcome[f.count], card = shot.card[f.count]
    cdef bint floors = can_be_floored(w, f.target)
    if outcome == KILL:
        if f.verb == AIM and floors and has_perk(w, f.hero, KNEECAP):
            f.step = CONVERT
            ask_perk(w, f.hero, ASK_CONVERT, KNEECAP)
            return
    elif _results(shot, KILL) < kills_needed(w, f.target):
        f.step = REROLL
        if (outcome == KNOCKDOWN and not f.value and has_perk(w, f.hero, DOUBLE_TAP) and card != NO_CARD
                and w.state.card[card].holder == f.hero):
            f.step = CONVERT
            ask_perk(w, f.hero, ASK_CONVERT, DOUBLE_TAP)
            return
        if (outcome == MISS or not floors) and power_uses_left(w, f.hero, BLESSED):
            ask_perk(w, f.hero, ASK_REROLL, BLESSED)
            return
    _next_die(f)


cdef void _next_die(Frame* f) noexcept nogil:
    f.step, f.value = REVIEW, False
    f.count += 1


cdef void _convert(World* w, Frame* f) noexcept nogil:
    cdef Shot* shot = &w.state.shot
    if w.state.answer == A_PERK + DOUBLE_TAP:
        spend_rounds(w, f.hero, shot.card[f.count], 1, NOWHERE)
        shot.outcome[f.count] = KILL
    elif w.state.answer == A_PERK + KNEECAP:
        shot.outcome[f.count] = KNOCKDOWN
    elif shot.outcome[f.count] == KNOCKDOWN:
        f.step, f.value = REVIEW, True  # Blessed may still reroll it
        return
    _next_die(f)


cdef void _hit_infected(World* w, int hero, int unit, int kills, bint knockdown) noexcept nogil:
    cdef Infected* infected = &w.state.unit[unit]
    if kills >= kills_needed(w, unit):
        w.state.killed[infected.breed] += 1
        count_for(w, hero, KILLS, 1)
        remove_infected(w, unit)
        update_goals(w)
        return
    infected.wounds += kills
    infected.provoked |= bit(hero)
    if knockdown and can_be_floored(w, unit):
        infected.prone = True
        occupy(w, infected.at, True)


cdef void _hit_agent(World* w, int hero, int agent, int wounds, bint knockdown) noexcept nogil:
    cdef int _wound
    if wounds or knockdown and not w.state.hero[agent].grapplers:
        floor_hero(w, agent)
        w.state.acting.struck |= agent == w.state.acting.hero
    for _wound in range(wounds):
        next_stage(w, agent, CAUSE_OWN_CHARGE if agent == hero else CAUSE_RIVAL)
    count_for(w, agent, WOUNDS, wounds)
    settle_deaths(w)


cdef void _apply(World* w, Frame* f) noexcept nogil:
    cdef const Shot* shot = &w.state.shot
    cdef int hero = f.hero, target = f.target, kills = _results(shot, KILL)
    cdef bint knockdown = _results(shot, KNOCKDOWN)
    if target < AGENT_TARGET:
        _hit_infected(w, hero, target, kills if shot.dice else kills_needed(w, target), knockdown)
        finish(w)
    elif target < CHARGE_TARGET:
        _hit_agent(w, hero, target - AGENT_TARGET, kills if shot.dice else 1, knockdown)
        # In Agent Z each miss at a grappled rival hits a grappler.
        f.step, f.count = GRAPPLER_HIT, 0 if f.verb == THROW else _results(shot, MISS)
    else:
        finish(w)
        if kills or not shot.dice:
            detonate(w, target - CHARGE_TARGET, hero)


cdef void _hit_grapplers(World* w, Frame* f) noexcept nogil:
    cdef int agent = f.target - AGENT_TARGET
    if f.value:
        _hit_infected(w, f.hero, w.state.found, 1, False)
    if f.count and in_play(w, agent) and w.state.hero[agent].grapplers:
        f.count -= 1
        f.value = True
        choose_grappler(w, agent, NOWHERE)
    else:
        finish(w)


cdef void run_shot(World* w, Frame* f) noexcept nogil:
    """`hero` attacks `target` with `verb`; `count` is the die in hand."""
    cdef Shot* shot = &w.state.shot
    if f.step == ROLLED or f.step == REROLLED:
        shot.rolled[f.count] = w.state.answer
        shot.outcome[f.count] = result_of(shot.odds[f.count], w.state.answer + bonus_of(shot, f.count))
        if f.step == ROLLED:
            f.count += 1
        f.step, f.value = ROLL if f.step == ROLLED else REVIEW, False
    if f.step == ROLL:
        if f.count < shot.dice:
            f.step = ROLLED
            roll_die(w)
        else:
            f.step, f.count = REVIEW, 0
    elif f.step == REVIEW:
        if f.count < shot.dice and w.state.hero[f.hero].perks:
            _review(w, f)
        else:
            _apply(w, f)
    elif f.step == CONVERT:
        _convert(w, f)
    elif f.step == REROLL:
        if w.state.answer == A_PASS:
            _next_die(f)
        else:
            use_power(w, f.hero, BLESSED)
            f.step = REROLLED
            roll_die(w)
    else:
        _hit_grapplers(w, f)
