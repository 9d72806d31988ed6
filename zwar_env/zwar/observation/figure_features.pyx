"""The features of the heroes and of the target slots."""

from libc.stdint cimport int16_t, uint32_t, uint64_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, count, has, pop
from zwar_env.core.features cimport share, squashed
from zwar_env.core.geometry.board cimport Board, floor_of
from zwar_env.core.grid cimport DX, DY, MAX_FLOORS, MAX_WIDTH, NOWHERE, SIDES, column, row
from ..board.figures cimport breed_of, in_play
from ..board.slot_squares cimport Spots, measure_spans, spread_out
from ..engine.actions cimport SLOTS
from ..engine.flow cimport hero_place
from ..engine.mission cimport Card, Gear
from ..engine.state cimport CHARGE_TARGET, FULL_AP, Hero, Infected, State, World
from ..enums cimport (
    AGENT_TARGET, AIMED, DEAD, EXPLOSIVE, FACES, IN_PLAY, MAX_BREEDS, MAX_FINDS, MAX_GEAR, MAX_GOALS, MAX_HEROES,
    MELEE_WEAPON, NOBODY, PERKS, POWERS, POWER_PERKS, POWER_USES, QUICK, STAGES, ZOMBIE,
)
from ..rules.equipment cimport gear_of
from ..rules.perks cimport changes_left, power_uses_left
from .layout cimport (
    HERO_KIT, HERO_WIDTH, H_ACTED, H_ACTING, H_ALERT_DX, H_ALERT_DY, H_ALLOWANCE, H_AP, H_BITTEN, H_CARDS_USED,
    H_CHANGES_LEFT, H_CHARGE_PLANTED, H_CHASED, H_DX, H_EXPLOSIVE, H_GAVE, H_GRAPPLERS, H_GUN, H_HIDDEN, H_IN_PLAY,
    H_KILL_CHANCE, H_LOOT, H_MARKED, H_MELEE_ALERT, H_MELEE_WEAPON, H_NOISY, H_NUMBER, H_OFFHAND, H_OFFHAND_ROUNDS,
    H_OWED_SHOTS, H_PENALTY, H_PERKS, H_POWERS_ON, H_PREY, H_PRONE, H_REDLINE_USES, H_ROUNDS, H_SCORE, H_SHIELD,
    H_STAGE, H_SUPPORTED, H_TURNED, H_WEAPON, H_XP, SLOT_WIDTH, S_AIMED_AT, S_CONTROLLER, S_DISTANCE, S_DX, S_DY,
    S_FACING_DX, S_FACING_DY, S_FLOORS_AWAY, S_HERO_DISTANCE, S_IN_QUESTION, S_KILLS_NEEDED, S_KIND, S_PRESENT,
    S_PROVOKED, S_STANCE, S_UNAWARE, Viewpoint, nearby, write_offset,
)


cdef void _write_weapons(const World* w, const Hero* hero, float* out) noexcept nogil:
    cdef const Card* card
    cdef const Gear* gear
    if hero.weapon >= 0:
        card, gear = &w.state.card[hero.weapon], gear_of(w, hero.weapon)
        out[<int>H_WEAPON] = share(1 + card.kind, MAX_GEAR)
        out[<int>H_GUN] = (gear.traits & (QUICK | AIMED)) != 0
        out[<int>H_MELEE_WEAPON] = (gear.traits & MELEE_WEAPON) != 0
        out[<int>H_EXPLOSIVE] = (gear.traits & EXPLOSIVE) != 0
        out[<int>H_KILL_CHANCE] = share(max(0, FACES + 1 - gear.odds.kill), FACES)
        out[<int>H_ROUNDS] = nearby(card.rounds)
    if hero.offhand >= 0:
        out[<int>H_OFFHAND] = share(1 + w.state.card[hero.offhand].kind, MAX_GEAR)
        out[<int>H_OFFHAND_ROUNDS] = squashed(w.state.card[hero.offhand].rounds)


