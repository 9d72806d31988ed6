"""What a hero does with a card: change weapon, ready a second pistol, exchange, use, spend or drop it."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, erase, insert, pop
from zwar_env.core.grid cimport NOWHERE, span
from ..board.figures cimport in_play, one_step, rival_of
from ..board.line_of_sight cimport open_line
from ..engine.actions cimport (
    ASK_CARD, ASK_COPY, A_CARD, A_DETONATE, A_GIVE, A_OPTION, A_PAIR, A_TAKE, A_UNEQUIP, OPTIONS,
)
from ..engine.flow cimport allow, allow_each, allow_heroes, ask_hero, finish, hero_in_place, push, within
from ..engine.mission cimport Card, Gear
from ..engine.state cimport CARD_WORDS, Frame, Hero, State, World
from ..enums cimport (
    AGENT_Z, CHARGE, CURE, DISCARDED, DUAL_WIELD, F_CARDS, LYING, MAX_GEAR, MAX_HEROES, NOBODY, PHEROMONE, ROUNDS,
    SILENT, SPECIAL, STINK, THROWN, WEAPON,
)
from .attacking.explosives cimport endangers_hero
from .equipment cimport ANY_OBJECT, can_use, gear_of, make_noise, traits_of
from .perks cimport changes_left


cdef inline bint _eligible(const World* w, int purpose, int hero, int receiver, int index) noexcept nogil:
    cdef const Hero* owner = &w.state.hero[hero]
    cdef const Card* card = &w.state.card[index]
    cdef const Card* active
    cdef int traits = traits_of(w, index)
    if card.holder != hero:
        return False
    if purpose == TO_EXCHANGE:
        return not (traits & SPECIAL or card.used
                    or card.kind >= MAX_GEAR and w.state.hero[receiver].holds & ANY_OBJECT)
    if not traits & WEAPON or not can_use(w, hero, card.kind):
        return False
    if purpose == TO_PAIR:
        return traits & DUAL_WIELD and index != owner.weapon
    if owner.weapon < 0 or owner.offhand >= 0:
        return True
    active = &w.state.card[owner.weapon]
    return card.kind != active.kind or card.rounds != active.rounds


cdef inline uint32_t _kinds(const World* w, int purpose, int hero, int receiver) noexcept nogil:
    cdef int word, card
    cdef uint64_t rest
    cdef uint32_t found = 0
    for word in range(CARD_WORDS):
        rest = w.state.hero[hero].cards[word]
        while rest:
            card = 64 * word + pop(&rest)
            found |= <uint32_t>_eligible(w, purpose, hero, receiver, card) << w.state.card[card].kind
    return found


cdef void offer_weapon_changes(World* w, int hero) noexcept nogil:
    cdef const Hero* owner = &w.state.hero[hero]
    cdef bint may_change = changes_left(w, hero) > 0
    if may_change:
        allow_each(w, A_CARD, _kinds(w, TO_EQUIP, hero, NOBODY))
        if owner.weapon >= 0:
            allow(w, A_UNEQUIP)
    if ((may_change or w.state.acting.equipped) and owner.offhand < 0
            and traits_of(w, owner.weapon) & DUAL_WIELD and _kinds(w, TO_PAIR, hero, NOBODY)):
        allow(w, A_PAIR)


cdef void offer_exchanges(World* w, int hero) noexcept nogil:
    cdef const Hero* heroes = w.state.hero
    cdef int other
    if w.mission.mode == AGENT_Z or heroes[hero].grapplers:
        return
    for other in range(w.mission.heroes):
        if (other != hero and in_play(w, other) and not heroes[other].grapplers
                and one_step(w, heroes[hero].at, heroes[other].at)):
            if not heroes[hero].gave and _kinds(w, TO_EXCHANGE, hero, other):
                allow_heroes(w, A_GIVE, bit(other))
            if not heroes[other].gave and _kinds(w, TO_EXCHANGE, other, hero):
                allow_heroes(w, A_TAKE, bit(other))


cdef bint fits_between_halves(const World* w, int action) noexcept nogil:
    """An exchange or a med pack may come at any time, and so leaves a combined action in progress."""
    return within(action, A_GIVE, 2 * MAX_HEROES) or (
        within(action, A_CARD, MAX_GEAR) and w.mission.gear[action - A_CARD].use == CURE)


cdef bint _has_use(World* w, int hero, const Gear* gear, bint may_act) noexcept nogil:
    cdef const Hero* user = &w.state.hero[hero]
    cdef int rival = rival_of(w, hero)
    if gear.use == CURE:
        return user.stage > 0
    if not may_act:
        return False
    if gear.use == PHEROMONE:
        return (rival != NOBODY and span(user.at, w.state.hero[rival].at) <= gear.range
                and open_line(w, user.at, w.state.hero[rival].at))
    return gear.use == STINK or gear.use == CHARGE and user.charge_at == NOWHERE


cdef void offer_uses(World* w, int hero, bint may_act) noexcept nogil:
    """A med pack is free; all else needs the hero to be able to act, and to pay."""
    cdef const Hero* user = &w.state.hero[hero]
    cdef uint64_t kinds = user.holds
    cdef int kind
    while kinds:
        kind = pop(&kinds)
        if w.mission.gear[kind].use and can_use(w, hero, kind) and _has_use(
                w, hero, &w.mission.gear[kind], may_act):
            allow(w, A_CARD + kind)
    if may_act and user.charge_at != NOWHERE and not endangers_hero(w, NOBODY, user.charge_at):
        allow(w, A_DETONATE)


cdef void _use(World* w, int hero, int kind) noexcept nogil:
    cdef Hero* user = &w.state.hero[hero]
    cdef const Gear* gear = &w.mission.gear[kind]
    hand_over(w, card_held(w, hero, kind), DISCARDED)
    if gear.use == CURE:
        user.stage, user.bitten = 0, False
    elif gear.use == CHARGE:
        user.charge_at, user.charge_kind = user.at, kind
    elif gear.use == STINK:
        user.hidden, user.marked = gear.amount, 0
    else:
        w.state.hero[1 - hero].marked, w.state.hero[1 - hero].hidden = gear.amount, 0


cdef void _choose_card(World* w, int purpose, int hero, int receiver, int kind) noexcept nogil:
    cdef Frame* f = push(w, F_CARDS, hero)
    f.verb, f.target, f.value = purpose, receiver, kind
    f.step = CHOOSE_KIND if kind < 0 else CHOOSE_COPY


cdef void play_card_action(World* w, int hero, int action, bint just_equipped) noexcept nogil:
    """Carry out any action that this module offers, but `detonate`."""
    cdef Hero* owner = &w.state.hero[hero]
    if within(action, A_GIVE, MAX_HEROES):
        _choose_card(w, TO_EXCHANGE, hero, hero_in_place(w, hero, action - A_GIVE), -1)
    elif within(action, A_TAKE, MAX_HEROES):
        _choose_card(w, TO_EXCHANGE, hero_in_place(w, hero, action - A_TAKE), hero, -1)
    elif action >= A_CARD and w.mission.gear[action - A_CARD].use:
        _use(w, hero, action - A_CARD)
    else:
        owner.changes += action != A_PAIR or not just_equipped
        w.state.acting.aim_target = NOBODY
        if action == A_UNEQUIP:
            owner.weapon = owner.offhand = -1
        elif action == A_PAIR:
            _choose_card(w, TO_PAIR, hero, NOBODY, -1)
        else:
            _choose_card(w, TO_EQUIP, hero, NOBODY, action - A_CARD)


cdef bint is_readied(const World* w, int card) noexcept nogil:
    cdef const Hero* owner = &w.state.hero[w.state.card[card].holder]
    return owner.weapon == card or owner.offhand == card


cdef bint _alike(const World* w, int purpose, int one, int other) noexcept nogil:
    return w.state.card[one].rounds == w.state.card[other].rounds and (
        purpose != TO_EXCHANGE or is_readied(w, one) == is_readied(w, other))


cdef void _offer_copies(World* w, const Frame* f) noexcept nogil:
    cdef State* s = w.state
    cdef int card, option
    ask_hero(w, s.acting.hero, ASK_COPY)
    for card in range(s.cards):
        if s.card[card].kind == f.value and _eligible(w, f.verb, f.hero, f.target, card):
            option = 0
            while option < s.options and not _alike(w, f.verb, card, s.option[option]):
                option += 1
            if option == s.options and option < OPTIONS:
                s.option[option] = card
                s.options += 1
                allow(w, A_OPTION + option)


cdef void run_cards(World* w, Frame* f) noexcept nogil:
    """One of `hero`'s cards, of the kind `value`, is chosen for the purpose `verb`; `target` receives it."""
    cdef State* s = w.state
    cdef Hero* owner = &s.hero[f.hero]
    cdef int card
    if f.step == CHOOSE_KIND:
        f.step = KIND_CHOSEN
        ask_hero(w, s.acting.hero, ASK_CARD)
        allow_each(w, A_CARD, _kinds(w, f.verb, f.hero, f.target))
    elif f.step != COPY_CHOSEN:
        if f.step == KIND_CHOSEN:
            f.value = s.answer - A_CARD
        f.step = COPY_CHOSEN
        _offer_copies(w, f)
    else:
        card = s.option[s.answer - A_OPTION]
        if f.verb == TO_EQUIP:
            owner.weapon, owner.offhand, s.acting.equipped = card, -1, True
        elif f.verb == TO_PAIR:
            owner.offhand = card
        else:
            owner.gave = True
            hand_over(w, card, f.target)
        finish(w)


