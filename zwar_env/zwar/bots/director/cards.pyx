"""Which director card a scripted seat plays, and on whom. A card's worth is the bites that it promises."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport count, pop
from zwar_env.core.grid cimport size
from ...board.approaches cimport Approach, approach_of
from ...board.distances cimport route_to
from ...board.figures cimport breed_of, heroes_in_play, in_play
from ...board.goal_routes cimport way_to
from ...board.line_of_sight cimport open_line
from ...board.target_slots cimport action_on
from ...board.threats cimport gap
from ...engine.actions cimport ASK_CONTROL, A_DIRECTOR_CARD, A_HERO, A_PASS, PICK
from ...engine.flow cimport allowed_in, hero_place, top
from ...engine.loop cimport progress_action
from ...engine.mission cimport DirectorCard
from ...engine.state cimport Hero, State, World
from ...enums cimport (
    AIMED, DARKNESS, DIRECTOR, DIRECT_CONTROL, FACES, FANGS, FEVER, FRENZY, GRIP, HASTE, HORDE, INFECTED_MOVE_WINDOW,
    LURKER, MAX_DIRECTOR_CARDS, MAX_HEROES, NOBODY, PANIC, QUICK, RISE, SEARCH_GOAL, STAGES, STUMBLE, STURDY, TASK_GOAL,
    THROWN, ZOMBIE,
)
from ...rules.attacking.shots cimport kills_needed
from ...rules.director.director_cards cimport hand_of
from ...rules.equipment cimport traits_of
from ...rules.infected_spawn.placing cimport miniatures_left
from ...rules.missions.goals cimport goal_here
from ...rules.missions.victory cimport prey_of
from ..scoring cimport Choice, consider
from .schemes cimport Scheme, appeal, quarries_of

cdef enum:  # the turns over which a hand is spread
    DIRECTORS_HORIZON = 14
    AGENTS_HORIZON = 6


cdef struct Pressure:  # on one hero, from the infected nearest to them, if nobody moved
    float grabs  # that would be tried this infected move
    float frenzied, hasted, risen  # the further grabs that each of those cards would bring
    float closing  # infected within two charges, which the hero will want to shoot


cdef void _measure(const World* w, Pressure* on) noexcept nogil:
    cdef uint64_t rest = w.state.on_board
    cdef int unit, charge
    cdef Approach coming
    cdef Pressure* own
    memset(on, 0, MAX_HEROES * sizeof(Pressure))
    while rest:
        unit = pop(&rest)
        if not approach_of(w, unit, &coming):
            continue
        own, charge = &on[coming.hero], breed_of(w, unit).charge
        if w.state.unit[unit].prone:
            own.risen += 1 if coming.steps <= coming.movement else 0.1
        elif coming.steps <= coming.movement:
            own.grabs += 1
        else:
            own.closing += coming.steps <= 2 * charge
            own.frenzied += 1 if coming.steps <= charge else 0.15 * (not coming.sensed)
            own.hasted += 1 if coming.steps <= coming.movement + 2 else 0.15


cdef float _harm(const World* w, const Pressure* on, int hero, const DirectorCard* card) noexcept nogil:
    """What a card's effect promises against one hero."""
    cdef const Hero* body = &w.state.hero[hero]
    cdef int held = count(body.grapplers), effect = card.effect
    cdef float grab = 0.5 if body.prone else 0.3, eighths = card.amount / <float>FACES
    if effect == FRENZY or effect == HASTE or effect == RISE:
        return grab * (on.frenzied if effect == FRENZY else on.hasted if effect == HASTE else on.risen)
    if effect == GRIP:
        return 0 if body.prone else eighths * on.grabs
    if effect == FANGS:
        return eighths * (held + on.grabs * (1 if body.prone else 0.5))
    if effect == FEVER:
        return eighths * body.bitten * (3 if body.stage == STAGES else 0.6)
    if effect == DARKNESS:
        return (0.12 * on.grabs + 0.05 * on.closing) * (traits_of(w, body.weapon) & QUICK != 0)
    if effect == STURDY:
        return 0.07 * on.grabs
    if effect == PANIC:
        return eighths * (held + 0.4 * min(on.grabs, <float>3))
    if effect == STUMBLE:
        return card.amount * (0.15 * held + 0.08 * body.prone + 0.05 * min(on.grabs, <float>3)
                              + 0.25 * (goal_here(w, hero, TASK_GOAL) >= 0 or goal_here(w, hero, SEARCH_GOAL) >= 0))
    return 0


cdef float _duel_harm(const World* w, int seat, const DirectorCard* card) noexcept nogil:
    """What a card adds against a rival Agent who is near enough to shoot this turn."""
    cdef const Hero* agent = &w.state.hero[seat]
    cdef const Hero* rival = &w.state.hero[1 - seat]
    cdef bint armed = traits_of(w, rival.weapon) & (QUICK | AIMED) and not traits_of(w, rival.weapon) & THROWN
    cdef bint fleeing = prey_of(w) == seat
    if heroes_in_play(w) != 3 or way_to(w, agent.at)[rival.at] > 10 and not open_line(w, agent.at, rival.at):
        return 0
    if card.effect == STUMBLE:
        return 0.4 * card.amount
    if card.effect == PANIC:
        return 0.35 * card.amount * armed
    if card.effect == DARKNESS and armed:
        return 1 if fleeing or w.state.first != seat and open_line(w, agent.at, rival.at) else 0
    return 0


