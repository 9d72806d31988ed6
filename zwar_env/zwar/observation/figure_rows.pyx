"""The rows of the heroes, their cards and the target slots."""

from libc.stdint cimport int16_t, uint64_t

from zwar_env.core.bits cimport bit, count, has, pop
from zwar_env.core.features cimport clipped, put_large
from zwar_env.core.geometry.board cimport Board, floor_of
from zwar_env.core.grid cimport MAX_WIDTH, NOWHERE, column, row
from ..board.figures cimport in_play
from ..board.slot_squares cimport Spots, measure_spans, spread_out
from ..board.threats cimport gap
from ..engine.actions cimport ASK_CARD, A_TARGET, EXECUTE, SLOTS
from ..engine.flow cimport allowed_in, hero_place, top
from ..engine.mission cimport Card, Gear
from ..engine.state cimport CHARGE_TARGET, Hero, Infected, Shot, State
from ..enums cimport AGENT_TARGET, LYING, MAX_BREEDS, NOBODY, POWERS, POWER_PERKS, ZOMBIE
from ..rules.attacking.shots cimport plan_shot
from ..rules.equipment cimport gear_of, range_of
from ..rules.perks cimport changes_left, power_uses_left
from .odds cimport kill_percent
from .tables cimport (
    BOND_OWN, BOND_RIVALS, COPY_FIRED, COPY_HERO_0, COPY_READIED, COPY_USED, FLAGS, ITEM_ROWS, KIT_ROWS, MARK_AIMED_AT,
    MARK_AIMED_AT_OFFHAND, MARK_IN_QUESTION, MARK_OWED_TEST, MARK_QUEUED, MARK_YET_TO_MOVE, PERK_FLAGS, POSE_FACING_N,
    POSE_GRAPPLING_0, POSE_HELD_N, POSE_PRONE, ItemRow, KitRow, put_offset,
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


cdef void _write_perks(const World* w, int index, HeroRow* out) noexcept nogil:
    cdef int group, power
    cdef uint64_t perks = POWER_PERKS
    for group in range(4):
        (&out.perks_0)[group] = w.state.hero[index].perks >> PERK_FLAGS * group & (bit(PERK_FLAGS) - 1)
    out.powers_on = w.state.hero[index].powers
    for power in range(POWERS):
        (&out.redline_uses)[power] = power_uses_left(w, index, pop(&perks))


cdef void _write_counters(const World* w, int focus, const Hero* hero, HeroRow* out) noexcept nogil:
    out.supported, out.turned, out.penalty, out.score = hero.supported, hero.turned, hero.penalty, hero.score
    put_large(&out.xp, hero.xp)
    out.role, out.prey = 1 + hero.role, hero.role >= 0 and w.mission.role[hero.role].prey
    out.hidden, out.marked, out.shield = hero.hidden, hero.marked, hero.shield != NOBODY
    if hero.charge_at != NOWHERE:
        out.charge = 1 + hero.charge_kind
        put_offset(w.board, focus, hero.charge_at, &out.charge_dx)


cdef void _write_loot(const World* w, const Hero* hero, HeroRow* out) noexcept nogil:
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
    out.owed_shots = w.state.owed_shots[index] * (hero.alert >= 0)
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
    cdef int index
    for index in range(w.mission.heroes):
        _write_hero(w, view.focus, index, rows + hero_place(w, view.seat, index))


cdef inline int _marks_of(const World* w, int place, int index) noexcept nogil:
    cdef const Card* card = &w.state.card[index]
    cdef const Hero* holder = &w.state.hero[card.holder]
    return (((holder.weapon == index) | (holder.offhand == index)) << <int>COPY_READIED | card.used << <int>COPY_USED
            | card.fired << <int>COPY_FIRED | 1 << (<int>COPY_HERO_0 + place))


cdef void write_options(const World* w, int seat, Entities* e) noexcept nogil:
    cdef int option, card
    for option in range(w.state.options):
        card = w.state.option[option]
        e.options[option].marks = _marks_of(w, hero_place(w, seat, w.state.card[card].holder), card)
        e.options[option].rounds = clipped(w.state.card[card].rounds)


cdef void _add_item(const World* w, int focus, const Card* card, int* distances, ItemRow* rows) noexcept nogil:
    """Keep the rows sorted, and of equals the earlier card first."""
    cdef int place = ITEM_ROWS, distance = gap(w, focus, card.at)
    while place and (not rows[place - 1].kind or distances[place - 1] > distance):
        place -= 1
        if rows[place].kind and place < ITEM_ROWS - 1:
            rows[place + 1], distances[place + 1] = rows[place], distances[place]
    if place < ITEM_ROWS:
        rows[place].kind, rows[place].rounds, distances[place] = 1 + card.kind, clipped(card.rounds), distance
        rows[place].marks = card.used << <int>COPY_USED | card.fired << <int>COPY_FIRED
        put_offset(w.board, focus, card.at, &rows[place].dx)


cdef void write_cards(const World* w, const Viewpoint* view, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    cdef const Card* card
    cdef KitRow* out = e.kit
    cdef int distances[<int>ITEM_ROWS]
    cdef int index, owner = top(w).hero if s.seat == view.seat and s.decision == ASK_CARD else view.seat
    for index in range(s.cards):
        card = &s.card[index]
        if card.holder == LYING:
            _add_item(w, view.focus, card, distances, e.items)
        elif card.holder >= 0 and out < e.kit + KIT_ROWS:
            out.kind, out.rounds = 1 + card.kind, clipped(card.rounds)
            out.marks = _marks_of(w, hero_place(w, view.seat, card.holder), index)
            out += 1
        if card.holder == owner:
            e.cards[card.kind].copies += 1
            e.cards[card.kind].rounds = clipped(e.cards[card.kind].rounds + card.rounds)


cdef void _write_oddities(const World* w, int seat, int target, SlotRow* out) noexcept nogil:
    """All that sets a target apart from an ordinary zombie on a square of its own."""
    cdef const Infected* infected = &w.state.unit[target if target < AGENT_TARGET else 0]
    if target >= AGENT_TARGET:
        out.figure = MAX_BREEDS + (1 if target < CHARGE_TARGET else 2)
        out.bonds = bit(BOND_OWN if (target & 1) == seat else BOND_RIVALS)
        return
    out.kills_needed, out.bonds = w.mission.breed[infected.breed].kill_points - infected.wounds - 1, infected.provoked
    if infected.victim != NOBODY:
        out.pose, out.marks = <int>POSE_GRAPPLING_0 + hero_place(w, seat, infected.victim), 0
    elif infected.holder != NOBODY:
        out.pose = <int>POSE_HELD_N + infected.facing
    if infected.controller != NOBODY:
        out.bonds |= bit(BOND_OWN if infected.controller == seat else BOND_RIVALS)


cdef inline void _write_places(const World* w, int focus, SlotRow* rows) noexcept nogil:
    cdef const State* s = w.state
    cdef const Board* board = w.board
    cdef Spots spots
    cdef int16_t spans[SLOTS]
    cdef int16_t nearest[SLOTS]
    cdef int16_t x = column(focus), y = row(focus), floor = floor_of(board, focus), height = board.height
    cdef int slot, hero
    cdef SlotRow* out
    spread_out(board, s.slot_square, &spots)
    for slot in range(SLOTS):
        nearest[slot] = MAX_WIDTH
    for hero in range(w.mission.heroes):
        if in_play(w, hero):
            measure_spans(board, &spots, s.hero[hero].at, spans)
            for slot in range(SLOTS):
                nearest[slot] = spans[slot] if spans[slot] < nearest[slot] else nearest[slot]
    measure_spans(board, &spots, focus, spans)
    for slot in range(SLOTS):
        spans[slot] = spans[slot] if spans[slot] < <int16_t>MAX_WIDTH else <int16_t>MAX_WIDTH
        spots.floor[slot] -= floor
        spots.x[slot] -= x
        spots.y[slot] -= y + spots.floor[slot] * height
    for slot in range(s.slots):
        out = rows + slot
        out.dx, out.dy, out.floors_away = spots.x[slot], spots.y[slot], spots.floor[slot]
        out.distance, out.hero_distance = spans[slot], nearest[slot]


cdef void _mark_slots(const World* w, Question question, SlotRow* rows) noexcept nogil:
    cdef const State* s = w.state
    cdef int slot, target, aim = MARK_AIMED_AT
    if s.acting.aim_target != NOBODY and s.acting.aim_card == s.hero[s.acting.hero].offhand:
        aim = MARK_AIMED_AT_OFFHAND
    for slot in range(s.slots):
        target = s.slot[slot]
        rows[slot].marks |= (
            (target == s.acting.aim_target) << aim | has(s.acting.owed_tests, target) << <int>MARK_OWED_TEST
            | has(s.yet_to_move, target) << <int>MARK_YET_TO_MOVE | (target == question.target) << <int>MARK_IN_QUESTION
            | has(question.queued, target) << <int>MARK_QUEUED)
        if has(s.yet_to_move, target):
            rows[slot].order = clipped(s.order[target])


cdef void write_slots(const World* w, const Viewpoint* view, Question question, SlotRow* rows) noexcept nogil:
    cdef const State* s = w.state
    cdef const Infected* infected
    cdef int slot, target
    cdef uint64_t unaware = 0 if s.acting.hero == NOBODY else ~s.acting.seen_by
    cdef bint tough = w.mission.breed[ZOMBIE].kill_points > 1
    cdef SlotRow* out
    _write_places(w, view.focus, rows)
    for slot in range(s.slots):
        target, out = s.slot[slot], rows + slot
        if target < AGENT_TARGET:
            infected = &s.unit[target]
            out.figure, out.marks = 1 + infected.breed, has(unaware, target) & ~infected.prone
            out.pose = <int>POSE_PRONE if infected.prone else <int>POSE_FACING_N + infected.facing
            if not (tough | infected.breed | infected.provoked
                    | ~(infected.victim & infected.holder & infected.controller)):
                continue
        _write_oddities(w, view.seat, target, out)
    if s.acting.owed_tests | s.yet_to_move | question.queued or s.acting.aim_target & question.target != NOBODY:
        _mark_slots(w, question, rows)


cdef void write_odds(const World* w, SlotRow* rows) noexcept nogil:
    """Of the attacks that the seat to act is offered."""
    cdef const State* s = w.state
    cdef int verb, slot
    cdef uint64_t rest
    cdef Shot shot
    for verb in range(<int>EXECUTE):
        rest = allowed_in(s, A_TARGET + verb * SLOTS, SLOTS) if s.targets[verb] else 0
        while rest:
            slot = pop(&rest)
            shot = plan_shot(w, s.seat, verb, s.slot[slot])
            (&rows[slot].fire)[verb] = kill_percent(&shot)
