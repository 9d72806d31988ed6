"""The rows of the heroes and of the cards."""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, count, pop
from zwar_env.core.features cimport clipped, put_large
from zwar_env.core.grid cimport NOWHERE
from ..board.threats cimport gap
from ..engine.actions cimport ASK_CARD
from ..engine.flow cimport hero_place, top
from ..engine.mission cimport Card, Gear
from ..engine.state cimport CARD_WORDS, Hero, State
from ..enums cimport DIRECTOR, LYING, MAX_CARDS, MAX_FINDS, MAX_HEROES, NOBODY, POWERS, POWER_PERKS
from ..rules.equipment cimport ANY_OBJECT, gear_of, range_of
from ..rules.equipment_actions cimport is_readied
from ..rules.perks cimport changes_left, power_uses_left
from .row_runs cimport RUN, write_kit_run
from .tables cimport (
    COPY_FIRED, COPY_HERO_0, COPY_READIED, COPY_USED, FLAGS, ITEM_ROWS, KIT_ROWS, PERK_FLAGS, CardRow, ItemRow, KitRow,
    put_offset,
)

cdef enum:
    LOOT_WORDS = MAX_FINDS // 8


cdef inline void _write_weapons(const World* w, const Hero* hero, HeroRow* out) noexcept nogil:
    cdef const Gear* gear
    cdef int kind, rounds, reach, traits
    if hero.weapon >= 0:  # all is read first, since any byte written might otherwise have changed it
        gear, reach = gear_of(w, hero.weapon), range_of(w, hero.weapon)
        kind, rounds, traits = w.state.card[hero.weapon].kind, w.state.card[hero.weapon].rounds, gear.traits
        out.knockdown_on, out.kill_on = gear.odds.knockdown, gear.odds.kill
        out.weapon, out.range = 1 + kind, clipped(reach)
        out.traits, out.more_traits = traits & (bit(FLAGS) - 1), traits >> FLAGS
        put_large(&out.rounds, rounds)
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
    cdef uint64_t words[LOOT_WORDS]
    cdef uint64_t has_loot = 0
    cdef int find, word, cards = 0, xp = 0
    memcpy(words, hero.loot, sizeof(words))
    for word in range(<int>LOOT_WORDS):
        has_loot |= words[word]
    for find in range(w.mission.finds if has_loot else 0):
        cards += hero.loot[find]
        xp += hero.loot[find] * w.mission.find[find].value
    out.loot, out.loot_xp = clipped(cards), clipped(xp)


cdef inline void _write_hero(const World* w, int focus, int index, HeroRow* out) noexcept nogil:
    cdef const Hero* hero = &w.state.hero[index]
    cdef int on_alert = -(hero.alert >= 0)
    out.status, out.number, out.carries = hero.status, index, hero.holds & ANY_OBJECT != 0
    if hero.at != NOWHERE:
        put_offset(w.board, focus, hero.at, &out.dx)
    out.ap, out.extra_ap, out.allowance = hero.ap, hero.extra_ap, hero.allowance
    out.stage, out.bitten, out.prone, out.grapplers = hero.stage, hero.bitten, hero.prone, count(hero.grapplers)
    out.acted, out.acting, out.chased = hero.acted, w.state.acting.hero == index, w.state.mover.target == index
    out.alert, out.melee_alert = 1 + hero.alert, hero.melee_alert & on_alert
    out.owed_shots = clipped(w.state.owed_shots[index]) & on_alert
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
    cdef int index, heroes = w.mission.heroes, focus = view.focus, place = hero_place(w, view.seat, 0)
    for index in range(heroes):
        _write_hero(&near, focus, index, rows + place)
        place = place + 1 if place + 1 < heroes else 0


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


cdef inline void _mark_readied(KitRow* kit, unsigned int card) noexcept nogil:
    kit[card % KIT_ROWS].marks |= (card < KIT_ROWS) << <int>COPY_READIED


cdef void write_cards(const World* w, const Viewpoint* view, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    cdef const Card* card
    cdef CardRow* own
    cdef uint8_t holders[MAX_HEROES]
    cdef int index, word, items = 0, cards = s.cards
    cdef int owner = top(w).hero if s.seat == view.seat and s.decision == ASK_CARD else view.seat
    cdef int lying[MAX_CARDS]
    cdef uint64_t rest
    for index in range(MAX_HEROES):
        holders[index] = 1 << (<int>COPY_HERO_0 + hero_place(w, view.seat, index))
    for index in range((min(cards, <int>KIT_ROWS) + RUN - 1) // RUN):
        rest = write_kit_run(
            <const uint8_t*>&s.card[index * RUN], cards - index * RUN, LYING, holders, <uint8_t*>&e.kit[index * RUN])
        while rest:
            lying[items] = index * RUN + pop(&rest)
            items += 1
    for index in range(<int>KIT_ROWS, cards):
        lying[items] = index
        items += s.card[index].holder == LYING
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
