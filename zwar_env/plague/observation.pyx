"""What a seat sees, round the figure or the sheet in question; and how well it stands."""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from ..core.bits cimport bit, contains, count, has, pop
from ..core.board cimport Door
from ..core.features cimport share, squashed
from ..core.grid cimport NOWHERE, OFFSET, SIDES, STRIDE, WEST, column, row
from ..core.rules cimport Table
from ..kit.engine cimport LEGAL_WORDS, NORTH_PLANE, Window, blocks_apart, mark, stage_of
from .barricades cimport mass_at
from .goals cimport Scent, gain, human_goal, prey_of, route_to_prey, scent_of
from .ground cimport focus_of, gate_at, square_of, step_cost, swarm, zombies_at_car, zombies_round
from .mission cimport (
    BARRICADE, BREACH, DARKNESS, DIRECTOR, DREAD, FRENZY, HANDS, MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_SEARCHES,
    MAX_ZOMBIES, MECHANIC, ROWS, UNREACHABLE, Mission, mission_of, route,
)
from .state cimport (
    A_ATTACK, A_BARRICADE, A_BREACH, A_DISCARD, A_GIVE, A_HEAL, A_THROW, D_PLACE, D_REROLL, HUMAN_AP, KILLED, LIVES,
    LIVING, MOST_ZOMBIE_AP, NOBODY, RISEN, Human, State, actor, among, cards_in_hand, humans_on, in_force, state_of,
)
from .stuff cimport odds_of
from .victory cimport humans_aboard, unsearched

cdef float SQUASHED[512]  # `squashed` from -256 up, since an observation needs some sixty


cdef void tabulate() noexcept:
    cdef int index
    for index in range(512):
        SQUASHED[index] = squashed(index - 256)


tabulate()


cdef inline float tabled(int offset) noexcept nogil:
    return SQUASHED[(offset + 256) & 511]


def feature_blocks():
    """Each block's rows and the names of its columns."""
    cdef Features features
    memset(&features, 0, sizeof(features))
    blocks = {}
    for name, block in (<object>features).items():
        if isinstance(block, dict):
            blocks[name] = 1, list(block)
        else:
            blocks[name] = (len(block), list(block[0])) if isinstance(block[0], dict) else (1, list(range(len(block))))
    return blocks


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
    game.unsearched, game.aboard = share(count(unsearched(t)), MAX_SEARCHES), share(humans_aboard(t), m.humans)
    game.zombies_at_car = share(zombies_at_car(t), 8)
    game.open_ways, game.breached = tabled(count(m.outer & ~s.barred)), s.breached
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
    if goal != NOWHERE:
        f.game.goal_distance, f.game.at_goal = tabled(route(t, zombie, square, goal)), goal == square
    for side in range(SIDES):
        way, other = &f.directions[side], square + OFFSET[side]
        cost, gate = step_cost(t, zombie, square, side), gate_at(t, square, side)
        if gate >= 0:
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