cdef void _write_perks(const World* w, int index, float* out) noexcept nogil:
    cdef int power
    cdef uint64_t perks = POWER_PERKS
    out[<int>H_PERKS] = w.state.hero[index].perks / <float>bit(PERKS)  # 24 bits fit a float exactly
    out[<int>H_POWERS_ON] = share(w.state.hero[index].powers, 8)
    for power in range(POWERS):
        out[H_REDLINE_USES + power] = share(power_uses_left(w, index, pop(&perks)), POWER_USES)


cdef void _write_counters(const World* w, int index, float* out) noexcept nogil:
    cdef const Hero* hero = &w.state.hero[index]
    out[<int>H_SUPPORTED], out[<int>H_TURNED] = hero.supported, hero.turned
    out[<int>H_PENALTY], out[<int>H_XP] = share(hero.penalty, FACES), share(hero.xp, 256)
    out[<int>H_SCORE] = share(hero.score, MAX_GOALS)
    out[<int>H_PREY] = hero.role >= 0 and w.mission.role[hero.role].prey
    out[<int>H_HIDDEN], out[<int>H_MARKED] = share(hero.hidden, 8), share(hero.marked, 8)
    out[<int>H_SHIELD], out[<int>H_CHARGE_PLANTED] = hero.shield != NOBODY, hero.charge_at != NOWHERE


cdef inline void _write_hero(const World* w, int focus, int index, float* out) noexcept nogil:
    cdef const Hero* hero = &w.state.hero[index]
    cdef int find, loot = 0
    out[H_IN_PLAY + min(<int>hero.status, <int>DEAD) - <int>IN_PLAY] = 1
    out[<int>H_NUMBER] = share(index, MAX_HEROES - 1)
    if hero.at != NOWHERE:
        write_offset(w, focus, hero.at, out + <int>H_DX)
    out[<int>H_AP], out[<int>H_ALLOWANCE] = share(hero.ap, 8), share(hero.allowance, FULL_AP)
    out[<int>H_STAGE], out[<int>H_BITTEN] = share(hero.stage, STAGES + 1), hero.bitten
    out[<int>H_PRONE], out[<int>H_ACTED] = hero.prone, hero.acted
    out[<int>H_GRAPPLERS] = nearby(2 * count(hero.grapplers))
    if hero.alert >= 0:
        out[<int>H_ALERT_DX], out[<int>H_ALERT_DY] = DX[hero.alert], DY[hero.alert]
        out[<int>H_MELEE_ALERT], out[<int>H_OWED_SHOTS] = hero.melee_alert, nearby(w.state.owed_shots[index])
    _write_weapons(w, hero, out)
    out[<int>H_CHANGES_LEFT] = share(changes_left(w, index), 2)
    out[<int>H_GAVE], out[<int>H_NOISY] = hero.gave, hero.noisy
    if w.state.searched:
        for find in range(MAX_FINDS):
            loot += hero.loot[find]
        out[<int>H_LOOT] = share(loot, 16)
    if (w.mission.mode | hero.supported | hero.xp | hero.score | hero.hidden) or hero.charge_at != NOWHERE:
        _write_counters(w, index, out)  # these are all zero in most co-op positions
    if hero.perks:
        _write_perks(w, index, out)


cdef void write_heroes(const World* w, const Viewpoint* view, float* rows) noexcept nogil:
    cdef const State* s = w.state
    cdef const Card* card
    cdef float* out[MAX_HEROES]
    cdef float* cell
    cdef int index
    for index in range(w.mission.heroes):
        out[index] = rows + hero_place(w, view.seat, index) * HERO_WIDTH
        _write_hero(w, view.focus, index, out[index])
    if s.acting.hero != NOBODY:
        out[s.acting.hero][<int>H_ACTING] = 1
    if s.mover.target != NOBODY:
        out[s.mover.target][<int>H_CHASED] = 1
    for index in range(s.cards):
        card = &s.card[index]
        if card.holder >= 0:
            cell = out[card.holder] + HERO_KIT + card.kind
            cell[0] = min(<float>1, cell[0] + (64 + card.rounds) * (<float>1 / 256))
            if card.used:
                cell = out[card.holder] + <int>H_CARDS_USED
                cell[0] = min(<float>1, cell[0] + (1 << card.kind) * (<float>1 / (2 << MAX_GEAR)))


