"""The scripted Agent: a scripted hero with a rival to outgun or outrun, and a hand of director cards."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t

from zwar_env.core.bits cimport contains, has, lowest, pop
from zwar_env.core.geometry.board cimport neighbour, ways_from
from zwar_env.core.geometry.paths cimport FAR
from zwar_env.core.grid cimport COMPASS, NOWHERE, OFFSET, SIDES
from ...board.figures cimport rival_of
from ...board.goal_routes cimport nearer_steps, route_to_goal, stocked, way_to
from ...board.line_of_sight cimport open_line, sees
from ...board.threats cimport Surroundings, survey
from ...engine.actions cimport (
    ASK_ACTION, ASK_INITIATIVE, ASK_PERK, ASK_REACTION, ASK_REROLL, ASK_ROLE, ASK_SPRINT, A_ALERT, A_CLOSE, A_FIRST,
    A_LEAVE, A_MOVE, A_OPTION, A_PASS, A_PERK, A_SECOND, A_SPRINT, A_STOP, A_TASK, A_WAIT, A_WITHDRAW, QUICK_ATTACKS,
    SPRINT_SQUARES, TURBO_SQUARES,
)
from ...engine.flow cimport allowed_in, top, within
from ...engine.loop cimport progress_action
from ...engine.mission cimport Mission
from ...engine.state cimport Hero, State, World
from ...enums cimport (
    AGENT_TARGET, BLESSED, BY_ESCAPE, BY_OBJECTIVES, DODGY, F_SHOT, GREASED, KIP_UP, LYING, NOBODY, QUICK, REDLINE,
    SKINNY, TASK_GOAL, TURBO,
)
from ...rules.equipment cimport traits_of
from ...rules.infected_move.senses cimport facing_towards
from ...rules.missions.goals cimport goal_here, open_goals
from ...rules.missions.victory cimport is_dead, prey_of
from ...rules.perks cimport power_uses_left
from ..director.director cimport director_action
from ..director.schemes cimport Scheme
from ..hero.choosing cimport cure_to_use
from ..hero.fighting cimport best_attack
from ..hero.hero cimport best_action, hero_action, hero_style
from ..hero.travelling cimport Heading, best_step, heading_along
from ..scoring cimport Choice, Style, consider
from .duelling cimport best_gun, duel_choice, firing_position, in_sights, reaction
from .gadgets cimport gadget_choice
from .tactics cimport Tactics, is_gun, shots_wanted, spare_ap

cdef enum:
    PREYS_PERKS = 1 << REDLINE | 1 << TURBO | 1 << KIP_UP
    PREYS_SPARE_PERKS = 1 << GREASED | 1 << DODGY | 1 << BLESSED | 1 << SKINNY


cdef int _perk(const World* w, const Tactics* tactics, int hero) noexcept nogil:
    cdef bint prey = prey_of(w) == hero
    cdef uint32_t first = <uint32_t>PREYS_PERKS if prey else tactics.perks
    cdef uint64_t rest = first | (<uint32_t>PREYS_SPARE_PERKS if prey else tactics.spare_perks)
    cdef Choice best = Choice(A_PASS, 0)
    cdef int perk
    while rest:
        perk = pop(&rest)
        consider(w, &best, A_PERK + perk, 1 + has(first, perk))
    return best.action


cdef int _role(const World* w, const Tactics* tactics) noexcept nogil:
    """The side of a chase that suits the style, or else the start nearer to a goal or an item."""
    cdef const Mission* m = w.mission
    cdef Choice best = Choice(A_OPTION, -FAR - 1)
    cdef int role, index, distance
    for role in range(2):
        distance = FAR
        for index in range(m.goals):
            distance = min(distance, <int>stocked(m, index)[m.role[role].at])
        for index in range(m.cards):
            if m.card[index].holder == LYING:
                distance = min(distance, <int>way_to(w, m.card[index].at)[m.role[role].at])
        consider(w, &best, A_OPTION + role, m.role[role].prey == tactics.flees if m.victory == BY_ESCAPE else -distance)
    return best.action


cdef int _initiative(World* w, const Tactics* tactics, int hero) noexcept nogil:
    """First to shoot, flee, claim or lie in wait. Otherwise second, to see where the rival ends."""
    cdef const Hero* agent = w.state.hero
    if (w.mission.goals or open_line(w, agent[0].at, agent[1].at)
            or firing_position(w, tactics, hero, 1 - hero) != NOWHERE
            or (w.state.turn <= tactics.patient_turns
                and way_to(w, agent[1 - hero].at)[agent[hero].at] <= tactics.watch)):
        return A_FIRST
    return A_SECOND


cdef int _gun_to_fetch(const World* w, const Tactics* tactics, int hero, int rival_distance) noexcept nogil:
    """The square of a gun that is worth the walk, or NOWHERE."""
    cdef const State* s = w.state
    cdef int card, distance, best = NOWHERE, least = tactics.greed + 1
    card = best_gun(w, hero, 1)
    if card < 0 or not is_gun(w, card):
        least, rival_distance = 4 if prey_of(w) == hero else 40, FAR
    for card in range(s.cards):
        if s.card[card].holder == LYING and traits_of(w, card) & QUICK and is_gun(w, card):
            distance = way_to(w, s.card[card].at)[s.hero[hero].at]
            if 0 < distance < least and distance < rival_distance:
                best, least = s.card[card].at, distance
    return best


cdef int _objective(const World* w, int hero, int rival) noexcept nogil:
    """The nearest open goal, with those that the rival would reach first counting as further; or -1."""
    cdef uint64_t rest = open_goals(w)
    cdef int goal, cost, best = -1, least = FAR
    cdef const uint16_t* route
    while rest:
        goal = pop(&rest)
        route = route_to_goal(w, goal, hero)
        cost = route[w.state.hero[hero].at]
        if rival != NOBODY and route[w.state.hero[rival].at] < cost:
            cost += 6
        if cost < least:
            best, least = goal, cost
    return best


cdef const uint16_t* _route(const World* w, const Tactics* tactics, int hero) noexcept nogil:
    """To a gun, a goal or the rival; to the Agent's own square if there is none of these."""
    cdef const Hero* agent = w.state.hero
    cdef int rival = rival_of(w, hero), square = agent[hero].at
    cdef int distance = FAR if rival == NOBODY else way_to(w, agent[rival].at)[square]
    cdef int gun = _gun_to_fetch(w, tactics, hero, distance), goal = -1
    # A kill wins outright only for the Agent who leads.
    cdef int pursuit = tactics.pursuit * (2 if agent[hero].score > agent[1 - hero].score else 1)
    if prey_of(w) == hero or w.mission.victory == BY_OBJECTIVES:
        goal = _objective(w, hero, rival)
    if gun != NOWHERE and (goal < 0 or way_to(w, gun)[square] == 1 and not w.mission.goals_at[square]):
        return way_to(w, gun)
    if goal >= 0 and (prey_of(w) == hero or distance > pursuit or not is_gun(w, best_gun(w, hero, 1))
                      or goal_here(w, hero, TASK_GOAL) >= 0):
        return route_to_goal(w, goal, hero)
    return way_to(w, square if rival == NOBODY else agent[rival].at)


