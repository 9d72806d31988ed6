"""What attacks, alert and weapons are worth to a scripted hero."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, contains, has, pop
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport SIDES, VIEW, in_arc, span
from ...board.figures cimport at_large, breed_of
from ...board.line_of_sight cimport infected_in_line
from ...board.threats cimport Surroundings, gap, gap_to_heroes
from ...engine.actions cimport (
    A_ALERT, A_CARD, A_PAIR, A_SQUARE, A_TARGET, A_WAIT, EXECUTE, MELEE, PICK, SLOTS, THROW, VOLLEY,
)
from ...engine.flow cimport allowed_in
from ...engine.mission cimport Gear
from ...engine.state cimport ANY_INFECTED, CHARGE_TARGET, FULL_AP, Hero, Infected, Shot, State, World
from ...enums cimport AGENT_TARGET, EXPLOSIVE, FULL_AUTO, MAX_GEAR, MELEE_WEAPON, NOBODY, QUICK, THROWN, WEAPON
from ...rules.attacking.explosives cimport caught_in_blast, endangers_hero
from ...rules.attacking.shots cimport bonus_of, can_be_floored, gun_in_use, kills_needed, plan_shot
from ...rules.attacking.targets cimport executes_by_hand, in_melee
from ...rules.equipment cimport gear_of, range_of, traits_of
from ...rules.hero_move.ap_table cimport ap_cost
from ...rules.infected_move.senses cimport facing_towards
from ..scoring cimport Choice, Style, chance_of, consider


cdef float kill_worth(const World* w, const Style* style, int target) noexcept nogil:
    cdef const Infected* infected
    cdef int distance, charge
    if target >= AGENT_TARGET:
        return style.rival if target < CHARGE_TARGET else 0
    infected = &w.state.unit[target]
    if infected.victim != NOBODY:
        return style.grappler
    distance, charge = gap_to_heroes(w, infected.at), breed_of(w, target).charge
    if infected.prone:
        return style.prone if distance <= charge + 1 else style.far
    return style.near if distance <= charge + 1 else style.middle if distance <= 2 * charge + 1 else style.far


cdef float _roll_worth(const World* w, const Style* style, int target, const Shot* shot) noexcept nogil:
    cdef float worth = kill_worth(w, style, target), hits = 0, no_kill = 1, no_effect = 1
    cdef int die, needed = kills_needed(w, target)
    if shot.dice == 0:
        return worth * (needed if target < AGENT_TARGET else 1)
    for die in range(shot.dice):
        hits += chance_of(shot.odds[die].kill - bonus_of(shot, die))
        no_kill *= 1 - chance_of(shot.odds[die].kill - bonus_of(shot, die))
        no_effect *= 1 - chance_of(shot.odds[die].knockdown - bonus_of(shot, die))
    if needed == 1:
        hits = 1 - no_kill
    return worth * (hits + (style.knockdown * (no_kill - no_effect) if can_be_floored(w, target) else 0))


cdef float _round_price(const World* w, const Style* style, int card) noexcept nogil:
    """Rounds grow dear as they run out, and those of a better gun are dearer."""
    cdef const Gear* gear = gear_of(w, card)
    if gear.traits & THROWN:
        return 4 * style.round
    if not gear.rounds:
        return 0
    return style.round * (1 + 4 / <float>(w.state.card[card].rounds + 3)) * (0.625 + chance_of(gear.odds.kill))


cdef float _attack_worth(const World* w, const Style* style, int hero, int verb, int target) noexcept nogil:
    """An attack's worth, less its rounds."""
    cdef Shot shot = plan_shot(w, hero, verb, target)
    cdef float worth = _roll_worth(w, style, target, &shot)
    if verb == MELEE or verb == EXECUTE and executes_by_hand(w, hero):
        return worth
    return worth - _round_price(w, style, gun_in_use(w, hero)) * (
        1 if verb != VOLLEY else 2 if w.state.hero[hero].offhand >= 0 else 3)


cdef float blast_worth(const World* w, const Style* style, int kind, int centre) noexcept nogil:
    cdef uint64_t rest = caught_in_blast(w, centre) & ANY_INFECTED
    cdef float worth = 0
    cdef Shot shot
    shot.dice, shot.bonus, shot.aimed, shot.odds[0] = 1, 0, 0, w.mission.gear[kind].odds
    while rest:
        worth += _roll_worth(w, style, pop(&rest), &shot)
    return worth


