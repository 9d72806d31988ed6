"""Where a scripted seat moves an infected: among tied squares, or freely under direct control."""

from libc.stdint cimport int16_t, uint16_t, uint64_t

from zwar_env.core.bits cimport contains, lowest, pop
from zwar_env.core.geometry.board cimport neighbour
from zwar_env.core.geometry.paths cimport FAR
from zwar_env.core.geometry.view cimport area_of, index_in_view
from zwar_env.core.grid cimport DIRECTIONS, SIDES, STRIDE
from ...board.distances cimport route_to
from ...board.figures cimport breed_of, in_play, is_free
from ...board.goal_routes cimport lead_goal, nearer_steps, route_to_goal
from ...board.line_of_sight cimport open_line, sees_past
from ...engine.actions cimport ASK_AREA, A_FACE, A_HERO, A_MOVE, A_OPEN, A_PASS, A_SQUARE, A_WAIT
from ...engine.flow cimport allowed_in, hero_place, top
from ...engine.loop cimport progress_action
from ...engine.state cimport State, World
from ...enums cimport DIRECTOR, NOBODY
from ...rules.attacking.alert cimport covers
from ...rules.infected_move.grappling cimport heroes_to_grab
from ...rules.infected_move.moving cimport movement_left
from ...rules.infected_move.senses cimport facing_towards
from ..scoring cimport Choice, consider
from .schemes cimport Scheme, appeal, quarries_of

cdef enum:
    LOOKAHEAD = 2  # further steps over which alert fire is weighed
    SPOTS = 4 * STRIDE


cdef int best_quarry(const World* w, const Scheme* scheme) noexcept nogil:
    """The id of the most appealing hero on offer that is not the seat's own, or A_WAIT."""
    cdef int hero, seat = w.state.seat
    cdef uint64_t rest = quarries_of(w, seat)
    cdef Choice best = Choice(A_WAIT, -1000)
    while rest:
        hero = pop(&rest)
        consider(w, &best, A_HERO + hero_place(w, seat, hero), appeal(w, scheme, hero))
    return best.action


cdef int _vacating(const World* w) noexcept nogil:
    """The mover, which will block no sight once it has stepped; NOBODY while the square is another's."""
    return NOBODY if w.state.mover.passing else w.state.mover.unit


cdef int _watchers(World* w, int square) noexcept nogil:
    cdef uint64_t rest = quarries_of(w, w.state.seat)
    cdef int found = 0
    while rest:
        found += covers(w, pop(&rest), square, _vacating(w))
    return found


cdef int _onlookers(World* w, int square) noexcept nogil:
    cdef uint64_t rest = quarries_of(w, w.state.seat)
    cdef int found = 0
    while rest:
        found += sees_past(w, pop(&rest), square, _vacating(w))
    return found


cdef float _square_worth(
    World* w, const Scheme* scheme, int square, int goal, int movement, int lookahead
) noexcept nogil:
    """Of entering a square on a shortest route to `goal`, with `movement` left after it."""
    cdef uint64_t rest = heroes_to_grab(w, square) & quarries_of(w, w.state.seat)
    cdef float onward = 0, worth = -scheme.stealth * _watchers(w, square)
    cdef int other, further
    cdef bint blocked = True
    if rest:
        while rest:
            onward = max(onward, appeal(w, scheme, pop(&rest)))
        return worth + onward
    if movement <= 0:
        return worth - scheme.stealth / 5 * _onlookers(w, square)
    if not lookahead:
        return worth
    rest = nearer_steps(w, route_to(w, goal), square, &further)
    while rest:
        other = neighbour(w.board, square, pop(&rest))
        if is_free(w, other):
            onward = max(-1000 if blocked else onward,
                         _square_worth(w, scheme, other, goal, movement - 1, lookahead - 1))
            blocked = False
    return worth + (-0.3 if blocked else onward)


cdef Choice _best_step(World* w, const Scheme* scheme, uint64_t directions, int goal) noexcept nogil:
    cdef const State* s = w.state
    cdef int direction, other, square = s.unit[s.mover.unit].at
    cdef Choice best = Choice(A_WAIT, -1000)
    cdef float worth
    while directions:
        direction = pop(&directions)
        other = neighbour(w.board, square, direction)
        worth = _square_worth(w, scheme, other, goal, movement_left(w) - 1, LOOKAHEAD) - 0.2 * (not is_free(w, other))
        if not s.mover.charging and open_line(w, other, goal):  # sight turns a walk into a charge
            worth += 0.3
        consider(w, &best, A_MOVE + direction, worth)
    return best


cdef int tied_step(World* w, const Scheme* scheme) noexcept nogil:
    return _best_step(w, scheme, allowed_in(w.state, A_MOVE, DIRECTIONS), top(w).square).action


cdef int _hunted(const World* w, const Scheme* scheme, int square) noexcept nogil:
    """The hero for a controlled infected to make for, or NOBODY. One within reach outranks all others."""
    cdef uint64_t rest = quarries_of(w, w.state.seat)
    cdef int hero, distance, best = NOBODY
    cdef float worth, most = -1000
    while rest:
        hero = pop(&rest)
        distance = route_to(w, w.state.hero[hero].at)[square]
        worth = appeal(w, scheme, hero) - 0.2 * distance + 10 * (distance <= movement_left(w) + 1)
        if distance != FAR and worth > most:
            best, most = hero, worth
    return best


