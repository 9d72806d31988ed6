"""The features of the heroes and of the target slots."""

from ..core.bits cimport bit, count, has
from ..core.grid cimport DX, DY, NOWHERE
from .equipment cimport gear_of
from .figures cimport breed_of, target_square
from .flow cimport hero_place
from .layout cimport (
    HERO_KIT, HERO_WIDTH, H_ACTED, H_ACTING, H_ALERT_DX, H_ALERT_DY, H_ALLOWANCE, H_AP, H_BITTEN,
    H_CARDS_USED, H_CHANGES_LEFT, H_CHARGE_PLANTED, H_CHASED, H_DX, H_EXPLOSIVE, H_GAVE, H_GRAPPLERS, H_GUN,
    H_HIDDEN, H_IN_PLAY, H_KILL_CHANCE, H_LOOT, H_MARKED, H_MELEE_ALERT, H_MELEE_WEAPON, H_NOISY, H_NUMBER,
    H_OFFHAND, H_OFFHAND_ROUNDS, H_OWED_SHOTS, H_PENALTY, H_PERKS, H_POWERS_ON, H_PREY, H_PRONE,
    H_REDLINE_USES, H_ROUNDS, H_SCORE, H_SHIELD, H_STAGE, H_SUPPORTED, H_TURNED, H_WEAPON, H_XP, SLOT_WIDTH,
    S_AIMED_AT, S_CONTROLLER, S_DISTANCE, S_DX, S_FACING_DX, S_FACING_DY, S_HERO_DISTANCE, S_IN_QUESTION,
    S_KILLS_NEEDED, S_KIND, S_PRESENT, S_PROVOKED, S_STANCE, S_UNAWARE, Viewpoint, share, squashed,
    write_offset,
)
from .mission cimport (
    AIMED, EXPLOSIVE, FACES, MAX_BREEDS, MAX_FINDS, MAX_GEAR, MAX_GOALS, MAX_HEROES, MELEE, NOBODY, PERKS,
    QUICK, STAGES, Card, Gear,
)
from .perks cimport changes_left, power_uses_left
from .state cimport (
    AGENT_TARGET, CHARGE_TARGET, DEAD, FULL_AP, IN_PLAY, PERKS_A_CLASS, PERK_CLASSES, POWER_USES, Hero,
    Infected, State, World,
)
from .threats cimport gap, gap_to_heroes


cdef void _write_weapons(const World* w, const Hero* hero, float* out) noexcept nogil:
    cdef const Card* card
    cdef const Gear* gear
    if hero.weapon >= 0:
        card, gear = &w.state.card[hero.weapon], gear_of(w, hero.weapon)
        out[<int>H_WEAPON] = share(1 + card.kind, MAX_GEAR)
        out[<int>H_GUN] = (gear.traits & (QUICK | AIMED)) != 0
        out[<int>H_MELEE_WEAPON] = (gear.traits & MELEE) != 0
        out[<int>H_EXPLOSIVE] = (gear.traits & EXPLOSIVE) != 0
        out[<int>H_KILL_CHANCE] = share(max(0, FACES + 1 - gear.odds.kill), FACES)
        out[<int>H_ROUNDS] = squashed(card.rounds)
    if hero.offhand >= 0:
        out[<int>H_OFFHAND] = share(1 + w.state.card[hero.offhand].kind, MAX_GEAR)
        out[<int>H_OFFHAND_ROUNDS] = squashed(w.state.card[hero.offhand].rounds)


cdef void _write_perks(const World* w, int index, float* out) noexcept nogil:
    cdef int power
    out[<int>H_PERKS] = w.state.hero[index].perks / <float>bit(PERKS)  # 24 bits fit a float exactly
    out[<int>H_POWERS_ON] = share(w.state.hero[index].powers, 8)
    for power in range(PERK_CLASSES):
        out[H_REDLINE_USES + power] = share(power_uses_left(w, index, power * PERKS_A_CLASS), POWER_USES)


