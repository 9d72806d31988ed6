"""The features that a seat sees, round the figure or the sheet in question; and how well it stands."""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, contains, count, has, pop
from zwar_env.core.features cimport share
from zwar_env.core.grid cimport NOWHERE, OFFSET, SIDES, column, row
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport blocks_apart, stage_of, tabled
from ..engine.ground cimport gate_at, swarm, zombies_at_car, zombies_round
from ..engine.mission cimport (
    DARKNESS, DIRECTOR, DREAD, FRENZY, HANDS, MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_ZOMBIES, MECHANIC, PARTS,
    UNREACHABLE, Mission, mission_of, route,
)
from ..engine.state cimport (
    A_ATTACK, A_BARRICADE, A_BREACH, A_DISCARD, A_GIVE, A_HEAL, A_PART, A_THROW, D_PART, D_REROLL, D_ZOMBIE, HUMAN_AP,
    KILLED, LIVES, LIVING, MOST_ZOMBIE_AP, NOBODY, RISEN, Human, State, actor, among, cards_in_hand, humans_on,
    in_force, is_barricading, is_zombie_turn, state_of,
)
from ..rules.barricades cimport NO_WORK, mass_at, work_of
from ..rules.items cimport odds_of
from ..rules.placing cimport route_from_part
from ..rules.steps cimport step_cost
from ..rules.victory cimport house_is_breached, humans_aboard, unsearched
from .focus cimport focus_of
from .goals cimport gain, human_goal, nearest_way_in, prey_of


cdef void describe_game(const Table* t, int seat, GameRow* game) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    (&game.asks_human)[s.head.decision] = 1
    game.is_director, game.turn = seat == DIRECTOR, share(s.head.turn, stage_of(t).turn_limit)
    game.passing, game.carrying = s.foothold != NOWHERE, s.carried != NOBODY
    game.charging, game.switched, game.tried_car = s.charging, s.switched, s.tried_car
    if s.pending:
        game.for_attack, game.for_heal = among(s.pending, A_ATTACK, MAX_ZOMBIES), among(s.pending, A_HEAL, MAX_HUMANS)
        game.for_barricade, game.for_breach = among(s.pending, A_BARRICADE, SIDES), among(s.pending, A_BREACH, SIDES)
        game.for_give = among(s.pending, A_GIVE, MAX_HUMANS)
        game.for_throw, game.for_discard = s.pending == A_THROW, s.pending == A_DISCARD
        game.rolled = share(s.result + 1, 3) if s.head.decision == D_REROLL else 0
        game.radius = share(m.item[s.item].amount, 5) if s.pending == A_THROW and s.item != HANDS else 0
    game.unsearched, game.aboard = share(count(unsearched(t)), max(1, m.searches)), share(humans_aboard(t), m.humans)
    game.zombies_at_car = share(zombies_at_car(t), 8)
    game.open_ways, game.breached = tabled(count(m.outer & ~s.barred)), share(s.breached + house_is_breached(t), 2)
    game.markers = share(count(s.barred) + count(s.doubled), 15)
    game.zombies, game.zombie_limit = share(count(s.present), MAX_ZOMBIES), share(s.zombie_limit, MAX_ZOMBIES)
    game.to_place, game.hand_size = tabled(s.to_place), tabled(cards_in_hand(s))
    if s.played:
        game.card_played, game.frenzy = 1, share(in_force(t, FRENZY), 2)
        game.darkness, game.dread = share(in_force(t, DARKNESS), 2), share(in_force(t, DREAD), 2)


cdef void describe_ways(const Table* t, bint zombie, int square, Features* f) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef DirectionRow* way
    cdef int side, cost, gate, gained, other, goal = prey_of(t, square) if zombie else human_goal(t, s.active)
    cdef int way_in = NOWHERE if zombie else nearest_way_in(t, square)
    if way_in != NOWHERE:
        f.game.way_in_distance = tabled(route(t, False, square, way_in))
    if goal != NOWHERE:
        f.game.goal_distance, f.game.at_goal = tabled(route(t, zombie, square, goal)), goal == square
    for side in range(SIDES):
        way, other = &f.directions[side], square + OFFSET[side]
        cost, gate = step_cost(t, zombie, square, side), gate_at(t, square, side)
        if gate >= 0:
            way.outer = has(mission_of(t).outer, gate)
            way.barricades = share(1 + has(s.barred, gate) + has(s.doubled, gate), 3)
            way.erecting, way.removing = share(s.erecting[gate], 12), share(s.removing[gate], 5)
            way.mass = share(mass_at(t, other), 8)
        if not cost:
            continue
        way.cost, way.zombie, way.human = share(cost, 3), contains(s.horde, other), humans_on(t, other) != 0
        way.zombies_round = share(zombies_round(t, other), 4)
        if goal != NOWHERE:
            gained = gain(t, zombie, square, side, goal)
            way.gain, way.waste = (gained > 0) - (gained < 0), tabled(cost - gained)
        if way_in != NOWHERE:
            gained = gain(t, False, square, side, way_in)
            way.way_in_gain = (gained > 0) - (gained < 0)