cdef void describe_stuff(const Table* t, Features* f) noexcept nogil:
    cdef const Human* human = actor(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = human.kinds | bit(HANDS)
    cdef int item
    f.game.ap, f.game.swarm = share(human.ap, HUMAN_AP), share(swarm(t, human), 4)
    f.game.aimed, f.game.stopped, f.game.rerolled = human.aimed, human.stopped, human.rerolled
    while rest:
        item = pop(&rest)
        f.items[item] = ItemRow(share(human.held[item] + 1, 4), odds_of(t, item).success,
                                tabled(m.item[item].range), item == m.character[state_of(t).active].preferred)


cdef void describe_humans(const Table* t, int focus, int active, Features* f) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Human* human
    cdef HumanRow* line
    cdef int number, item
    cdef uint8_t held[MAX_ITEMS]
    cdef uint8_t deck[MAX_ITEMS]
    memset(held, 0, sizeof(held))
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
        line.ap, line.ended, line.job = share(human.ap, HUMAN_AP), human.ended, human.job != 0
        line.aboard, line.sacrificed = human.aboard, human.sacrificed
        line.overload, line.swarm = share(human.overload, 4), share(swarm(t, human), 4)
        line.ability = share(mission_of(t).character[number].ability, MECHANIC)
        line.pending = (s.pending == A_GIVE + number) | (s.pending == A_HEAL + number) | (s.carried == number)
        for item in range(MAX_ITEMS):
            held[item] += human.held[item]
    memcpy(deck, s.deck, MAX_ITEMS)  # a copy that no feature can alias, so that the loop is vectorised
    for item in range(MAX_ITEMS):
        f.deck[item], f.team_items[item] = share(deck[item], 8), share(held[item], 4)


cdef int describe(const Table* t, int seat, float* features) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef Features* f = <Features*>features
    cdef bint zombie = s.head.decision >= D_PLACE
    cdef uint64_t rest = s.present
    cdef int number, square, far, nearest = UNREACHABLE, focus = focus_of(t), needed = unsearched(t)
    cdef int human = NOBODY if zombie else s.active
    describe_game(t, seat, &f.game)
    describe_humans(t, focus, human, f)
    if s.active != NOBODY and s.head.decision != D_PLACE:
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
    for number in range(m.searches):
        square = m.search[number]
        f.searches[number] = SearchRow(has(needed, number), human != NOBODY and has(s.human[human].searched, number),
                                       tabled(column(square) - column(focus)), tabled(row(square) - row(focus)))
    for number in range(MAX_CARDS):
        f.cards[number].unplayed = share(s.hand[number] + s.cards[number], 8)
    for number in range(MAX_CARDS if seat == DIRECTOR else 0):
        f.cards[number].held = share(s.hand[number], 4)
    return focus


cdef inline void stamp(const Window* window, int plane, int square, int value) noexcept nogil:
    """`mark` with no branch, since half of the pieces are out of view: those rewrite the first byte as it is."""
    cdef unsigned int x = column(square) - window.left, y = row(square) - window.top
    cdef int inside = -<int>((x < <unsigned int>window.width) & (y < <unsigned int>window.height))
    cdef uint8_t* place = window.planes + (<int>(plane * window.area + y * window.width + x) & inside)
    place[0] = value & inside | window.planes[0] & ~inside


cdef void paint_edges(const Table* t, const Window* window) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.barred
    cdef int gate, way, line
    cdef Door door
    while rest:
        gate = pop(&rest)
        door = stage_of(t).board.door[gate]
        mark(window, NORTH_PLANE + (door.side == WEST), door.square, BARRICADE + has(s.doubled, gate))
    for way in range(2 * s.breached):
        for line in range(ROWS):
            rest = s.breach[way][line]
            while rest:
                mark(window, NORTH_PLANE + way, line * STRIDE + pop(&rest), BREACH)


cdef void paint_places(const Table* t, const Window* window) noexcept nogil:
    """Where a zombie may be placed, which is public."""
    cdef Scent scent = scent_of(t)
    cdef uint64_t rest
    cdef int word, square
    for word in range(LEGAL_WORDS):
        rest = state_of(t).head.legal[word]
        while rest:
            square = square_of(t, 64 * word + pop(&rest))
            mark(window, NEARNESS_PLANE, square, max(1, 16 - route_to_prey(t, &scent, square)))


cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = s.present
    cdef int number, needed = unsearched(t)
    paint_edges(t, window)
    for number in range(m.humans):
        if s.human[number].fate == LIVING:
            stamp(window, HUMAN_PLANE, s.human[number].at, 1 + s.human[number].lives)
    while rest:
        number = pop(&rest)
        stamp(window, ZOMBIE_PLANE, s.zombie[number].at, 1 + has(s.recent, number))
    for number in range(m.car_doors):
        stamp(window, MARK_PLANE, m.car_door[number], 1)
    for number in range(m.searches):
        stamp(window, MARK_PLANE, m.search[number], 2 + has(needed, number))
    if s.head.decision == D_PLACE:
        paint_places(t, window)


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