cdef int _open_run(const World* w, const uint16_t* route, int square) noexcept nogil:
    """The steps along a route before a closed door or its end, up to a Turbo sprint's."""
    cdef int further, steps = 0
    cdef uint64_t ways
    while steps < TURBO_SQUARES:
        ways = nearer_steps(w, route, square, &further) & ways_from(w.board, square, w.state.closed)
        if not ways:
            break
        square, steps = neighbour(w.board, square, lowest(ways)), steps + 1
    return steps


cdef int _watch(const World* w, int hero, int rival) noexcept nogil:
    """The id of an alert that covers the square where the rival would first come into sight."""
    cdef const uint16_t* route = way_to(w, w.state.hero[rival].at)
    cdef int further, onward, start = w.state.hero[hero].at, square = start
    while nearer_steps(w, route, square, &further):
        onward = neighbour(w.board, square, lowest(nearer_steps(w, route, square, &further)))
        if square != start and not open_line(w, start, onward):
            break
        square = onward
    return A_ALERT + facing_towards(w, start, square)


cdef bint _walks_into_fire(const World* w, int hero, int rival, int action) noexcept nogil:
    """Whether a step would show the Agent, who has too few shots left to answer, to the rival's gun."""
    cdef int square = w.state.hero[hero].at
    if within(action, A_WITHDRAW, COMPASS):
        action += A_MOVE - A_WITHDRAW
    return (rival != NOBODY and prey_of(w) == NOBODY and within(action, A_MOVE, COMPASS)
            and not in_sights(w, rival, square) and in_sights(w, rival, square + OFFSET[action - A_MOVE]))


