"""A scripted Agent's gunfight: where to shoot from, with what, and when to dodge."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.geometry.paths cimport BY_STEPS, Passage, Paths, flood
from zwar_env.core.geometry.sight cimport line_clear
from zwar_env.core.grid cimport COMPASS, NOWHERE, OFFSET, span
from ...board.figures cimport has_perk, is_free
from ...board.line_of_sight cimport open_line, sees
from ...board.target_slots cimport action_on
from ...engine.actions cimport (
    AIM, A_CARD, A_CRAWL, A_DIVE, A_MOVE, A_PAIR, A_PASS, A_PERK, A_TARGET, A_WAIT, A_WITHDRAW, EXECUTE, FIRE, SLOTS,
    SPRINT_SQUARES, THROW,
)
from ...engine.flow cimport allowed_in
from ...engine.mission cimport Gear
from ...engine.state cimport FULL_AP, Frame, Hero, Shot, State, World
from ...enums cimport (
    AGENT_TARGET, AIMED, DEAD_EYE, DOUBLE_TAP, FULL_AUTO, HIT_MAN, NOBODY, QUICK, REDLINE, SEMI_AUTO, THROWN, WEAPON,
)
from ...rules.attacking.alert cimport covers
from ...rules.attacking.attacks cimport declared_attack
from ...rules.attacking.explosives cimport in_blast
from ...rules.attacking.shots cimport bonus_of, kills_needed, plan_shot
from ...rules.equipment cimport NO_CARD, can_use, gear_of, range_of, traits_of
from ...rules.hero_move.ap_table cimport ap_cost
from ...rules.infected_move.grab_zones cimport grab_tests_for
from ...rules.missions.victory cimport prey_of
from ...rules.perks cimport changes_left, power_uses_left
from ..scoring cimport Choice, chance_of, consider
from .tactics cimport Tactics, is_gun, shots_wanted, spare_ap

cdef enum:
    LONGEST_APPROACH = 6  # squares


cdef float _wound_chance(const World* w, int hero, int card, int bonus) noexcept nogil:
    cdef const Gear* gear = gear_of(w, card)
    cdef bint taps = has_perk(w, hero, DOUBLE_TAP) and gear.rounds and w.state.card[card].rounds > 1
    return chance_of((gear.odds.knockdown if taps else gear.odds.kill) - bonus + w.state.hero[hero].penalty)


cdef float _aimed_wounds(const World* w, int hero, int card, int ap, int cost) noexcept nogil:
    """What `ap` would bring, beginning with an aimed shot that costs `cost`."""
    cdef const Gear* gear = gear_of(w, card)
    cdef int shots = 1 + ap - cost if gear.traits & SEMI_AUTO else ap // cost
    if ap < cost or not gear.traits & AIMED:
        return 0
    if gear.rounds or gear.traits & THROWN:
        shots = min(shots, max(1, <int>w.state.card[card].rounds))
    return shots * _wound_chance(w, hero, card, 2)


cdef float _firepower(const World* w, int hero, int card, int distance) noexcept nogil:
    """The wounds that a whole turn with a weapon would bring."""
    cdef const Gear* gear = gear_of(w, card)
    cdef int rounds = 1 if gear.traits & THROWN else w.state.card[card].rounds
    cdef float quick = 0
    if not gear.traits & (QUICK | AIMED) or distance > range_of(w, card):
        return 0
    if gear.traits & QUICK:
        quick = min(rounds, <int>FULL_AP) * _wound_chance(w, hero, card, 0)
    if gear.traits & FULL_AUTO:
        quick = max(quick, min(rounds, 3 * FULL_AP) * chance_of(gear.odds.kill))
    return max(quick, _aimed_wounds(w, hero, card, FULL_AP, 1 if power_uses_left(w, hero, DEAD_EYE) else 2))


cdef int best_gun(const World* w, int hero, int distance) noexcept nogil:
    """The card that would do the rival most harm at a distance, of those that can be readied now; or -1."""
    cdef const State* s = w.state
    cdef int card, best = s.hero[hero].weapon
    cdef float power, most = 0 if best < 0 else _firepower(w, hero, best, distance) * 1.1
    for card in range(s.cards if changes_left(w, hero) > 0 else 0):
        if s.card[card].holder == hero and traits_of(w, card) & WEAPON and can_use(w, hero, s.card[card].kind):
            power = _firepower(w, hero, card, distance)
            if power > most:
                best, most = card, power
    return best if most > 0 else -1


cdef bint in_sights(const World* w, int shooter, int square) noexcept nogil:
    """Whether an Agent with a gun in hand has a line to a square."""
    cdef const Hero* agent = &w.state.hero[shooter]
    return (is_gun(w, agent.weapon) and span(agent.at, square) <= range_of(w, agent.weapon)
            and open_line(w, agent.at, square))


cdef int _ready_for_duel(const World* w, int hero, int rival) noexcept nogil:
    """A free action that strengthens the shots to come, or A_WAIT."""
    cdef const State* s = w.state
    cdef const Hero* agent = &s.hero[hero]
    cdef int card = best_gun(w, hero, span(agent.at, s.hero[rival].at))
    cdef Choice best = Choice(A_WAIT, 0)
    if card < 0:
        return A_WAIT
    if card != agent.weapon and (agent.ap or s.acting.combined):
        consider(w, &best, A_CARD + s.card[card].kind, 4)
    # Any other action would forfeit the attack that is free after a step.
    if is_gun(w, card) and not (s.acting.combined and has(s.targets[<int>FIRE], AGENT_TARGET + rival)):
        consider(w, &best, A_PERK + REDLINE, 3 * (card == agent.weapon and prey_of(w) != hero))
        consider(w, &best, A_PAIR, 1)
    return best.action


cdef float _quick_wounds(const World* w, int hero, int verb, int target) noexcept nogil:
    cdef Shot shot = plan_shot(w, hero, verb, target)
    cdef float wounds = 0
    cdef int die
    for die in range(shot.dice):
        wounds += chance_of(-bonus_of(&shot, die) + (
            shot.odds[die].knockdown if has_perk(w, hero, DOUBLE_TAP) and shot.card[die] != NO_CARD
            else shot.odds[die].kill))
    return wounds


cdef int _step_to_cover(World* w, int hero, int rival, int block, int length) noexcept nogil:
    """The id in a block of directions that leaves the rival's line, or a blast, with no grab test; or A_WAIT."""
    cdef const State* s = w.state
    cdef const Frame* attack = declared_attack(w)
    cdef bint exposed, thrown = attack != NULL and attack.verb == THROW
    cdef uint64_t rest = allowed_in(s, block, COMPASS)
    cdef int direction, end, square = s.hero[hero].at
    while rest:
        direction = pop(&rest)
        end = square + length * OFFSET[direction]
        exposed = in_blast(w, attack.square, end) if thrown else open_line(w, s.hero[rival].at, end)
        if not exposed and not grab_tests_for(w, hero, square, square + OFFSET[direction]):
            return block + direction
    return A_WAIT