cdef void _write_hero(const World* w, const Viewpoint* view, int index, float* out) noexcept nogil:
    cdef const State* s = w.state
    cdef const Hero* hero = &s.hero[index]
    cdef int find, loot = 0
    out[H_IN_PLAY + min(<int>hero.status, <int>DEAD) - <int>IN_PLAY] = 1
    out[<int>H_NUMBER] = share(index, MAX_HEROES - 1)
    if hero.at != NOWHERE:
        write_offset(w, view.focus, hero.at, out + <int>H_DX)
    out[<int>H_AP], out[<int>H_ALLOWANCE] = share(hero.ap, 8), share(hero.allowance, FULL_AP)
    out[<int>H_STAGE], out[<int>H_BITTEN] = share(hero.stage, STAGES + 1), hero.bitten
    out[<int>H_PRONE], out[<int>H_ACTED], out[<int>H_ACTING] = hero.prone, hero.acted, s.acting.hero == index
    out[<int>H_CHASED] = s.mover.target == index
    if hero.grapplers:
        out[<int>H_GRAPPLERS] = squashed(2 * count(hero.grapplers))
    if hero.alert >= 0:
        out[<int>H_ALERT_DX], out[<int>H_ALERT_DY] = DX[hero.alert], DY[hero.alert]
        out[<int>H_MELEE_ALERT], out[<int>H_OWED_SHOTS] = hero.melee_alert, squashed(s.owed_shots[index])
    _write_weapons(w, hero, out)
    out[<int>H_CHANGES_LEFT] = share(changes_left(w, index), 2)
    out[<int>H_GAVE], out[<int>H_SUPPORTED], out[<int>H_TURNED] = hero.gave, hero.supported, hero.turned
    out[<int>H_NOISY], out[<int>H_PENALTY] = hero.noisy, share(hero.penalty, FACES)
    for find in range(MAX_FINDS):
        loot += hero.loot[find]
    out[<int>H_LOOT], out[<int>H_XP] = share(loot, 16), share(hero.xp, 256)
    out[<int>H_SCORE] = share(hero.score, MAX_GOALS)
    out[<int>H_PREY] = hero.role >= 0 and w.mission.role[hero.role].prey
    out[<int>H_HIDDEN], out[<int>H_MARKED] = share(hero.hidden, 8), share(hero.marked, 8)
    out[<int>H_SHIELD], out[<int>H_CHARGE_PLANTED] = hero.shield != NOBODY, hero.charge_at != NOWHERE
    if hero.perks:
        _write_perks(w, index, out)


cdef void write_heroes(const World* w, const Viewpoint* view, float* rows) noexcept nogil:
    cdef const Card* card
    cdef float* out
    cdef int index
    for index in range(w.mission.heroes):
        _write_hero(w, view, index, rows + hero_place(w, view.seat, index) * HERO_WIDTH)
    for index in range(w.state.cards):
        card = &w.state.card[index]
        if card.holder >= 0:
            out = rows + hero_place(w, view.seat, card.holder) * HERO_WIDTH
            out[HERO_KIT + card.kind] = min(
                <float>1, out[HERO_KIT + card.kind] + share(64 + card.rounds, 256))
            if card.used:
                out[<int>H_CARDS_USED] = min(
                    <float>1, out[<int>H_CARDS_USED] + bit(card.kind) / <float>bit(MAX_GEAR + 1))


cdef void _write_infected(const World* w, const Viewpoint* view, int unit, float* out) noexcept nogil:
    cdef const State* s = w.state
    cdef const Infected* infected = &s.unit[unit]
    out[<int>S_KIND] = share(infected.breed, MAX_BREEDS)
    if infected.victim != NOBODY:
        out[<int>S_STANCE] = -1
    elif infected.prone:
        out[<int>S_STANCE] = 1
    else:
        out[<int>S_STANCE] = -0.5 if infected.holder != NOBODY else 0
        out[<int>S_FACING_DX], out[<int>S_FACING_DY] = DX[infected.facing], DY[infected.facing]
        out[<int>S_UNAWARE] = s.acting.hero != NOBODY and not has(s.acting.seen_by, unit)
    out[<int>S_KILLS_NEEDED] = share(breed_of(w, unit).kill_points - infected.wounds - 1, 8)
    if infected.controller != NOBODY:
        out[<int>S_CONTROLLER] = 1 if infected.controller == view.seat else -1
    out[<int>S_PROVOKED] = share(infected.provoked, 15)
    if has(s.yet_to_move, unit):
        out[<int>S_IN_QUESTION] = -0.5
    elif has(s.acting.owed_tests, unit):
        out[<int>S_IN_QUESTION] = -1


cdef void write_slots(const World* w, const Viewpoint* view, int in_question, float* rows) noexcept nogil:
    cdef const State* s = w.state
    cdef int slot, target, square
    cdef float* out
    for slot in range(s.slots):
        target, out = s.slot[slot], rows + slot * SLOT_WIDTH
        square = target_square(w, target)
        out[<int>S_PRESENT] = 1
        write_offset(w, view.focus, square, out + <int>S_DX)
        out[<int>S_DISTANCE] = squashed(gap(w, view.focus, square))
        out[<int>S_HERO_DISTANCE] = squashed(gap_to_heroes(w, square))
        out[<int>S_AIMED_AT] = s.acting.aim_target == target
        if target < AGENT_TARGET:
            _write_infected(w, view, target, out)
        else:
            out[<int>S_KIND] = -1 if target < CHARGE_TARGET else -0.5
            out[<int>S_CONTROLLER] = 1 if (target & 1) == view.seat else -1
        if target == in_question:
            out[<int>S_IN_QUESTION] = 1
