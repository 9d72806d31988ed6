"""The scripted bots. Their humans make for the car or hold the house, and their zombies hunt the nearest."""

from libc.stdint cimport uint64_t, uint8_t

from zwar_env.core.bits cimport contains, count, has, lowest, pop
from zwar_env.core.grid cimport NOWHERE, OFFSET, SIDES
from zwar_env.core.rng cimport next_below
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport END, FIRST_BOT, LEGAL_WORDS, SQUARES, allowed_in, blocks_apart, head_of, is_allowed
from ..engine.ground cimport zombies_round
from ..engine.mission cimport (
    BATTER, DARKNESS, DREAD, FRENZY, HANDS, HORDE, LURCH, MAX_CARDS, MAX_HUMANS, MAX_ZOMBIES, PARTS, UNREACHABLE,
    Mission, Odds, mission_of, place_of, route, routes_to,
)
from ..engine.state cimport (
    A_ATTACK, A_BITE, A_BOARD, A_CARD, A_DISCARD, A_HEAL, A_ITEM, A_MOVE, A_PART, A_REROLL, A_SACRIFICE, A_SEARCH,
    A_START, D_HUMAN, D_ITEM, D_PART, D_PLACE, D_REROLL, D_TARGET, D_ZOMBIE, NOBODY, Human, State, actor, humans_on,
    state_of,
)
from ..observation.focus cimport focus_of, square_from
from ..observation.goals cimport Scent, can_search, human_goal, route_to_prey, take_scent
from ..rules.items cimport items_for, odds_of
from ..rules.placing cimport route_from_part
from ..rules.steps cimport step_cost
from ..rules.victory cimport humans_aboard, unsearched
from .fortify cimport fortify
from .routes cimport routes_to_prey

cdef enum:
    BARRICADE_BOT = FIRST_BOT + 1
    FEW_WAYS = 4  # into a house that is easier held than searched
    TOO_FAR = 8  # AP from the car, at which a human lets the others leave


cdef int best_step(const Table* t, bint zombie, int square, const uint8_t* routes, uint64_t* stream) noexcept nogil:
    """The step that wastes least on the routes, which may be NULL. END if none gains, unless a step must be made."""
    cdef const State* s = state_of(t)
    cdef uint64_t sides = allowed_in(t, A_MOVE, SIDES)
    cdef int side, gained, score, best = 0, first = next_below(stream, SIDES)
    while sides:
        side = pop(&sides)
        gained = 0 if routes == NULL else routes[place_of(t, square)] - routes[place_of(t, square + OFFSET[side])]
        score = 4 * (gained - step_cost(t, zombie, square, side)) - contains(s.horde, square + OFFSET[side])
        if not zombie:
            if contains(s.horde, square + OFFSET[side]) and s.foothold == NOWHERE:
                continue
            score -= zombies_round(t, square + OFFSET[side]) + (humans_on(t, square + OFFSET[side]) != 0)
        # By score, and then clockwise from the random side. It is packed, since a branch here is a coin toss.
        score = (score + SQUARES) << 4 | ((first - side - 1) & 3) << 2 | side
        best = max(best, score * ((gained > 0) | (s.foothold != NOWHERE)))
    return A_MOVE + (best & 3) if best else END


cdef int best_item(const Table* t, int action, double* worth) noexcept nogil:
    """The likeliest to succeed; or the least likely, to part with."""
    cdef uint64_t rest = items_for(t, action)
    cdef int item, best = HANDS
    cdef double score
    cdef const Odds* odds
    worth[0] = -2
    while rest:
        item = pop(&rest)
        odds = odds_of(t, item)
        score = -odds.success if action == A_DISCARD else odds.success + odds.push / 8
        if score > worth[0]:
            best, worth[0] = item, score
    return best


cdef int weakest(const Table* t, uint64_t humans) noexcept nogil:
    cdef int number, best = lowest(humans)
    while humans:
        number = pop(&humans)
        if state_of(t).human[number].lives < state_of(t).human[best].lives:
            best = number
    return best


cdef bint holds_house(const Table* t, int style) noexcept nogil:
    """Whether the plan is the house: by the bot's style, for its few ways in, or because the car is out of reach."""
    cdef const Mission* m = mission_of(t)
    cdef int number
    if not m.outer or (m.everyone_searches and unsearched(t)) or (state_of(t).breached and m.car_doors):
        return False
    if style == BARRICADE_BOT or count(m.outer) <= FEW_WAYS or not m.car_doors:
        return True
    for number in range(m.humans):
        if can_search(t, number):
            return False
    return unsearched(t) != 0


