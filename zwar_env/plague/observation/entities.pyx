"""What a seat sees, round the figure or the sheet in question: the one writer of every view's numbers."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, contains, count, has, pop
from zwar_env.core.features cimport clipped, put_large, small
from zwar_env.core.grid cimport NOWHERE, OFFSET, SIDES, STRIDE, VIEW_RADIUS, column, row, size, span
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport LEGAL_WORDS, WALL, allowed_in, blocks_apart, stage_of
from ..engine.ground cimport gate_at, swarm, zombies_at_car, zombies_round
from ..engine.mission cimport (
    DARKNESS, DIRECTOR, DREAD, FRENZY, HANDS, MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_ZOMBIES, PARTS, Item, Mission,
    Odds, mission_of, route,
)
from ..engine.state cimport (
    A_ATTACK, A_BARRICADE, A_BREACH, A_GIVE, A_HEAL, A_HELP, A_PART, A_SQUARE, A_THROW, D_PART, D_PLACE, D_REROLL,
    D_TARGET, KILLED, NOBODY, RISEN, T_DEATHS, Human, State, actor, among, cards_in_hand, humans_on, in_force,
    is_barricading, is_zombie_turn, state_of,
)
from ..rules.attacks cimport lowest_hit
from ..rules.barricades cimport NO_WORK, ap_to_erect, mass_at, work_of
from ..rules.items cimport items_for, likeliest, odds_of
from ..rules.placing cimport route_from_part
from ..rules.steps cimport step_cost
from ..rules.victory cimport house_is_breached, humans_aboard, starting_faces, unsearched
from .focus cimport focus_of, square_from
from .goals cimport Scent, gain, human_goal, nearest_way_in, prey_of, route_to_prey, take_scent


cdef inline void put_offset(small* columns, int square, int focus) noexcept nogil:
    """A `dx`, and the `dy` that follows it."""
    columns[0], columns[1] = column(square) - column(focus), row(square) - row(focus)


cdef inline small percent(double chance) noexcept nogil:
    return <int>(100 * chance + 0.5)


cdef inline small percent_of_die(int faces) noexcept nogil:
    return (100 * <unsigned int>faces + 3) // 6


cdef void describe_pending(const Table* t, int focus, Entities* out) noexcept nogil:
    """The action that waits for its item, its square or its reroll."""
    cdef const State* s = state_of(t)
    cdef GameRow* game = &out.game
    if among(s.pending, A_ATTACK, MAX_ZOMBIES):
        game.pending = TO_ATTACK
        out.zombies[s.pending - A_ATTACK].status |= ZOMBIE_TARGETED
    elif among(s.pending, A_BARRICADE, SIDES) or among(s.pending, A_BREACH, SIDES):
        game.pending = TO_BARRICADE if s.pending < A_BREACH else TO_BREACH
        out.directions[(s.pending - A_BARRICADE) % SIDES].status |= SIDE_TARGETED
    elif among(s.pending, A_GIVE, MAX_HUMANS) or among(s.pending, A_HEAL, MAX_HUMANS):
        game.pending = TO_GIVE if s.pending < A_HEAL else TO_HEAL
        out.humans[(s.pending - A_GIVE) % MAX_HUMANS].status |= HUMAN_TARGETED
    else:
        game.pending = TO_THROW if s.pending == A_THROW else TO_DISCARD
    game.item = s.item
    game.radius = mission_of(t).item[s.item].amount if s.pending == A_THROW and s.item != HANDS else 0
    if s.head.decision == D_REROLL:
        game.rolled = 1 + s.result
        put_offset(&game.target_dx, s.target, focus)


cdef void describe_game(const Table* t, int seat, int focus, int needed, GameRow* game) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    game.seat, game.decision, game.x, game.y = seat, s.head.decision, column(focus), row(focus)
    put_large(&game.turn, s.head.turn)
    put_large(&game.turns_left, stage_of(t).turn_limit - s.head.turn)
    game.status = ((s.foothold != NOWHERE) | (s.carried != NOBODY) << 1 | s.charging << 2 | s.switched << 3
                   | s.tried_car << 4 | m.everyone_searches << 5)
    if s.foothold != NOWHERE:
        put_offset(&game.passed_dx, s.foothold, focus)
    game.unsearched, game.aboard, game.deaths = count(needed), humans_aboard(t), clipped(s.head.tally[<int>T_DEATHS])
    game.zombies_at_car = zombies_at_car(t)
    game.open_ways, game.markers = count(m.outer & ~s.barred), count(s.barred) + count(s.doubled)
    game.breached = 1 + house_is_breached(t) if s.breached else 0
    game.zombies, game.zombie_limit = count(s.present), s.zombie_limit
    game.arrivals, game.to_place = m.spawns if s.opened else m.opening, s.to_place
    put_large(&game.hand_size, cards_in_hand(s))
    if s.played:
        game.card, game.frenzy = s.played, in_force(t, FRENZY)
        game.darkness, game.dread = in_force(t, DARKNESS), in_force(t, DREAD)


cdef inline small clipped_gain(const Table* t, bint zombie, int square, int side, int goal) noexcept nogil:
    """Only a step through a destroyed wall can gain or lose more than a column holds."""
    return max(-127, min(127, gain(t, zombie, square, side, goal)))


cdef void describe_gate(const Table* t, bint zombie, int square, int side, DirectionRow* way) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int gate = gate_at(t, square, side)
    way.status, way.gate = has(mission_of(t).outer, gate) << 2, 1 + has(s.barred, gate) + has(s.doubled, gate)
    way.erecting, way.removing, way.mass = s.erecting[gate], s.removing[gate], mass_at(t, square + OFFSET[side])
    if not zombie:
        way.ap_to_erect = ap_to_erect(t, s.active, side, HANDS)


cdef inline void describe_ways(const Table* t, bint zombie, int square, Entities* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef DirectionRow* way
    cdef int side, cost, other, goal = prey_of(t, square) if zombie else human_goal(t, s.active)
    cdef int way_in = NOWHERE if zombie else nearest_way_in(t, square)
    if way_in != NOWHERE:
        put_large(&out.game.way_in_distance, route(t, False, square, way_in))
    if goal != NOWHERE:
        out.game.goal = AHEAD + (goal == square)
        put_offset(&out.game.goal_dx, goal, square)
        put_large(&out.game.goal_distance, route(t, zombie, square, goal))
    for side in range(SIDES):
        way, other, cost = &out.directions[side], square + OFFSET[side], step_cost(t, zombie, square, side)
        if stage_of(t).edge[square][side] > WALL:
            describe_gate(t, zombie, square, side, way)
        if not cost:
            continue
        way.cost, way.zombies_round = cost, zombies_round(t, other)
        way.status |= contains(s.horde, other) | (humans_on(t, other) != 0) << 1
        if goal != NOWHERE:
            way.gain = clipped_gain(t, zombie, square, side, goal)
        if way_in != NOWHERE:
            way.way_in_gain = clipped_gain(t, False, square, side, way_in)


cdef void describe_stuff(const Table* t, Entities* out) noexcept nogil:
    """The active human's items, and the odds of the attacks on offer."""
    cdef const Human* human = actor(t)
    cdef const Mission* m = mission_of(t)
    cdef const Item* card
    cdef const Odds* odds
    cdef uint64_t rest = human.kinds | bit(HANDS)
    cdef int item, zombie, preferred = m.character[state_of(t).active].preferred
    while rest:
        item = pop(&rest)
        card = &m.item[item]
        odds = odds_of(t, item)
        out.items[item] = ItemRow(
            card.use, clipped(human.held[item]), card.ap, card.range, card.amount,
            card.size | card.once << 2 | card.gun << 3 | (item == preferred) << 4,
            percent(odds.success), percent(odds.push), percent(odds.oops))
    rest = allowed_in(t, A_ATTACK, MAX_ZOMBIES)
    while rest:
        zombie = pop(&rest)
        out.zombies[zombie].kill_odds = out.items[likeliest(t, items_for(t, A_ATTACK + zombie))].success_odds