cdef bint _task_ahead(const World* w) noexcept nogil:
    cdef uint64_t goals = open_goals(w)
    return goals != 0 and w.mission.goal[lowest(goals)].kind == TASK_GOAL


cdef int _hurry(
    const World* w, const Tactics* tactics, int hero, const Heading* heading, Choice plain
) noexcept nogil:
    """Redline, Turbo or a door shut on the hunter, where a race calls for them; or else the plain choice."""
    cdef const Hero* agent = &w.state.hero[hero]
    cdef bint prey = prey_of(w) == hero, chased = rival_of(w, hero) != NOBODY
    cdef Choice best = Choice(plain.action, 0)
    cdef int further
    cdef uint64_t behind = allowed_in(w.state, A_CLOSE, SIDES) & ~heading.nearer
    if prey and chased and behind and agent.ap == 1 and plain.score < 1000:
        behind &= nearer_steps(w, way_to(w, w.state.hero[1 - hero].at), agent.at, &further)
        if behind:
            return A_CLOSE + lowest(behind)
    if plain.action == A_SPRINT and _open_run(w, _route(w, tactics, hero), agent.at) == TURBO_SQUARES:
        consider(w, &best, A_PERK + TURBO, 1)
    if goal_here(w, hero, TASK_GOAL) >= 0:
        consider(w, &best, A_PERK + REDLINE, agent.ap < agent.allowance <= agent.ap + 2)
    elif plain.score < 1000 and (prey or is_dead(w, 1 - hero)):  # one use is kept for a task
        consider(w, &best, A_PERK + REDLINE, 2 * (power_uses_left(w, hero, REDLINE) > 1 or not _task_ahead(w)))
    return best.action


cdef int _approach(World* w, const Style* style, int hero, int square) noexcept nogil:
    """The next id on the way to a firing position, or A_WAIT if the way is blocked."""
    cdef const State* s = w.state
    cdef Heading heading = heading_along(w, way_to(w, square), hero, 4 * style.progress)
    cdef Surroundings around
    cdef Choice step
    survey(w, hero, &around)
    if not s.acting.sprinting and s.hero[hero].ap < min(heading.distance, 2) and spare_ap(w, hero):
        return A_PERK + REDLINE
    step = best_step(w, style, hero, &heading, &around, A_MOVE, False)
    if step.score <= 0 or not has(heading.nearer, step.action - A_MOVE):
        return A_WAIT
    return <int>A_SPRINT if heading.distance >= SPRINT_SQUARES and contains(s.legal, A_SPRINT) else step.action


cdef int _sprint(World* w, const Style* style, const Tactics* tactics, int hero) noexcept nogil:
    cdef const State* s = w.state
    cdef int square, rival = rival_of(w, hero), action = A_WAIT
    cdef bint may_stop = contains(s.legal, A_STOP), hunting = rival != NOBODY and prey_of(w) != hero
    cdef Heading heading
    cdef Surroundings around
    cdef Choice best = best_attack(w, style, hero, QUICK_ATTACKS)
    if contains(s.legal, A_LEAVE):
        return A_LEAVE
    if best.score > 0:
        return best.action
    if hunting and may_stop and in_sights(w, hero, s.hero[rival].at) and sees(w, hero, s.hero[rival].at):
        if s.hero[hero].ap + spare_ap(w, hero) >= shots_wanted(w, tactics) and prey_of(w) != rival:
            return A_STOP
    elif hunting:
        square = firing_position(w, tactics, hero, rival)
        action = <int>A_WAIT if square == NOWHERE else _approach(w, style, hero, square)
    if action != A_WAIT:
        return action
    heading = heading_along(w, _route(w, tactics, hero), hero, style.progress)
    survey(w, hero, &around)
    best = best_step(w, style, hero, &heading, &around, A_MOVE, s.acting.sprint_left == 1 and not s.hero[hero].ap)
    if best.action == A_WAIT or may_stop and (
            best.score <= 0 or tactics.caution and _walks_into_fire(w, hero, rival, best.action)):
        return progress_action(s)
    return best.action