cdef Choice _best_recruit(const World* w, int seat) noexcept nogil:
    """The infected that gains most from direct control, as the choice's action, and that gain."""
    cdef const State* s = w.state
    cdef uint64_t rest = s.on_board, heroes
    cdef int unit, distance
    cdef float worth
    cdef Choice best = Choice(NOBODY, 0)
    while rest:
        unit = pop(&rest)
        if s.unit[unit].controller != NOBODY or s.unit[unit].holder != NOBODY:
            continue
        heroes, distance = quarries_of(w, seat), 40
        while heroes:
            distance = min(distance, <int>route_to(w, s.hero[pop(&heroes)].at)[s.unit[unit].at])
        worth = (0.3 - 0.005 * size(distance - breed_of(w, unit).charge - 3)) * (
            0.5 + 0.5 * kills_needed(w, unit)) * (0.5 if s.unit[unit].prone else 1)
        if seat != DIRECTOR and in_play(w, seat):  # it is one fewer on the Agent's own heels, too
            worth += 0.1 + 0.3 * (gap(w, s.unit[unit].at, s.hero[seat].at) <= breed_of(w, unit).charge + 1)
        if worth > best.score:
            best = Choice(unit, worth)
    return best


cdef float _card_worth(
    const World* w, const Scheme* scheme, const Pressure* on, const DirectorCard* card
) noexcept nogil:
    cdef int hero, seat = w.state.seat, spare = miniatures_left(w, ZOMBIE)
    cdef uint64_t rest = quarries_of(w, seat)
    cdef bint on_one = card.effect == STUMBLE or card.effect == PANIC
    cdef float harm, worth = 0
    if not rest:
        return 0
    if card.effect == LURKER:
        return scheme.numbers * 0.25 * card.amount
    if card.effect == HORDE:  # between Agents, whom the arrivals go for is a toss-up
        spare = min(spare, 6) if w.mission.spawn_table[w.state.spawn_table].rolls else 0
        return scheme.numbers * card.amount * spare / 6 * (0.05 if seat != DIRECTOR and in_play(w, seat) else 0.5)
    if card.effect == DIRECT_CONTROL:
        return _best_recruit(w, seat).score
    while rest:
        hero = pop(&rest)
        harm = appeal(w, scheme, hero) * _harm(w, &on[hero], hero, card)
        worth = max(worth, harm) if on_one else worth + harm
    if seat != DIRECTOR:
        worth += _duel_harm(w, seat, card)
        if not on_one and in_play(w, seat):
            worth -= appeal(w, scheme, seat) * _harm(w, &on[seat], seat, card)
    return worth / scheme.numbers


cdef int card_to_play(const World* w, const Scheme* scheme) noexcept nogil:
    """The best card of this window, unless it is worth keeping or a later window holds a better one."""
    cdef const State* s = w.state
    cdef int index, hand = hand_of(w, s.seat)
    cdef int turns = min(w.mission.turn_limit - s.turn + 1, DIRECTORS_HORIZON if s.seat == DIRECTOR else AGENTS_HORIZON)
    cdef Choice best = Choice(A_PASS, max(<float>0.02, scheme.patience * (1 - s.hand_size[hand] / <float>turns)))
    cdef float worth, later = 0
    cdef Pressure on[MAX_HEROES]
    if not allowed_in(s, A_DIRECTOR_CARD, MAX_DIRECTOR_CARDS):
        return A_PASS
    _measure(w, on)
    for index in range(w.mission.director_cards):
        if s.hand[hand][index] and w.mission.director_card[index].window >= top(w).verb:
            worth = _card_worth(w, scheme, on, &w.mission.director_card[index])
            consider(w, &best, A_DIRECTOR_CARD + index, worth)
            if w.mission.director_card[index].window > top(w).verb:  # the heroes may yet undo what it counts on
                later = max(later, worth * (
                    0.4 if w.mission.director_card[index].window == INFECTED_MOVE_WINDOW else 0.9))
    return best.action if best.score >= later else <int>A_PASS


cdef int card_target(const World* w, const Scheme* scheme) noexcept nogil:
    """The id of the hero or infected for the card just played."""
    cdef const State* s = w.state
    cdef uint64_t rest = quarries_of(w, s.seat)
    cdef Choice best = Choice(progress_action(s), -1)
    cdef Pressure on[MAX_HEROES]
    cdef int hero
    if s.decision == ASK_CONTROL:
        return action_on(s, PICK, _best_recruit(w, s.seat).action)
    _measure(w, on)
    while rest:
        hero = pop(&rest)
        consider(w, &best, A_HERO + hero_place(w, s.seat, hero),
                 appeal(w, scheme, hero) * (0.01 + _harm(w, &on[hero], hero, &w.mission.director_card[top(w).value])))
    return best.action
