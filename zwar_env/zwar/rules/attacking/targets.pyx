"""What a hero may attack."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport GROUND, floor_row
from zwar_env.core.grid cimport STRIDE, VIEW, VIEW_AREA, VIEW_RADIUS, column, span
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
        found |= (((infected.prone != 0) | (infected.victim != NOBODY) | (infected.holder == hero))
                  & (span(w.state.hero[hero].at, infected.at) <= reach)) << unit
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


cdef void _shots(World* w, int hero, int card, int verbs, uint32_t* targets) noexcept nogil:
    """Set one gun's targets for each of the verbs."""
    cdef int traits = traits_of(w, card), other = w.state.hero[hero].offhand
    cdef uint32_t seen, rolled
    seen = in_range(w, hero, range_of(w, card)) if traits & (QUICK | AIMED) else 0
    if not seen:
        return
    rolled = seen & ~_only_executed(w, hero)
    targets[<int>FIRE] = rolled * (has(verbs, FIRE) & (traits & QUICK != 0))
    targets[<int>AIM] = rolled * (has(verbs, AIM) & (traits & AIMED != 0))
    if has(verbs, VOLLEY) and fires_volleys(w, hero):
        targets[<int>VOLLEY] = rolled
        if other >= 0 and range_of(w, other) < range_of(w, card):
            targets[<int>VOLLEY] &= in_range(w, hero, range_of(w, other))
    if has(verbs, EXECUTE) and not traits & THROWN:
        targets[<int>EXECUTE] = _helpless(w, hero, seen, SMILE_RANGE if has_perk(w, hero, SMILE) else 1)


cdef void _blows(World* w, int hero, int verbs, uint32_t* targets) noexcept nogil:
    """Add the targets of melee, and of executions by hand."""
    cdef uint32_t near = in_melee(w, hero) if has(verbs, MELEE) or has(verbs, EXECUTE) else 0
    if near and has(verbs, MELEE):
        targets[<int>MELEE] = near & ~_only_executed(w, hero)
    if near and has(verbs, EXECUTE) and executes_by_hand(w, hero):
        targets[<int>EXECUTE] |= _helpless(w, hero, near, 1)


cdef inline int _verbs_with(const uint32_t* targets) noexcept nogil:
    cdef int verb, found = 0
    for verb in range(<int>SLOT_VERBS):
        found |= (targets[verb] != 0) << verb
    return found


cdef int _verbs_in_stance(const World* w, int hero) noexcept nogil:
    if w.state.hero[hero].grapplers:
        return QUICK_SHOTS | (1 << MELEE)
    if w.state.hero[hero].prone:
        return QUICK_SHOTS | (1 << AIM) | (1 << THROW)
    return QUICK_ATTACKS | (1 << AIM) | (1 << EXECUTE)


cdef int _verbs_of_other_gun(World* w, int hero, int verbs) noexcept nogil:
    """Those with which the second pistol has a target, where it matters which fires."""
    cdef uint32_t targets[<int>SLOT_VERBS]
    if not has_other_gun(w, hero):
        return 0
    memset(targets, 0, sizeof(targets))
    _shots(w, hero, w.state.hero[hero].offhand, verbs & ~(1 << VOLLEY), targets)
    return _verbs_with(targets)


cdef bint _throws(World* w, int hero, bint offer) noexcept nogil:
    """Whether the hero can throw their explosive; with `offer`, allow every square of the view that it reaches."""
    cdef int start = w.state.hero[hero].at, x = column(start), y = floor_row(w.board, start)
    cdef int dx, dy, square, reach = min(range_of(w, w.state.hero[hero].weapon), <int>VIEW_RADIUS)
    cdef bint found = False
    for dy in range(max(-reach, -y), min(reach + 1, w.board.height - y)):
        for dx in range(max(-reach, -x), min(reach + 1, w.board.width - x)):
            square = start + dy * STRIDE + dx
            if open_line(w, start, square) and w.board.flags[square] & GROUND and not endangers_hero(w, hero, square):
                if not offer:
                    return True
                found = True
                allow(w, A_SQUARE + VIEW_AREA // 2 + dy * VIEW + dx)
    return found


cdef inline int _find_attacks(World* w, int hero, int verbs, uint32_t* targets, bint offer) noexcept nogil:
    """Fill zeroed `targets` by verb, and return the verbs of every attack, a throw or the other gun's included."""
    cdef State* s = w.state
    cdef const Hero* attacker = &s.hero[hero]
    cdef int found = 0, others
    verbs &= _verbs_in_stance(w, hero)
    if s.offhand:
        _shots(w, hero, attacker.offhand, verbs & ~(1 << VOLLEY), targets)
        return _verbs_with(targets)
    # Most of the time there is nobody to attack: none in line, no grappler and no rival.
    if w.mission.mode == AGENT_Z or infected_in_line(w, attacker.at) | s.present ^ s.on_board:
        _shots(w, hero, attacker.weapon, verbs, targets)
        _blows(w, hero, verbs, targets)
        others = _verbs_of_other_gun(w, hero, verbs)
        if offer and others:
            allow(w, A_OFFHAND)
        found = _verbs_with(targets) | others
    if traits_of(w, attacker.weapon) & EXPLOSIVE and has(verbs, THROW):
        found |= _throws(w, hero, offer) << THROW
    return found


cdef bint can_attack(World* w, int hero, int verbs) noexcept nogil:
    cdef uint32_t targets[<int>SLOT_VERBS]
    memset(targets, 0, sizeof(targets))
    return _find_attacks(w, hero, verbs, targets, False) != 0


cdef int offer_attacks(World* w, int hero, int verbs) noexcept nogil:
    """Allow the hero's attacks with these verbs, and return the verbs that have one."""
    return _find_attacks(w, hero, verbs, w.state.targets, True) if verbs else 0
