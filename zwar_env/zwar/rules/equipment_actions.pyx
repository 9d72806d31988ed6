"""What a hero does with a card: change weapon, ready a second pistol, exchange, use, spend or drop it."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, count, count_all, erase, has, insert, pop
from zwar_env.core.grid cimport NOWHERE, span
from ..board.figures cimport in_play, one_step, rival_of
from ..board.line_of_sight cimport open_line
from ..engine.actions cimport (
    ASK_CARD, ASK_COPY, A_CARD, A_DETONATE, A_GIVE, A_OPTION, A_PAIR, A_TAKE, A_UNEQUIP, OPTIONS,
)
from ..engine.flow cimport allow, allow_each, allow_if, ask_hero, finish, hero_in_place, hero_place, push, within
from ..engine.mission cimport Card, Gear, Kinds, Mission
from ..engine.state cimport CARD_WORDS, Frame, Hero, State, World, count_for
from ..enums cimport (
    AGENT_Z, CARD_KINDS, CHARGE, CURE, DISCARDED, DUAL_WIELD, F_CARDS, LYING, MAX_GEAR, MAX_HEROES, NOBODY, PHEROMONE,
    QUICK, ROUNDS, SILENT, SPECIAL, STINK, THROWN, WEAPON,
)
from .attacking.explosives cimport endangers_hero
from .equipment cimport ANY_OBJECT, gear_of, make_noise
from .perks cimport changes_left


cdef void sort_gear(Mission* mission) noexcept nogil:
    """Derive `kinds` from `gear`."""
    cdef Kinds* kinds = &mission.kinds
    cdef const Gear* gear
    cdef int kind, hero
    memset(kinds, 0, sizeof(Kinds))
    for kind in range(CARD_KINDS):
        gear = &mission.gear[kind]
        for hero in range(MAX_HEROES):
            kinds.usable[hero] |= has(gear.users, hero) << kind
        kinds.weapons |= (gear.traits & WEAPON != 0) << kind
        kinds.quick |= (gear.traits & QUICK != 0) << kind
        kinds.dual_wield |= (gear.traits & DUAL_WIELD != 0) << kind
        kinds.special |= (gear.traits & SPECIAL != 0) << kind
        kinds.cures |= (gear.use == CURE) << kind
        kinds.charges |= (gear.use == CHARGE) << kind
        kinds.pheromones |= (gear.use == PHEROMONE) << kind
        kinds.stinks |= (gear.use == STINK) << kind


cdef inline int _active_kind(const World* w, int hero) noexcept nogil:
    """That of the hero's active weapon. With none it is CARD_KINDS, which no set of kinds has."""
    cdef int weapon = w.state.hero[hero].weapon, kind = w.state.card[max(0, weapon)].kind
    return kind if weapon >= 0 else <int>CARD_KINDS


cdef inline uint32_t _suitable_kinds(const World* w, int purpose, int hero, int receiver) noexcept nogil:
    """Those of the hero's kinds of card that could serve a purpose."""
    cdef const Kinds* kinds = &w.mission.kinds
    cdef uint32_t held = w.state.hero[hero].holds
    if purpose == TO_EXCHANGE:
        return held & ~kinds.special & ~(ANY_OBJECT if w.state.hero[receiver].holds & ANY_OBJECT else 0)
    held &= kinds.weapons & kinds.usable[hero]
    return held & kinds.dual_wield if purpose == TO_PAIR else held


cdef inline bint _eligible(const World* w, int purpose, int hero, int index) noexcept nogil:
    """Whether one of the hero's cards serves a purpose that its kind suits."""
    cdef const Hero* owner = &w.state.hero[hero]
    cdef const Card* card = &w.state.card[index]
    cdef const Card* active
    if purpose == TO_EXCHANGE:
        return not card.used
    if purpose == TO_PAIR:
        return index != owner.weapon
    if owner.weapon < 0 or owner.offhand >= 0:
        return True
    active = &w.state.card[owner.weapon]
    return (card.kind != active.kind) | (card.rounds != active.rounds)


cdef inline uint32_t _kinds(const World* w, int purpose, int hero, int receiver) noexcept nogil:
    """The kinds of the hero's cards that serve a purpose."""
    cdef const Hero* owner = &w.state.hero[hero]
    cdef int word, card
    cdef uint64_t rest
    cdef uint32_t found = 0
    if purpose != TO_EXCHANGE and count_all(owner.cards, CARD_WORDS) == count(owner.holds):
        # With one card of each kind, only the active weapon can be ineligible.
        found = ~(<uint32_t>(purpose == TO_PAIR or owner.offhand < 0) << _active_kind(w, hero))
    else:
        for word in range(CARD_WORDS):
            rest = owner.cards[word]
            while rest:
                card = 64 * word + pop(&rest)
                found |= <uint32_t>_eligible(w, purpose, hero, card) << w.state.card[card].kind
    return found & _suitable_kinds(w, purpose, hero, receiver)