cdef int _act(World* w, const Style* style, const Tactics* tactics, int hero) noexcept nogil:
    cdef const State* s = w.state
    cdef const Hero* agent = &s.hero[hero]
    cdef int square, rival = rival_of(w, hero), action = cure_to_use(w, style, hero)
    cdef Heading heading
    cdef Choice gadget, duel, plain
    cdef bint lies_in_wait, holds_back, hunting = rival != NOBODY and prey_of(w) != hero and not agent.grapplers
    if contains(s.legal, A_LEAVE):
        return A_LEAVE
    if contains(s.legal, A_TASK) and (prey_of(w) == hero or 2 * (agent.score + 1) > w.mission.goals):
        return A_TASK
    if action != A_WAIT:
        return action
    gadget = gadget_choice(w, style, tactics, hero)
    duel = Choice(A_WAIT, 0) if rival == NOBODY else duel_choice(w, tactics, hero, rival)
    if duel.action != A_WAIT and (hunting or s.acting.combined or is_gun(w, agent.weapon)):
        return gadget.action if gadget.score > duel.score else duel.action
    square = firing_position(w, tactics, hero, rival) if hunting else NOWHERE
    if square != NOWHERE:
        action = _approach(w, style, hero, square)
    if action != A_WAIT:
        return action
    heading = heading_along(w, _route(w, tactics, hero), hero, style.progress)
    plain = best_action(w, style, hero, &heading)
    if gadget.score > plain.score and gadget.action != A_WAIT:
        return gadget.action
    if hunting and plain.score < style.near / 2:
        lies_in_wait = (not s.hero[rival].acted and prey_of(w) != rival and traits_of(w, agent.weapon) & QUICK
                        and (agent.ap <= 2 or s.turn <= tactics.patient_turns)
                        and way_to(w, s.hero[rival].at)[agent.at] <= tactics.watch)
        holds_back = tactics.caution != 0 and _walks_into_fire(w, hero, rival, plain.action)
        if (lies_in_wait or holds_back) and allowed_in(s, A_ALERT, SIDES):
            return _watch(w, hero, rival)
        if holds_back:
            return progress_action(s)
    return _hurry(w, tactics, hero, &heading, plain)


cdef int agent_action(World* w, const Tactics* tactics, const Scheme* scheme) noexcept nogil:
    """The id to play for any decision of an Agent's, living or risen."""
    cdef const State* s = w.state
    cdef int hero = s.seat, decision = s.decision, action = director_action(w, scheme)
    cdef Style style = hero_style()[0]
    if action != A_WAIT:
        return action
    style.rival, style.round = tactics.wound, 2 * style.round  # rounds are kept for the rival
    if prey_of(w) == hero or is_dead(w, 1 - hero):  # only the clock and the infected are left to beat
        style.progress *= tactics.haste
        style.work *= tactics.haste
    elif prey_of(w) != NOBODY:
        style.work = 0  # the hunter's task would open the prey's way out
    if decision == ASK_ACTION:
        return _act(w, &style, tactics, hero)
    if decision == ASK_SPRINT:
        return _sprint(w, &style, tactics, hero)
    if decision == ASK_REACTION:
        return reaction(w, tactics, hero)
    if decision == ASK_INITIATIVE:
        return _initiative(w, tactics, hero)
    if decision == ASK_PERK:
        return _perk(w, tactics, hero)
    if decision == ASK_ROLE:
        return _role(w, tactics)
    if decision == ASK_REROLL and top(w).kind == F_SHOT and top(w).target == AGENT_TARGET + 1 - hero:
        return A_PERK + BLESSED
    return hero_action(w, &style)
