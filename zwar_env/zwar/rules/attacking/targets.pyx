"""What a hero may attack."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport GROUND
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport NOWHERE, VIEW_AREA, span
from ...board.figures cimport has_perk, in_play, in_reach, rival_of, target_exists, target_square
from ...board.line_of_sight cimport infected_in_line, open_line, sees
from ...engine.actions cimport (
    AIM, A_OFFHAND, A_SQUARE, EXECUTE, FIRE, MELEE, QUICK_ATTACKS, QUICK_SHOTS, SLOT_VERBS, THROW, VOLLEY,
)
from ...engine.flow cimport allow
from ...engine.mission cimport Card
from ...engine.state cimport ANY_INFECTED, CHARGE_TARGET, Hero, Infected, State, World
from ...enums cimport (
    AGENT_TARGET, AGENT_Z, AIMED, EXPLOSIVE, FULL_AUTO, KERB_STOMP, MELEE_WEAPON, NOBODY, QUICK, SMILE, THROWN,
)
from ..equipment cimport range_of, traits_of
from ..infected_move.grappling cimport unlike_grapplers
from .explosives cimport endangers_hero

cdef enum:
    SMILE_RANGE = 6


cdef uint32_t _grapplers_beside(World* w, int hero, bint by_blow) noexcept nogil:
    """Infected on other heroes, who can be attacked only from the next square."""
    cdef State* s = w.state
    cdef int other, square = s.hero[hero].at
    cdef uint32_t found = 0
    for other in range(w.mission.heroes):
        if s.hero[other].grapplers and in_play(w, other) and span(square, s.hero[other].at) == 1:
            if in_reach(w, square, s.hero[other].at) if by_blow else open_line(w, square, s.hero[other].at):
                found |= unlike_grapplers(w, other)
    return found


cdef uint32_t in_range(World* w, int hero, int reach) noexcept nogil:
    """Targets in the hero's sight and within `reach` squares."""
    cdef State* s = w.state
    cdef int target, square = s.hero[hero].at
    cdef uint64_t rest, found
    if s.hero[hero].grapplers:
        return unlike_grapplers(w, hero)
    rest = infected_in_line(w, square)
    found = _grapplers_beside(w, hero, False) if s.present != s.on_board else 0
    if w.mission.mode == AGENT_Z:
        rest |= bit(AGENT_TARGET + 1 - hero) | bit(CHARGE_TARGET) | bit(CHARGE_TARGET + 1)
    while rest:
        target = pop(&rest)
        if (target_exists(w, target) and span(square, target_square(w, target)) <= reach
                and sees(w, hero, target_square(w, target))):
            found |= bit(target)
    return found


cdef uint32_t in_melee(World* w, int hero) noexcept nogil:
    cdef State* s = w.state
    cdef int unit, rival = rival_of(w, hero), square = s.hero[hero].at
    cdef uint64_t rest, found
    if s.hero[hero].grapplers:
        return unlike_grapplers(w, hero)
    rest = infected_in_line(w, square)
    found = _grapplers_beside(w, hero, True) if s.present != s.on_board else 0
    while rest:
        unit = pop(&rest)
        if in_reach(w, square, s.unit[unit].at):
            found |= bit(unit)
    if rival != NOBODY and in_reach(w, square, s.hero[rival].at):
        found |= bit(AGENT_TARGET + rival)
    for unit in range(CHARGE_TARGET, CHARGE_TARGET + 2 * (w.mission.mode == AGENT_Z)):
        if target_exists(w, unit) and in_reach(w, square, target_square(w, unit)):
            found |= bit(unit)
    return found


cdef uint32_t _only_executed(const World* w, int hero) noexcept nogil:
    """The hero's own meat shield, and a rival's grapplers: a roll at those is a roll at the rival."""
    cdef int shield = w.state.hero[hero].shield, rival = rival_of(w, hero)
    return (0 if shield == NOBODY else bit(shield)) | (0 if rival == NOBODY else w.state.hero[rival].grapplers)


cdef uint32_t _helpless(const World* w, int hero, uint64_t targets, int reach) noexcept nogil:
    """Those of the targets, within `reach`, that can be executed."""
    cdef int unit, shield = w.state.hero[hero].shield
    cdef const Infected* infected
    cdef uint32_t found = 0
    targets &= ANY_INFECTED if shield == NOBODY else bit(shield)  # a holder executes only the shield
    while targets:
        unit = pop(&targets)
        infected = &w.state.unit[unit]
        if ((infected.prone or infected.victim != NOBODY or infected.holder == hero)
                and span(w.state.hero[hero].at, infected.at) <= reach):
            found |= bit(unit)
    return found


cdef bint executes_by_hand(const World* w, int hero) noexcept nogil:
    """Whether an execution within reach needs no round."""
    return traits_of(w, w.state.hero[hero].weapon) & MELEE_WEAPON or has_perk(w, hero, KERB_STOMP)


cdef bint fires_volleys(const World* w, int hero) noexcept nogil:
    cdef const Hero* shooter = &w.state.hero[hero]
    return shooter.offhand >= 0 or (
        traits_of(w, shooter.weapon) & FULL_AUTO and w.state.card[shooter.weapon].rounds >= 3)