cdef extern from * nogil:
    """
    /* facing_dx, facing_dy, stance and kills_needed: standing, by the side faced, and then prone. */
    static const float POSES[8][4] = {
        {0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    """
    const float POSES[8][4]


cdef void _write_oddities(const World* w, int seat, int target, float* out) noexcept nogil:
    """All that sets a target apart from an ordinary zombie on a square of its own."""
    cdef const Infected* infected = &w.state.unit[target if target < AGENT_TARGET else 0]
    if target >= AGENT_TARGET:
        out[<int>S_KIND] = -1 if target < CHARGE_TARGET else -0.5
        out[<int>S_CONTROLLER] = 1 if (target & 1) == seat else -1
        return
    out[<int>S_KIND], out[<int>S_PROVOKED] = share(infected.breed, MAX_BREEDS), share(infected.provoked, 15)
    out[<int>S_KILLS_NEEDED] = share(breed_of(w, target).kill_points - infected.wounds - 1, 8)
    if infected.victim != NOBODY:
        out[<int>S_FACING_DX], out[<int>S_FACING_DY], out[<int>S_STANCE], out[<int>S_UNAWARE] = 0, 0, -1, 0
    elif infected.holder != NOBODY:
        out[<int>S_STANCE] = -0.5
    if infected.controller != NOBODY:
        out[<int>S_CONTROLLER] = 1 if infected.controller == seat else -1


cdef void _write_places(const World* w, int focus, float* rows) noexcept nogil:
    cdef const State* s = w.state
    cdef const Board* board = w.board
    cdef Spots spots
    cdef int16_t spans[SLOTS]
    cdef int16_t nearest[SLOTS]
    cdef int16_t x = column(focus), y = row(focus), floor = floor_of(board, focus), height = board.height
    cdef int slot, hero
    cdef float* out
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
        out = rows + slot * SLOT_WIDTH
        out[<int>S_PRESENT], out[<int>S_DX], out[<int>S_DY] = 1, nearby(spots.x[slot]), nearby(spots.y[slot])
        out[<int>S_DISTANCE], out[<int>S_HERO_DISTANCE] = nearby(spans[slot]), nearby(nearest[slot])
    for slot in range(s.slots if board.floors > 1 else 0):
        rows[slot * SLOT_WIDTH + S_FLOORS_AWAY] = spots.floor[slot] * (<float>1 / MAX_FLOORS)


cdef void _flag_slots(const State* s, uint32_t targets, int feature, float value, float* rows) noexcept nogil:
    cdef int slot
    for slot in range(s.slots if targets else 0):
        if has(targets, s.slot[slot]):
            rows[slot * SLOT_WIDTH + feature] = value


cdef void write_slots(const World* w, const Viewpoint* view, int in_question, float* rows) noexcept nogil:
    cdef const State* s = w.state
    cdef const Infected* infected
    cdef int slot, target
    cdef uint32_t unaware = 0 if s.acting.hero == NOBODY else ~s.acting.seen_by
    cdef bint tough = w.mission.breed[ZOMBIE].kill_points > 1
    cdef float* out
    _write_places(w, view.focus, rows)
    for slot in range(s.slots):
        target, out = s.slot[slot], rows + slot * SLOT_WIDTH
        if target < AGENT_TARGET:
            infected = &s.unit[target]
            memcpy(out + <int>S_FACING_DX, POSES[infected.facing + SIDES * infected.prone], sizeof(POSES[0]))
            out[<int>S_UNAWARE] = has(unaware, target) & ~infected.prone
            if not (tough | infected.breed | infected.provoked
                    | ~(infected.victim & infected.holder & infected.controller)):
                continue
        _write_oddities(w, view.seat, target, out)
    if s.acting.aim_target != NOBODY:
        _flag_slots(s, bit(s.acting.aim_target), S_AIMED_AT,
                    0.5 if s.acting.aim_card == s.hero[s.acting.hero].offhand else 1, rows)
    _flag_slots(s, s.acting.owed_tests, S_IN_QUESTION, -1, rows)
    _flag_slots(s, s.yet_to_move, S_IN_QUESTION, -0.5, rows)
    _flag_slots(s, 0 if in_question == NOBODY else bit(in_question), S_IN_QUESTION, 1, rows)
