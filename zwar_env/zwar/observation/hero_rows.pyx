"""The rows of the heroes and of the cards."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, count, pop
from zwar_env.core.features cimport clipped, put_large
from zwar_env.core.grid cimport NOWHERE
from ..board.threats cimport gap
from ..engine.actions cimport ASK_CARD
from ..engine.flow cimport hero_place, top
from ..engine.mission cimport Card, Gear
from ..engine.state cimport CARD_WORDS, Hero, State
from ..enums cimport DIRECTOR, LYING, MAX_CARDS, MAX_HEROES, NOBODY, POWERS, POWER_PERKS
from ..rules.equipment cimport gear_of, range_of
from ..rules.equipment_actions cimport is_readied
from ..rules.perks cimport changes_left, power_uses_left
from .tables cimport (
    COPY_FIRED, COPY_HERO_0, COPY_READIED, COPY_USED, FLAGS, ITEM_ROWS, KIT_ROWS, PERK_FLAGS, CardRow, ItemRow, KitRow,
    put_offset,
)


cdef inline void _write_weapons(const World* w, const Hero* hero, HeroRow* out) noexcept nogil:
    cdef const Gear* gear
    if hero.weapon >= 0:
        gear = gear_of(w, hero.weapon)
        out.weapon, out.range = 1 + w.state.card[hero.weapon].kind, clipped(range_of(w, hero.weapon))
        out.traits, out.more_traits = gear.traits & (bit(FLAGS) - 1), gear.traits >> FLAGS
        out.knockdown_on, out.kill_on = gear.odds.knockdown, gear.odds.kill
        put_large(&out.rounds, w.state.card[hero.weapon].rounds)
    if hero.offhand >= 0:
        out.offhand = 1 + w.state.card[hero.offhand].kind
        put_large(&out.offhand_rounds, w.state.card[hero.offhand].rounds)


cdef inline void _write_perks(const World* w, int index, HeroRow* out) noexcept nogil:
    cdef int group, power
    cdef uint64_t perks = POWER_PERKS
    for group in range(4):
        (&out.perks_0)[group] = w.state.hero[index].perks >> PERK_FLAGS * group & (bit(PERK_FLAGS) - 1)
    out.powers_on = w.state.hero[index].powers
    for power in range(POWERS):
        (&out.redline_uses)[power] = power_uses_left(w, index, pop(&perks))


cdef inline void _write_counters(const World* w, int focus, const Hero* hero, HeroRow* out) noexcept nogil:
    out.supported, out.turned, out.penalty, out.score = hero.supported, hero.turned, hero.penalty, hero.score
    put_large(&out.xp, hero.xp)
    out.role, out.prey = 1 + hero.role, hero.role >= 0 and w.mission.role[hero.role].prey
    out.hidden, out.marked, out.shield = hero.hidden, hero.marked, hero.shield != NOBODY
    if hero.charge_at != NOWHERE:
        out.charge = 1 + hero.charge_kind
        put_offset(w.board, focus, hero.charge_at, &out.charge_dx)


cdef inline void _write_loot(const World* w, const Hero* hero, HeroRow* out) noexcept nogil:
    cdef int find, cards = 0, xp = 0
    for find in range(w.mission.finds):
        cards += hero.loot[find]
        xp += hero.loot[find] * w.mission.find[find].value
    out.loot, out.loot_xp = clipped(cards), clipped(xp)


cdef inline void _write_hero(const World* w, int focus, int index, HeroRow* out) noexcept nogil:
    cdef const Hero* hero = &w.state.hero[index]
    out.status, out.number = hero.status, index
    if hero.at != NOWHERE:
        put_offset(w.board, focus, hero.at, &out.dx)
    out.ap, out.extra_ap, out.allowance = hero.ap, hero.extra_ap, hero.allowance
    out.stage, out.bitten, out.prone, out.grapplers = hero.stage, hero.bitten, hero.prone, count(hero.grapplers)
    out.acted, out.acting, out.chased = hero.acted, w.state.acting.hero == index, w.state.mover.target == index
    out.alert, out.melee_alert = 1 + hero.alert, hero.melee_alert * (hero.alert >= 0)
    out.owed_shots = clipped(w.state.owed_shots[index]) * (hero.alert >= 0)
    out.changes_left, out.gave, out.noisy = changes_left(w, index), hero.gave, hero.noisy
    _write_weapons(w, hero, out)
    if w.state.searched:
        _write_loot(w, hero, out)
    if (w.mission.mode | hero.supported | hero.turned | hero.penalty | hero.xp | hero.score | hero.hidden | hero.marked
            | (hero.charge_at - NOWHERE)):
        _write_counters(w, focus, hero, out)  # these are all zero in most co-op positions
    if hero.perks | hero.powers:
        _write_perks(w, index, out)


cdef void write_heroes(const World* w, const Viewpoint* view, HeroRow* rows) noexcept nogil:
    cdef World near = w[0]  # a copy, which the compiler need not read again after each byte written
    cdef int index
    for index in range(w.mission.heroes):
        _write_hero(&near, view.focus, index, rows + hero_place(w, view.seat, index))


cdef inline int _wear_of(const Card* card) noexcept nogil:
    return card.used << <int>COPY_USED | card.fired << <int>COPY_FIRED


cdef void write_options(const World* w, int seat, Entities* e) noexcept nogil:
    cdef const Card* card
    cdef int option
    for option in range(w.state.options):
        card = &w.state.card[w.state.option[option]]
        e.options[option].rounds = clipped(card.rounds)
        e.options[option].marks = (_wear_of(card) | is_readied(w, w.state.option[option]) << <int>COPY_READIED
                                   | 1 << (<int>COPY_HERO_0 + hero_place(w, seat, card.holder)))


cdef inline void _write_items(const World* w, int focus, int* cards, int lying, ItemRow* rows) noexcept nogil:
    """Each card's row is the number of those that are nearer, or as near and earlier."""
    cdef const Card* card
    cdef int index, other, place
    for index in range(lying):
        cards[index] |= gap(w, focus, w.state.card[cards[index]].at) << 8
    for index in range(lying):
        card, place = &w.state.card[cards[index] & 0xFF], 0
        for other in range(lying):
            place += cards[other] < cards[index]
        if place < ITEM_ROWS:
            rows[place].kind, rows[place].marks = 1 + card.kind, _wear_of(card)
            rows[place].rounds = clipped(card.rounds)
            put_offset(w.board, focus, card.at, &rows[place].dx)