cdef bint has_other_gun(const World* w, int hero) noexcept nogil:
    """Whether it matters which of two readied pistols fires."""
    cdef const Hero* shooter = &w.state.hero[hero]
    cdef const Card* card = w.state.card
    return shooter.offhand >= 0 and (card[shooter.offhand].kind != card[shooter.weapon].kind
                                     or card[shooter.offhand].rounds != card[shooter.weapon].rounds)


cdef uint32_t _shots(World* w, int hero, int card, int verbs, uint32_t* targets) noexcept nogil:
    """Add one gun's targets for each of the verbs, and return them all."""
    cdef int traits = traits_of(w, card), other = w.state.hero[hero].offhand
    cdef uint32_t seen, rolled
    if not traits & (QUICK | AIMED):
        return 0
    seen = in_range(w, hero, range_of(w, card))
    if not seen:
        return 0
    rolled = seen & ~_only_executed(w, hero)
    if has(verbs, FIRE) and traits & QUICK:
        targets[<int>FIRE] = rolled
    if has(verbs, AIM) and traits & AIMED:
        targets[<int>AIM] = rolled
    if has(verbs, VOLLEY) and fires_volleys(w, hero):
        targets[<int>VOLLEY] = rolled
        if other >= 0 and range_of(w, other) < range_of(w, card):
            targets[<int>VOLLEY] &= in_range(w, hero, range_of(w, other))
    if has(verbs, EXECUTE) and not traits & THROWN:
        targets[<int>EXECUTE] = _helpless(w, hero, seen, SMILE_RANGE if has_perk(w, hero, SMILE) else 1)
    return targets[<int>FIRE] | targets[<int>AIM] | targets[<int>VOLLEY] | targets[<int>EXECUTE]


cdef int _verbs_in_stance(const World* w, int hero) noexcept nogil:
    if w.state.hero[hero].grapplers:
        return QUICK_SHOTS | (1 << MELEE)
    if w.state.hero[hero].prone:
        return QUICK_SHOTS | (1 << AIM) | (1 << THROW)
    return QUICK_ATTACKS | (1 << AIM) | (1 << EXECUTE)


cdef bint _other_gun_can(World* w, int hero, int verbs) noexcept nogil:
    cdef uint32_t targets[<int>SLOT_VERBS]
    if not has_other_gun(w, hero):
        return False
    memset(targets, 0, sizeof(targets))
    return _shots(w, hero, w.state.hero[hero].offhand, verbs & ~(1 << VOLLEY), targets) != 0


cdef bint _throws(World* w, int hero, bint offer) noexcept nogil:
    """Whether the hero can throw their active weapon; with `offer`, allow every square that it reaches."""
    cdef int card = w.state.hero[hero].weapon, start = w.state.hero[hero].at
    cdef int index, square
    cdef bint found = False
    if not traits_of(w, card) & EXPLOSIVE:
        return False
    for index in range(VIEW_AREA):
        square = square_in_view(w.board, start, index)
        if (square != NOWHERE and w.board.flags[square] & GROUND and span(start, square) <= range_of(w, card)
                and open_line(w, start, square) and not endangers_hero(w, hero, square)):
            if not offer:
                return True
            found = True
            allow(w, A_SQUARE + index)
    return found


cdef bint _find_attacks(World* w, int hero, int verbs, uint32_t* targets) noexcept nogil:
    """Fill zeroed `targets` by verb, and say whether the hero has any attack, a throw included."""
    cdef const Hero* attacker = &w.state.hero[hero]
    cdef uint32_t near, found
    verbs &= _verbs_in_stance(w, hero)
    if w.state.offhand:
        return _shots(w, hero, attacker.offhand, verbs & ~(1 << VOLLEY), targets) != 0
    found = _shots(w, hero, attacker.weapon, verbs, targets)
    near = in_melee(w, hero) if has(verbs, MELEE) or has(verbs, EXECUTE) else 0
    if near and has(verbs, MELEE):
        targets[<int>MELEE] = near & ~_only_executed(w, hero)
    if near and has(verbs, EXECUTE) and executes_by_hand(w, hero):
        targets[<int>EXECUTE] |= _helpless(w, hero, near, 1)
    return (found | targets[<int>MELEE] | targets[<int>EXECUTE]) != 0 or _other_gun_can(w, hero, verbs) or (
        has(verbs, THROW) and _throws(w, hero, False))


cdef bint can_attack(World* w, int hero, int verbs) noexcept nogil:
    cdef uint32_t targets[<int>SLOT_VERBS]
    memset(targets, 0, sizeof(targets))
    return _find_attacks(w, hero, verbs, targets)


cdef bint offer_attacks(World* w, int hero, int verbs) noexcept nogil:
    """Allow the hero's attacks with these verbs, and say whether there are any."""
    if not verbs or not _find_attacks(w, hero, verbs, w.state.targets):
        return False
    verbs &= _verbs_in_stance(w, hero)
    if not w.state.offhand:
        if _other_gun_can(w, hero, verbs):
            allow(w, A_OFFHAND)
        if has(verbs, THROW):
            _throws(w, hero, True)
    return True