cdef void offer_weapon_changes(World* w, int hero) noexcept nogil:
    cdef const Hero* owner = &w.state.hero[hero]
    cdef bint may_change = changes_left(w, hero) > 0
    allow_each(w, A_CARD, _kinds(w, TO_EQUIP, hero, NOBODY) * may_change)
    allow_if(w, A_UNEQUIP, may_change & (owner.weapon >= 0))
    if (_kinds(w, TO_PAIR, hero, NOBODY) * has(w.mission.kinds.dual_wield, _active_kind(w, hero))
            and (may_change or w.state.acting.equipped) and owner.offhand < 0):
        allow(w, A_PAIR)


cdef inline bint _may_give(const World* w, int hero, int receiver) noexcept nogil:
    cdef uint32_t kinds = _suitable_kinds(w, TO_EXCHANGE, hero, receiver)
    cdef uint64_t rest
    cdef int word, card
    for word in range(CARD_WORDS):
        rest = w.state.hero[hero].cards[word]
        while rest:
            card = 64 * word + pop(&rest)
            if has(kinds, w.state.card[card].kind) & _eligible(w, TO_EXCHANGE, hero, card):
                return not w.state.hero[hero].gave
    return False


cdef void offer_exchanges(World* w, int hero) noexcept nogil:
    cdef const Hero* heroes = w.state.hero
    cdef int other, square = heroes[hero].at
    cdef uint64_t near = 0
    if w.mission.mode == AGENT_Z or heroes[hero].grapplers:
        return
    for other in range(MAX_HEROES):
        near |= (in_play(w, other) & (not heroes[other].grapplers)
                 & ((span(square, heroes[other].at) == 1) | (w.board.stairs[square] != 0))) << other
    near &= ~bit(hero)
    while near:
        other = pop(&near)
        if one_step(w, square, heroes[other].at):
            allow_if(w, A_GIVE + hero_place(w, w.state.seat, other), _may_give(w, hero, other))
            allow_if(w, A_TAKE + hero_place(w, w.state.seat, other), _may_give(w, other, hero))


cdef bint fits_between_halves(const World* w, int action) noexcept nogil:
    """An exchange or a med pack may come at any time, and so leaves a combined action in progress."""
    return within(action, A_GIVE, 2 * MAX_HEROES) or (
        within(action, A_CARD, MAX_GEAR) and w.mission.gear[action - A_CARD].use == CURE)


cdef bint _reaches_rival(World* w, int hero, int kind) noexcept nogil:
    cdef int rival = rival_of(w, hero), square = w.state.hero[hero].at
    return (rival != NOBODY and span(square, w.state.hero[rival].at) <= w.mission.gear[kind].range
            and open_line(w, square, w.state.hero[rival].at))


cdef void offer_uses(World* w, int hero, bint may_act) noexcept nogil:
    """A med pack is free; all else needs the hero to be able to act, and to pay."""
    cdef const Hero* user = &w.state.hero[hero]
    cdef const Kinds* kinds = &w.mission.kinds
    cdef uint32_t held = user.holds & kinds.usable[hero]
    cdef uint64_t pheromones = held & kinds.pheromones
    cdef int kind
    allow_each(w, A_CARD, held & kinds.cures * (user.stage > 0))
    allow_each(w, A_CARD, held & (kinds.stinks | kinds.charges * (user.charge_at == NOWHERE)) * may_act)
    while pheromones and may_act:
        kind = pop(&pheromones)
        allow_if(w, A_CARD + kind, _reaches_rival(w, hero, kind))
    if user.charge_at != NOWHERE and may_act and not endangers_hero(w, NOBODY, user.charge_at):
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
    cdef int word, card, option
    cdef uint64_t rest, copies
    ask_hero(w, s.acting.hero, ASK_COPY)
    for word in range(CARD_WORDS if has(_suitable_kinds(w, f.verb, f.hero, f.target), f.value) else 0):
        rest, copies = s.hero[f.hero].cards[word], 0
        while rest:
            card = pop(&rest)
            copies |= <uint64_t>(s.card[64 * word + card].kind == f.value) << card
        while copies:
            card, option = 64 * word + pop(&copies), 0
            while option < s.options and not _alike(w, f.verb, card, s.option[option]):
                option += 1
            if option == s.options and option < OPTIONS and _eligible(w, f.verb, f.hero, card):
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
        count_for(w, hero, ROUNDS, rounds)
        if spent.rounds == 0:
            hand_over(w, card, DISCARDED)
