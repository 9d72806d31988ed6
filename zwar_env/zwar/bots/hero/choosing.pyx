"""A scripted hero's side decisions: perks, cards, placing and who acts next."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from zwar_env.core.bits cimport has, lowest, pop
from zwar_env.core.geometry.paths cimport FAR
from zwar_env.core.geometry.view cimport area_of, index_in_view
from zwar_env.core.grid cimport STRIDE
from ...board.distances cimport route_to
from ...board.figures cimport in_play
from ...board.goal_routes cimport lead_goal, nearer_steps, route_to_goal
from ...engine.actions cimport ASK_AREA, A_CARD, A_GIVE, A_HERO, A_PASS, A_PERK, A_SQUARE, A_WAIT
from ...engine.flow cimport allowed_in, hero_in_place, hero_place, top
from ...engine.loop cimport progress_action
from ...engine.mission cimport Card, Kinds
from ...engine.state cimport Frame, Hero, State, World
from ...enums cimport (
    BERSERKER, BLESSED, CURE, DEAD_EYE, DODGY, DOUBLE_TAP, FIND_LOOT, F_INFECTION, F_TEST, GREASED, HIT_MAN, KIP_UP,
    MAX_GEAR, MAX_HEROES, MORAL_SUPPORT, PERKS, QUICK, QUICK_DRAW, REDLINE, RUN_AND_GUN, SCAVENGER, SHOGUN, SMILE,
    SPECIAL, STAGES,
)
from ...rules.equipment cimport ANY_OBJECT, gear_of, traits_of
from ...rules.hero_move.movement cimport steps_for
from ..scoring cimport Choice, Style, consider
from .fighting cimport kill_worth

cdef enum:
    WORTH_BUYING = 4  # lesser perks are bought only when there is no later chapter to save for


cdef int _perk_worth(int perk) noexcept nogil:
    if perk == BLESSED or perk == DOUBLE_TAP:
        return 8
    if perk == REDLINE or perk == SHOGUN:
        return 7
    if perk == DODGY or perk == DEAD_EYE or perk == RUN_AND_GUN:
        return 5
    if perk == GREASED or perk == BERSERKER or perk == SMILE:
        return 3
    return 2 if perk == QUICK_DRAW or perk == KIP_UP or perk == HIT_MAN or perk == MORAL_SUPPORT else 1


cdef int perk_to_buy(const World* w) noexcept nogil:
    cdef bint saving = w.state.chapter + 1 < w.campaign.chapters
    cdef Choice best = Choice(A_PASS, WORTH_BUYING - 1 if saving else 0)
    cdef int perk
    for perk in range(<int>PERKS):
        consider(w, &best, A_PERK + perk, _perk_worth(perk) - w.mission.hero[w.state.seat].price[perk] / 1000.)
    return best.action


cdef int square_to_place(const World* w, uint64_t heroes, bint near) noexcept nogil:
    """The id that leads to the choice nearest to these heroes by steps, or the furthest."""
    cdef const State* s = w.state
    cdef Choice best = Choice(progress_action(s), -2 * FAR)
    cdef uint64_t rest, others
    cdef int line, square, distance, index
    for line in range(w.board.rows):
        rest = s.choices[line]
        while rest:
            square, others, distance = line * STRIDE + pop(&rest), heroes, FAR
            while others:
                distance = min(distance, <int>route_to(w, s.hero[pop(&others)].at)[square])
            index = area_of(w.board, square) if s.decision == ASK_AREA else index_in_view(w.board, s.focus, square)
            if index >= 0:
                consider(w, &best, A_SQUARE + index, -distance if near else distance)
    return best.action


cdef int hero_to_activate(const World* w) noexcept nogil:
    """The foremost, who makes room for the rest; the grappled last, so that friends may free them first."""
    cdef const State* s = w.state
    cdef int hero, goal = lead_goal(w, s.seat)
    cdef Choice best = Choice(progress_action(s), -4 * FAR)
    for hero in range(w.mission.heroes):
        if in_play(w, hero):
            consider(w, &best, A_HERO + hero_place(w, s.seat, hero), -2 * FAR * (s.hero[hero].grapplers != 0)
                     - (0 if goal < 0 else route_to_goal(w, goal, s.seat)[s.hero[hero].at]))
    return best.action


cdef int _guns(const World* w, int hero) noexcept nogil:
    cdef int card, guns = 0
    for card in range(w.state.cards):
        guns += w.state.card[card].holder == hero and traits_of(w, card) & QUICK != 0
    return guns


cdef bint _relays(const World* w, int carrier, int square) noexcept nogil:
    """Whether an object should go to a hero on this square: ahead, and there already or in the way."""
    cdef const Hero* hero = &w.state.hero[carrier]
    cdef int further, goal = lead_goal(w, carrier)
    if goal < 0:
        return False
    cdef const uint16_t* route = route_to_goal(w, goal, carrier)
    return route[square] < route[hero.at] and (
        not hero.ap or route[square] == 0
        or not nearer_steps(w, route, hero.at, &further) & steps_for(w, carrier, hero.at))


cdef int wanted_card(const World* w, const Style* style, int giver, int receiver) noexcept nogil:
    """The kind of card that would be better with the receiver, or -1."""
    cdef const State* s = w.state
    cdef const Hero* needy = &s.hero[receiver]
    cdef const Card* card
    cdef const Kinds* kinds = &w.mission.kinds
    cdef uint32_t lacking = ANY_OBJECT | kinds.cures * (needy.stage >= style.cure_stage) | kinds.quick * (
        not needy.holds & kinds.quick)
    cdef int index
    for index in range(s.cards if s.hero[giver].holds & lacking else 0):
        card = &s.card[index]
        if card.holder != giver or card.used or traits_of(w, index) & SPECIAL:
            continue
        if card.kind >= MAX_GEAR:
            if s.acting.hero == giver and not needy.holds & ANY_OBJECT and _relays(w, giver, needy.at):
                return card.kind
        elif gear_of(w, index).use == CURE:
            if (needy.stage >= style.cure_stage and needy.stage > s.hero[giver].stage
                    and not has(needy.holds, card.kind)):
                return card.kind
        elif traits_of(w, index) & QUICK and _guns(w, giver) > 1 and not _guns(w, receiver):
            if index != s.hero[giver].weapon:
                return card.kind
    return -1


cdef int exchange_to_make(const World* w, const Style* style, int hero) noexcept nogil:
    """The id of a worthwhile `give` or `take`, or A_WAIT."""
    cdef uint64_t rest = allowed_in(w.state, A_GIVE, 2 * MAX_HEROES)
    cdef int index, other
    while rest:
        index = pop(&rest)
        other = hero_in_place(w, hero, index % MAX_HEROES)
        if (wanted_card(w, style, hero, other) if index < MAX_HEROES else wanted_card(w, style, other, hero)) >= 0:
            return A_GIVE + index
    return A_WAIT


cdef int cure_to_use(const World* w, const Style* style, int hero) noexcept nogil:
    """The id of a med pack that is due, or A_WAIT."""
    cdef const Hero* patient = &w.state.hero[hero]
    cdef uint64_t kinds = allowed_in(w.state, A_CARD, MAX_GEAR)
    cdef int kind
    if patient.stage + (patient.grapplers != 0 and not patient.ap) >= style.cure_stage:
        while kinds:
            kind = pop(&kinds)
            if w.mission.gear[kind].use == CURE:
                return A_CARD + kind
    return A_WAIT


cdef int perk_reply(const World* w, const Style* style) noexcept nogil:
    """Whether to use Blessed, Double Tap, Kneecap or Scavenger."""
    cdef const State* s = w.state
    cdef const Frame* f = top(w)
    cdef int perk = lowest(allowed_in(s, A_PERK, PERKS))
    cdef bint use
    if perk == SCAVENGER:
        use = w.mission.find[f.value].kind == FIND_LOOT
    elif f.kind == F_TEST:
        use = s.frame[s.depth - 2].kind != F_INFECTION or s.hero[f.hero].stage >= STAGES - 1
    elif perk == DOUBLE_TAP:
        use = kill_worth(w, style, f.target) > style.far
    else:
        use = perk == BLESSED and s.hero[f.hero].stage >= STAGES - 1 and s.hero[f.hero].grapplers
    return A_PERK + perk if use else <int>A_PASS