cdef void describe_job(const Table* t, int number, HumanRow* line) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Human* human = &s.human[number]
    cdef int work = work_of(t, number, human.job), gate = work >> 1
    if work == NO_WORK:
        return
    line.job = 1 << (work & 1) | (not is_barricading(human.job)) << 2 | has(s.worked, gate) << 3
    line.work_done = s.removing[gate] if work & 1 else s.erecting[gate]
    if is_barricading(human.job):
        line.job_side, line.tool = 1 + (human.job - A_BARRICADE) % SIDES, human.tool
    else:
        line.leader = 1 + human.job - A_HELP


cdef inline void put_held(small* columns, const Human* human) noexcept nogil:
    cdef uint64_t words[3]  # all the counts, to find at once whether any count is too high for a column
    cdef int item
    memcpy(columns, &human.held[1], MAX_ITEMS - 1)
    memcpy(words, human.held, MAX_ITEMS)
    for item in range(1, MAX_ITEMS if (words[0] | words[1] | words[2]) & 0x8080808080808080ULL else 0):
        columns[item - 1] = clipped(human.held[item])


cdef void describe_humans(const Table* t, int focus, int active, Entities* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Human* human
    cdef HumanRow* line
    cdef int number, near, alone = percent_of_die(7 - lowest_hit(t, 1))
    cdef int swarmed = percent_of_die(7 - lowest_hit(t, 2))
    for number in range(m.humans):
        human = &s.human[number]
        line = &out.humans[number]
        if human.fate == RISEN:
            continue
        line.fate = 1 + human.fate
        put_offset(&line.dx, human.at, focus)
        if human.fate == KILLED:
            continue
        near = swarm(t, human)
        line.lives, line.ap, line.overload, line.swarm = human.lives, human.ap, clipped(human.overload), near
        line.status = (number == active) | human.aboard << 1 | human.sacrificed << 2 | (s.carried == number) << 3
        line.this_turn = (human.ended | has(s.declined, number) << 1 | human.aimed << 2 | human.stopped << 3
                          | human.rerolled << 4)
        line.wound_odds = 100 if not human.lives else swarmed if near > 1 else alone
        line.ability, line.preferred = m.character[number].ability, m.character[number].preferred
        put_held(&line.held_1, human)
        if human.job:
            describe_job(t, number, line)


cdef void describe_zombies(const Table* t, int focus, Entities* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef ZombieRow* line
    cdef Scent scent
    cdef uint64_t rest = s.present, recent = s.recent
    cdef int number, square, dx, dy
    cdef unsigned int nearest = -1  # less 1, so that a zombie at the focus is the farthest, and none gives 0
    while rest:
        number = pop(&rest)
        line, square = &out.zombies[number], s.zombie[number].at
        dx, dy = column(square) - column(focus), row(square) - row(focus)
        line.kind, line.dx, line.dy, line.distance = 1 + has(recent, number), dx, dy, size(dx) + size(dy)
        line.ap, nearest = s.zombie[number].ap, min(nearest, <unsigned int>(size(dx) + size(dy) - 1))
    out.game.nearest_zombie = nearest + 1
    if not is_zombie_turn(s):
        return
    take_scent(t, &scent)
    rest = s.ready
    while rest:
        number = pop(&rest)
        line = &out.zombies[number]
        line.status, line.prey_distance = 1, clipped(route_to_prey(t, &scent, s.zombie[number].at))
    if s.active != NOBODY:
        out.zombies[s.active].status |= 2


cdef void describe_cards(const Table* t, int seat, Entities* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int card, held
    memcpy(out.deck, s.deck, MAX_ITEMS)
    for card in range(MAX_CARDS):
        if not m.card[card].effect:  # beyond the scenario's last
            break
        held = s.hand[card]
        out.cards[card] = CardRow(held + s.cards[card], held * (seat == DIRECTOR), m.card[card].effect,
                                  m.card[card].amount)


cdef void describe_marks(const Table* t, int focus, int active, int needed, Entities* out) noexcept nogil:
    """The marked squares, and the car's doors."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int number, human
    cdef uint64_t rest, own = 0 if active == NOBODY else s.human[active].searched
    for number in range(m.searches):
        out.searches[number].status = 1 | has(needed, number) << 1 | has(own, number) << 2
        put_offset(&out.searches[number].dx, m.search[number], focus)
    for human in range(m.humans):
        rest = s.human[human].searched
        while rest:
            number = pop(&rest)
            out.searches[number].searchers |= 1 << human
    for number in range(m.car_doors):
        out.car_doors[number].present = 1
        put_offset(&out.car_doors[number].dx, m.car_door[number], focus)
    if active != NOBODY and s.human[active].aboard:
        out.game.start_odds = percent_of_die(starting_faces(t))
        for number in range(m.car_doors):
            out.car_doors[number].zombies_round = zombies_round(t, m.car_door[number])


cdef void describe_parts(const Table* t, int focus, Entities* out) noexcept nogil:
    cdef uint64_t rest = allowed_in(t, A_PART, PARTS)
    cdef int part
    while rest:
        part = pop(&rest)
        out.parts[part].offered = 1
        put_offset(&out.parts[part].dx, mission_of(t).part[state_of(t).sheet][part].centre, focus)
        put_large(&out.parts[part].distance, route_from_part(t, part))


cdef int zombies_in_blast(const State* s, int centre, int radius) noexcept nogil:
    cdef uint64_t rest = s.present
    cdef int found = 0
    while rest:
        found += blocks_apart(centre, s.zombie[pop(&rest)].at) <= radius
    return found


cdef void describe_squares(const Table* t, int focus, Entities* out) noexcept nogil:
    """Those on offer for a new zombie or for a blast, which is public."""
    cdef const State* s = state_of(t)
    cdef Scent scent
    cdef uint64_t rest
    cdef int word, action, square
    take_scent(t, &scent)
    for word in range(A_SQUARE >> 6, LEGAL_WORDS):
        rest = s.head.legal[word]
        while rest:
            action = 64 * word + pop(&rest)
            square = square_from(focus, action)
            out.squares[action - A_SQUARE] = (clipped(route_to_prey(t, &scent, square)) if s.head.decision == D_PLACE
                                              else zombies_in_blast(s, square, out.game.radius))


cdef void describe_far_walls(const Table* t, int focus, Entities* out) noexcept nogil:
    """The nearest destroyed walls of those that the grids of edges do not show."""
    cdef int keys[FAR_WALLS + 1]  # sorted: the distance, the square and the side
    cdef uint64_t rest
    cdef int way, line, square, key, index, found = 0
    for way in range(2):
        for line in range(stage_of(t).height):
            rest = state_of(t).breach[way][line]
            while rest:
                square = line * STRIDE + pop(&rest)
                if span(square, focus) <= VIEW_RADIUS:
                    continue
                key, index = blocks_apart(square, focus) << 16 | square << 1 | way, found
                while index and keys[index - 1] > key:
                    keys[index] = keys[index - 1]
                    index -= 1
                keys[index], found = key, min(found + 1, <int>FAR_WALLS)
    for index in range(found):
        out.destroyed_walls[index].side = 1 + (keys[index] & 1)
        put_offset(&out.destroyed_walls[index].dx, (keys[index] & 0xFFFF) >> 1, focus)


cdef int describe(const Table* t, int seat, void* entities) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef Entities* out = <Entities*>entities
    cdef uint64_t barred = s.barred, doubled = s.doubled
    cdef int index, focus = focus_of(t), needed = unsearched(t), human = NOBODY if is_zombie_turn(s) else s.active
    describe_game(t, seat, focus, needed, &out.game)
    describe_humans(t, focus, human, out)
    describe_zombies(t, focus, out)
    describe_cards(t, seat, out)
    describe_marks(t, focus, human, needed, out)
    if human != NOBODY:
        out.game.ap, out.game.swarm = s.human[human].ap, swarm(t, &s.human[human])
        describe_ways(t, False, focus, out)
        describe_stuff(t, out)
        if s.pending:
            describe_pending(t, focus, out)
        if s.head.decision == D_TARGET:
            describe_squares(t, focus, out)
        for index in range(s.visited):
            out.trail[index].visited = 1
            put_offset(&out.trail[index].dx, s.trail[index], focus)
    elif s.head.decision == D_PART:
        out.game.sheet = 1 + s.sheet
        describe_parts(t, focus, out)
    elif s.head.decision == D_PLACE:
        out.game.sheet, out.game.part = 1 + s.sheet, s.part
        describe_squares(t, focus, out)
    elif s.active != NOBODY:
        out.game.ap = s.zombie[s.active].ap
        describe_ways(t, True, focus, out)
    index = 0
    while barred:
        out.barricades[index] = GateRow(barred & 127, doubled & 127)
        barred, doubled, index = barred >> FLAGS, doubled >> FLAGS, index + 1
    if s.breached:
        describe_far_walls(t, focus, out)
    return focus