cdef int card_held(const World* w, int hero, int kind) noexcept nogil:
    """The hero's first card of a kind, or -1."""
    cdef int card
    for card in range(w.state.cards):
        if w.state.card[card].holder == hero and w.state.card[card].kind == kind:
            return card
    return -1


cdef void hand_over(World* w, int card, int holder) noexcept nogil:
    """Move a card to a hero, or make it DISCARDED or LYING."""
    cdef Card* moved = &w.state.card[card]
    cdef int former = moved.holder
    cdef Hero* hero
    moved.holder = holder
    if former >= 0:
        hero = &w.state.hero[former]
        erase(hero.cards, card)
        if hero.weapon == card:
            hero.weapon, hero.offhand = hero.offhand, -1
        elif hero.offhand == card:
            hero.offhand = -1
        if card_held(w, former, moved.kind) < 0:
            hero.holds &= ~bit(moved.kind)
    if w.state.acting.aim_card == card:
        w.state.acting.aim_target = NOBODY
    if holder >= 0:
        w.state.hero[holder].holds |= bit(moved.kind)
        insert(w.state.hero[holder].cards, card)


cdef void lay_down(World* w, int card, int square) noexcept nogil:
    hand_over(w, card, LYING)
    w.state.card[card].at = square


cdef void spend_rounds(World* w, int hero, int card, int rounds, int target) noexcept nogil:
    """Fire or throw a card at the square `target`. An emptied one is discarded."""
    cdef Card* spent = &w.state.card[card]
    cdef const Gear* gear = gear_of(w, card)
    spent.used = spent.fired = True
    if not gear.traits & SILENT:
        make_noise(w, hero, w.state.hero[hero].at)
    if gear.traits & THROWN:
        lay_down(w, card, target)
    elif gear.rounds:
        spent.rounds -= rounds
        w.state.tally[<int>ROUNDS] += rounds
        if spent.rounds == 0:
            hand_over(w, card, DISCARDED)