cdef int controlled_action(World* w, const Scheme* scheme) noexcept nogil:
    """The next id for an infected under direct control, a Newborn included."""
    cdef const State* s = w.state
    cdef int further, goal, square = s.unit[s.mover.unit].at, hero = _hunted(w, scheme, square)
    cdef uint64_t nearer
    cdef Choice step
    if hero == NOBODY:
        return progress_action(s)
    if contains(s.legal, A_HERO + hero_place(w, s.seat, hero)):
        return A_HERO + hero_place(w, s.seat, hero)
    goal = s.hero[hero].at
    nearer = nearer_steps(w, route_to(w, goal), square, &further)
    step = _best_step(w, scheme, allowed_in(s, A_MOVE, DIRECTIONS) & nearer, goal)
    if step.action == A_WAIT and allowed_in(s, A_OPEN, SIDES) & nearer:
        return A_OPEN + lowest(allowed_in(s, A_OPEN, SIDES) & nearer)
    if step.action == A_WAIT:  # round whatever is in the way
        step = _best_step(w, scheme, allowed_in(s, A_MOVE, DIRECTIONS) & ~further, goal)
    if step.action != A_WAIT and not (contains(s.legal, A_PASS) and _lurks(w, scheme, goal, step.action - A_MOVE)):
        return step.action
    step = Choice(best_quarry(w, scheme), 0)
    if step.action == A_WAIT:
        step.action = progress_action(s)
        consider(w, &step, A_FACE + facing_towards(w, square, goal), 1)
    return step.action


cdef bint _lurks(World* w, const Scheme* scheme, int goal, int direction) noexcept nogil:
    """Whether to wait round the corner: it cannot grab this turn, and could from here on the next."""
    cdef int unit = w.state.mover.unit, square = w.state.unit[unit].at, distance = route_to(w, goal)[square]
    return (movement_left(w) + 1 < distance <= breed_of(w, unit).charge + 1 + scheme.lurking
            and scheme.lurking > 0 and not _onlookers(w, square)
            and _onlookers(w, neighbour(w.board, square, direction)))


cdef struct Spots:  # some of the squares on offer, weighed together so that each route is looked up once
    int count
    int16_t square[SPOTS]
    int16_t action[SPOTS]


cdef void _weigh_for_hero(
    const World* w, const Scheme* scheme, const Spots* spots, int hero, int goal, float* worths
) noexcept nogil:
    """Raise each spot's worth to what it is as a place from which to go for this hero."""
    cdef int spot, square = w.state.hero[hero].at
    cdef int distances[SPOTS]
    cdef float misfit, worth, liking = appeal(w, scheme, hero)
    cdef const uint16_t* route = route_to(w, square)
    for spot in range(spots.count):
        distances[spot] = min(100, <int>route[spots.square[spot]])
    if goal >= 0:
        route = route_to_goal(w, goal, hero)
    for spot in range(spots.count):
        misfit = distances[spot] - scheme.standoff
        worth = liking - max(0.5 * misfit, -0.3 * misfit)
        if goal >= 0 and distances[spot] < 100:
            worth += scheme.ahead * max(-8, min(8, route[square] - route[spots.square[spot]]))
        worths[spot] = max(worths[spot], worth)


cdef void _consider_spots(const World* w, const Scheme* scheme, Spots* spots, int goal, Choice* best) noexcept nogil:
    """It leaves `spots` empty."""
    cdef const State* s = w.state
    cdef uint64_t rest = quarries_of(w, s.seat)
    cdef float worths[SPOTS]
    cdef const uint16_t* route
    cdef int spot
    for spot in range(spots.count):
        worths[spot] = -200 if rest else 0
    while rest:
        _weigh_for_hero(w, scheme, spots, pop(&rest), goal, worths)
    if s.seat != DIRECTOR and in_play(w, s.seat):  # it will go for whoever is nearer
        route = route_to(w, s.hero[s.seat].at)
        for spot in range(spots.count):
            worths[spot] += 0.4 * min(12, <int>route[spots.square[spot]])
    for spot in range(spots.count):
        consider(w, best, spots.action[spot], worths[spot])
    spots.count = 0


cdef int spot_to_place(const World* w, const Scheme* scheme) noexcept nogil:
    """The id that leads to the best of the squares on offer for a new infected."""
    cdef const State* s = w.state
    cdef Choice best = Choice(progress_action(s), -1000)
    cdef uint64_t rest = quarries_of(w, s.seat)
    cdef int line, square, index, goal = lead_goal(w, lowest(rest)) if rest else -1
    cdef Spots spots
    spots.count = 0
    for line in range(w.board.rows):
        if spots.count + STRIDE > SPOTS:
            _consider_spots(w, scheme, &spots, goal, &best)
        rest = s.choices[line]
        while rest:
            square = line * STRIDE + pop(&rest)
            index = area_of(w.board, square) if s.decision == ASK_AREA else index_in_view(w.board, s.focus, square)
            spots.square[spots.count], spots.action[spots.count] = square, A_SQUARE + index
            spots.count += index >= 0
    _consider_spots(w, scheme, &spots, goal, &best)
    return best.action