cdef Choice duel_choice(World* w, const Tactics* tactics, int hero, int rival) noexcept nogil:
    """The best attack on a rival in sight, in worth per AP; A_WAIT if there is none."""
    cdef const State* s = w.state
    cdef const Hero* agent = &s.hero[hero]
    cdef int verb, action, target = AGENT_TARGET + rival
    cdef Choice best = Choice(A_WAIT, 0)
    # A watcher fires before an aimed shot, and any hit spoils it.
    cdef float wounds, aiming = 0.5 if covers(w, rival, agent.at, NOBODY) else tactics.aiming
    if agent.grapplers or not sees(w, hero, s.hero[rival].at):
        return best
    action = _ready_for_duel(w, hero, rival)
    if action != A_WAIT:
        return Choice(action, 1000)
    for verb in range(<int>EXECUTE):
        if not has(s.targets[verb], target):
            continue
        if verb == AIM:
            wounds = aiming * _aimed_wounds(
                w, hero, agent.weapon, agent.ap, ap_cost(w, hero, A_TARGET + AIM * SLOTS)) / agent.ap
        else:
            wounds = _quick_wounds(w, hero, verb, target) * (1 + 10 * s.acting.combined)
        consider(w, &best, action_on(s, verb, target), tactics.wound * wounds)
    if agent.ap >= 2 and has(s.targets[<int>AIM], target):
        consider(w, &best, A_PERK + DEAD_EYE, tactics.wound * aiming * _aimed_wounds(
            w, hero, agent.weapon, agent.ap, 1) / agent.ap)
    if kills_needed(w, target) == 1 and has(s.targets[<int>AIM], target):
        consider(w, &best, A_PERK + HIT_MAN, 10 * tactics.wound)
    if agent.ap == 1 and not s.acting.combined and has(s.targets[<int>FIRE], target):
        consider(w, &best, _step_to_cover(w, hero, rival, A_WITHDRAW, 1), best.score + 1)
    return best


cdef inline float _shots_after(const World* w, int ap, int squares) noexcept nogil:
    """Three squares of a sprint cost 2 AP, and a last single step brings a shot with it. Further is always worse."""
    cdef int steps = max(0, squares - w.state.acting.sprint_left)
    return ap - steps + steps // SPRINT_SQUARES + (steps % SPRINT_SQUARES != 0) - 0.01 * squares


cdef int firing_position(World* w, const Tactics* tactics, int hero, int rival) noexcept nogil:
    """The square within this turn's reach from which the most shots could be fired, or NOWHERE."""
    cdef const State* s = w.state
    cdef Paths* paths = w.paths
    cdef const Hero* agent = &s.hero[hero]
    cdef int index, square, reached, approach = 0, best = NOWHERE, target = s.hero[rival].at
    cdef int card = best_gun(w, hero, span(agent.at, target) - 3), ap = agent.ap + spare_ap(w, hero)
    cdef float shots, most = shots_wanted(w, tactics) - 0.5
    if card < 0 or not is_gun(w, card) or agent.prone:
        return NOWHERE
    while approach < LONGEST_APPROACH and _shots_after(w, ap, approach + 1) > most:
        approach += 1
    if not approach or not w.board.staircases and span(agent.at, target) - approach > range_of(w, card):
        return NOWHERE
    paths.queue[0] = agent.at
    reached = flood(w.board, Passage(BY_STEPS, approach, s.closed, s.active), paths.spare, paths.queue, 1)
    for index in range(1, reached):
        square = paths.queue[index]
        shots = _shots_after(w, ap, paths.spare[square])
        if shots <= most:
            break
        if (is_free(w, square) and span(square, target) <= range_of(w, card)
                and line_clear(w.board, square, target, s.closed, s.standing)):
            shots -= 2 * tactics.caution * covers(w, rival, square, NOBODY)
            if shots > most:
                best, most = square, shots
    return best


cdef int reaction(World* w, const Tactics* tactics, int hero) noexcept nogil:
    """A reaction costs the turn, so it is kept for an attack that it foils and that might kill."""
    cdef const State* s = w.state
    cdef int action, rival = 1 - hero
    if s.hero[hero].stage + 1 + s.hero[rival].ap < tactics.dodge:
        return A_PASS
    action = _step_to_cover(w, hero, rival, A_CRAWL if s.hero[hero].prone else A_MOVE, 1)
    if action == A_WAIT:
        action = _step_to_cover(w, hero, rival, A_DIVE, 2)
    return <int>A_PASS if action == A_WAIT else action