cdef Choice best_attack(const World* w, const Style* style, int hero, int verbs) noexcept nogil:
    """The best legal attack with these verbs, in worth per AP; A_WAIT if there is none."""
    cdef const State* s = w.state
    cdef Choice best = Choice(A_WAIT, -1000)
    cdef int verb, index, cost, line
    cdef uint64_t slots, offered = 0
    for verb in range(<int>PICK):
        offered |= (s.targets[verb] != 0) << verb
    offered &= verbs
    while offered:
        verb = pop(&offered)
        slots, cost = allowed_in(s, A_TARGET + verb * SLOTS, SLOTS), ap_cost(w, hero, A_TARGET + verb * SLOTS)
        while slots:
            index = pop(&slots)
            consider(w, &best, A_TARGET + verb * SLOTS + index,
                     _attack_worth(w, style, hero, verb, s.slot[index]) / cost)
    for line in range(VIEW if has(verbs, THROW) and traits_of(w, s.hero[hero].weapon) & EXPLOSIVE else 0):
        slots = allowed_in(s, A_SQUARE + line * VIEW, VIEW)
        while slots:
            index = line * VIEW + pop(&slots)
            consider(w, &best, A_SQUARE + index, blast_worth(
                w, style, s.card[s.hero[hero].weapon].kind, square_in_view(w.board, s.focus, index)
            ) - style.grenade / 2)
    return best


cdef Choice best_alert(World* w, const Style* style, int hero) noexcept nogil:
    """The side to watch and the whole worth of watching it, which is always a little above nothing."""
    cdef const State* s = w.state
    cdef int side, unit, distance, square = s.hero[hero].at
    cdef bint gun = traits_of(w, s.hero[hero].weapon) & QUICK
    cdef uint64_t rest = s.on_board, in_line = infected_in_line(w, square)
    cdef float worth
    cdef float sides[SIDES]
    cdef Choice best = Choice(A_WAIT, 0)
    for side in range(SIDES):
        sides[side] = 0.001
    while rest:
        unit = pop(&rest)
        distance = gap(w, square, s.unit[unit].at)
        worth = 0.01 / (1 + distance)
        if at_large(w, unit) and 1 < distance <= breed_of(w, unit).charge + 2:
            worth += style.alert * kill_worth(w, style, unit) * (1 if has(in_line, unit) else 0.4) * (
                1 if gun else 0.4)
        for side in range(SIDES):
            sides[side] += worth * in_arc(square, side, s.unit[unit].at)
        sides[facing_towards(w, square, s.unit[unit].at)] += worth / 8
    for side in range(SIDES):
        consider(w, &best, A_ALERT + side, sides[side])
    return best


cdef float _best_throw(World* w, const Style* style, int hero, int card) noexcept nogil:
    cdef int centre, square = w.state.hero[hero].at
    cdef uint64_t rest = infected_in_line(w, square)
    cdef float best = 0
    while rest:
        centre = w.state.unit[pop(&rest)].at
        if span(square, centre) <= range_of(w, card) and not endangers_hero(w, hero, centre):
            best = max(best, blast_worth(w, style, w.state.card[card].kind, centre))
    return best


cdef float _liking(World* w, const Style* style, int hero, int card, bint close) noexcept nogil:
    """What a weapon is likely to be worth for each attack this turn."""
    cdef const Gear* gear = gear_of(w, card)
    cdef float kill = chance_of(gear.odds.kill)
    cdef float worth = style.near * (kill + style.knockdown * (chance_of(gear.odds.knockdown) - kill))
    if gear.traits & EXPLOSIVE:
        return 0 if w.state.hero[hero].grapplers else _best_throw(w, style, hero, card) - style.grenade
    if gear.traits & MELEE_WEAPON:
        return worth * (style.close_combat if close else 0.05)
    if gear.traits & THROWN:  # it is gone after one attack
        return worth / FULL_AP
    if not gear.traits & QUICK:
        return 0 if w.state.hero[hero].grapplers else worth * 0.7
    return max(worth - _round_price(w, style, card), worth / 8) * (1.2 if gear.traits & FULL_AUTO else 1)


cdef int weapon_change(World* w, const Style* style, int hero, const Surroundings* around) noexcept nogil:
    """The id of a worthwhile change of weapon, or A_WAIT."""
    cdef const State* s = w.state
    cdef const Hero* owner = &s.hero[hero]
    cdef bint close = owner.grapplers or not owner.prone and around.threats_here <= 2 and in_melee(w, hero)
    cdef uint32_t kinds = allowed_in(s, A_CARD, MAX_GEAR)
    cdef Choice best = Choice(A_WAIT, 0)
    cdef int card
    if kinds and (owner.ap or s.acting.combined):
        if owner.weapon >= 0:
            best.score = max(<float>0, _liking(w, style, hero, owner.weapon, close)) + 0.05
            kinds &= ~bit(s.card[owner.weapon].kind)
        for card in range(s.cards):
            if s.card[card].holder == hero and has(kinds, s.card[card].kind) and traits_of(w, card) & WEAPON:
                consider(w, &best, A_CARD + s.card[card].kind, _liking(w, style, hero, card, close))
    return A_PAIR if best.action == A_WAIT and contains(s.legal, A_PAIR) else best.action