cdef void describe_stuff(const Table* t, Features* f) noexcept nogil:
    cdef const Human* human = actor(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = human.kinds | bit(HANDS)
    cdef int item
    f.game.ap, f.game.swarm = share(human.ap, HUMAN_AP), share(swarm(t, human), 4)
    while rest:
        item = pop(&rest)
        f.items[item] = ItemRow(share(human.held[item] + 1, 4), odds_of(t, item).success,
                                tabled(m.item[item].range), item == m.character[state_of(t).active].preferred)


cdef void describe_job(const Table* t, int number, HumanRow* line) noexcept nogil:
    """1 to erect and 1/2 to remove, less 1/4 until worked on in this turn; negative for a helper, as is the tool."""
    cdef const Human* human = &state_of(t).human[number]
    cdef int work = work_of(t, number, human.job)
    if work == NO_WORK:
        return
    line.job = share(3 - 2 * (work & 1) + has(state_of(t).worked, work >> 1), 4)
    if not is_barricading(human.job):
        line.job = -line.job
    elif human.held[human.tool]:
        line.held[human.tool] = -line.held[human.tool]


cdef void describe_humans(const Table* t, int focus, int active, Features* f) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Human* human
    cdef HumanRow* line
    cdef int number, item
    cdef uint64_t rest
    for number in range(mission_of(t).humans):
        human = &s.human[number]
        line = &f.humans[number]
        if human.fate == RISEN:
            continue
        line.dx, line.dy = tabled(column(human.at) - column(focus)), tabled(row(human.at) - row(focus))
        if human.fate == KILLED:
            line.rising = 1
            continue
        line.living, line.active, line.lives = 1, number == active, share(human.lives, LIVES)
        line.ap, line.ended = share(human.ap, HUMAN_AP), human.ended
        line.aboard, line.sacrificed = human.aboard, human.sacrificed
        line.overload, line.swarm = share(human.overload, 4), share(swarm(t, human), 4)
        line.declined, line.aimed = has(s.declined, number), human.aimed
        line.stopped, line.rerolled = human.stopped, human.rerolled
        line.ability = share(mission_of(t).character[number].ability, MECHANIC)
        line.preferred = share(mission_of(t).character[number].preferred, MAX_ITEMS)
        line.pending = (s.pending == A_GIVE + number) | (s.pending == A_HEAL + number) | (s.carried == number)
        rest = human.kinds
        while rest:
            item = pop(&rest)
            line.held[item] = share(human.held[item], 4)
        if human.job:
            describe_job(t, number, line)


cdef void describe_searches(const Table* t, int focus, int active, Features* f) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int number, human, item, square, needed = unsearched(t)
    cdef uint64_t rest, own = 0 if active == NOBODY else s.human[active].searched
    cdef uint8_t deck[MAX_ITEMS]
    for number in range(m.searches):
        square = m.search[number]
        f.searches[number] = SearchRow(has(needed, number), has(own, number), tabled(column(square) - column(focus)),
                                       tabled(row(square) - row(focus)), 0)
    for human in range(m.humans):
        rest = s.human[human].searched
        while rest:
            number = pop(&rest)
            f.searches[number].searchers += share(1 << human, 1 << MAX_HUMANS)
    memcpy(deck, s.deck, MAX_ITEMS)  # a copy that no feature can alias, so that the loop is vectorised
    for item in range(MAX_ITEMS):
        f.deck[item] = share(deck[item], 8)


cdef void describe_parts(const Table* t, int focus, Features* f) noexcept nogil:
    cdef int part, centre
    for part in range(PARTS):
        if contains(state_of(t).head.legal, A_PART + part):
            centre = mission_of(t).part[state_of(t).sheet][part].centre
            f.parts[part] = PartRow(tabled(column(centre) - column(focus)), tabled(row(centre) - row(focus)),
                                    tabled(route_from_part(t, part)))


cdef int describe(const Table* t, int seat, float* features) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef Features* f = <Features*>features
    cdef bint zombie = is_zombie_turn(s)
    cdef uint64_t rest = s.present
    cdef int number, square, far, nearest = UNREACHABLE, focus = focus_of(t)
    cdef int human = NOBODY if zombie else s.active
    describe_game(t, seat, &f.game)
    describe_humans(t, focus, human, f)
    describe_searches(t, focus, human, f)
    if s.head.decision == D_PART:
        describe_parts(t, focus, f)
    if s.active != NOBODY and (s.head.decision == D_ZOMBIE or not zombie):
        describe_ways(t, zombie, focus, f)
        if zombie:
            f.game.ap = share(s.zombie[s.active].ap, MOST_ZOMBIE_AP)
        else:
            describe_stuff(t, f)
    while rest:
        number = pop(&rest)
        square = s.zombie[number].at
        far = blocks_apart(square, focus)
        nearest = min(nearest, far) if far else nearest
        f.zombies[number] = ZombieRow(
            1, tabled(column(square) - column(focus)), tabled(row(square) - row(focus)), tabled(far),
            share(s.zombie[number].ap, MOST_ZOMBIE_AP), has(s.recent, number), s.pending == A_ATTACK + number)
    f.game.nearest_zombie = tabled(nearest)
    for number in range(MAX_CARDS):
        f.cards[number].unplayed = share(s.hand[number] + s.cards[number], 8)
    for number in range(MAX_CARDS if seat == DIRECTOR else 0):
        f.cards[number].held = share(s.hand[number], 4)
    return focus


cdef float potential(const Table* t, int seat) noexcept nogil:
    """For the humans: the searches made, the way left to each one's goal, the seats taken, and their lives."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Human* human
    cdef int number, goal
    cdef float standing = 0
    for number in range(m.humans):
        human = &s.human[number]
        if human.fate != LIVING:
            standing -= 0.7
            continue
        standing -= 0.12 * (LIVES - human.lives)
        if human.aboard:
            standing += 0.2
        else:
            goal = human_goal(t, number)
            standing -= 0 if goal == NOWHERE else 0.2 * share(route(t, False, human.at, goal), 30)
    standing = standing / m.humans + 0.5 * share(m.searches - count(unsearched(t)), max(1, m.searches))
    standing += 0.1 * share(count(m.outer & s.barred), max(1, count(m.outer))) - 0.005 * count(s.present)
    return -standing if seat == DIRECTOR else standing