cdef inline void _mark_readied(KitRow* kit, int card) noexcept nogil:
    if 0 <= card < KIT_ROWS:
        kit[card].marks |= 1 << <int>COPY_READIED


cdef void write_cards(const World* w, const Viewpoint* view, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    cdef const Card* card = <Card*>s.card
    cdef CardRow* own
    cdef KitRow* out = e.kit
    cdef int lying[MAX_CARDS]
    cdef int holders[MAX_HEROES]
    cdef int index, word, items = 0
    cdef int owner = top(w).hero if s.seat == view.seat and s.decision == ASK_CARD else view.seat
    cdef uint64_t rest
    for index in range(w.mission.heroes):
        holders[index] = 1 << (<int>COPY_HERO_0 + hero_place(w, view.seat, index))
    for index in range(s.cards):
        if card.holder < 0:
            lying[items] = index
            items += card.holder == LYING
        elif index < KIT_ROWS:
            out.marks = _wear_of(card) | holders[card.holder]
            out.rounds = clipped(card.rounds)
            out.kind = 1 + card.kind
        card += 1
        out += index < KIT_ROWS
    for index in range(w.mission.heroes):
        _mark_readied(e.kit, s.hero[index].weapon)
        _mark_readied(e.kit, s.hero[index].offhand)
    for word in range(CARD_WORDS if owner != DIRECTOR else 0):
        rest = s.hero[owner].cards[word]
        while rest:
            card = &s.card[64 * word + pop(&rest)]
            own = &e.cards[card.kind]
            own.copies, own.rounds = own.copies + 1, clipped(own.rounds + card.rounds)
    _write_items(w, view.focus, lying, items, e.items)