cdef int human_action(const Table* t, int style, uint64_t* stream) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Human* human = actor(t)
    cdef uint64_t patients = allowed_in(t, A_HEAL, MAX_HUMANS), targets = allowed_in(t, A_ATTACK, MAX_ZOMBIES)
    cdef bint holding = holds_house(t, style)
    cdef int zombie, far, step, attack = END, nearest = SQUARES, goal = NOWHERE if holding else human_goal(t, s.active)
    cdef double worth = 0
    cdef const uint8_t* routes = NULL
    if is_allowed(t, A_START):
        return A_START
    if is_allowed(t, A_BOARD) and not holding:
        return A_BOARD
    if is_allowed(t, A_DISCARD):
        return A_DISCARD
    if patients and s.human[weakest(t, patients)].lives <= 2:
        return A_HEAL + weakest(t, patients)
    if is_allowed(t, A_SEARCH) and goal == human.at:
        return A_SEARCH
    if (is_allowed(t, A_SACRIFICE) and humans_aboard(t) and not holding
            and (not human.lives or route(t, False, human.at, goal) > TOO_FAR)):
        return A_SACRIFICE
    while targets:
        zombie = pop(&targets)
        far = blocks_apart(human.at, s.zombie[zombie].at)
        if far < nearest:
            attack, nearest = A_ATTACK + zombie, far
    if attack != END:
        best_item(t, attack, &worth)
    if worth > 0.3 and nearest <= 2 and not (holding and human.job):  # an attack would lose the work
        return attack
    step = fortify(t, allowed_in(t, A_MOVE, SIDES)) if holding else END
    if step == END:
        if goal != NOWHERE:
            routes = routes_to(t, False, goal)
        step = best_step(t, False, human.at, routes, stream)
    return attack if step == END else step


cdef int best_square(const Table* t, uint64_t* stream) noexcept nogil:
    """A place near the humans, a target among zombies, or a square away from them for the wounded."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest
    cdef Scent scent
    cdef int word, action, square, score, best = 0, focus = focus_of(t)
    take_scent(t, &scent)
    for word in range(LEGAL_WORDS):
        rest = s.head.legal[word]
        while rest:
            action = 64 * word + pop(&rest)
            square = square_from(focus, action)
            if s.head.decision == D_PLACE:
                score = -route_to_prey(t, &scent, square)
            else:
                score = zombies_round(t, square) + contains(s.horde, square)
                score = score if s.head.decision == D_TARGET else -score
            # By score, then by lot, then the lowest id; packed as in `best_step`.
            best = max(best, (8 * (score + SQUARES) + next_below(stream, 8)) << 10 | (1023 - action))
    return 1023 - (best & 1023)


cdef int nearest_part(const Table* t) noexcept nogil:
    cdef uint64_t rest = allowed_in(t, A_PART, PARTS)
    cdef int part, best = lowest(rest)
    while rest:
        part = pop(&rest)
        if route_from_part(t, part) < route_from_part(t, best):
            best = part
    return A_PART + best


cdef int zombie_action(const Table* t, uint64_t* stream) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t cards = allowed_in(t, A_CARD, MAX_CARDS), bitten = allowed_in(t, A_BITE, MAX_HUMANS)
    cdef int card, effect, far = UNREACHABLE
    cdef uint8_t spare[SQUARES]
    cdef const uint8_t* routes = NULL
    if bitten and not cards:
        return A_BITE + weakest(t, bitten)
    if s.active != NOBODY:
        routes = routes_to_prey(t, s.zombie[s.active].at, spare)
        far = routes[place_of(t, s.zombie[s.active].at)]
    cdef int wanted = 1 << HORDE | 1 << BATTER | ((far >= 4) & (far <= 5)) << LURCH
    wanted |= (bitten != 0) * (1 << FRENZY | 1 << DARKNESS | 1 << DREAD)
    while cards:
        card = pop(&cards)
        effect = mission_of(t).card[card].effect
        if has(wanted, effect):
            return A_CARD + card
    if bitten:
        return A_BITE + weakest(t, bitten)
    return END if s.active == NOBODY else best_step(t, True, s.zombie[s.active].at, routes, stream)


cdef int scripted(const Table* t, int style, uint64_t* stream) noexcept nogil:
    cdef int decision = head_of(t).decision
    cdef double worth
    if decision == D_ZOMBIE:
        return zombie_action(t, stream)
    if decision == D_HUMAN:
        return human_action(t, style, stream)
    if decision == D_PART:
        return nearest_part(t)
    if decision == D_ITEM:
        return A_ITEM + best_item(t, state_of(t).pending, &worth)
    return A_REROLL if decision == D_REROLL else best_square(t, stream)
