"""The features of the goals, the routes to them, and the squares next to the seat's hero."""

from libc.stdint cimport uint16_t, uint64_t

from ..core.bits cimport bit, has, lowest, pop
from ..core.board cimport door_at, neighbour, ways_from
from ..core.grid cimport COMPASS, DIRECTIONS, DX, DY, NOWHERE, OFFSET, SIDES
from ..core.paths cimport FAR
from .actions cimport SPRINT_SQUARES
from .distances cimport route_to
from .figures cimport detectable_heroes, heroes_in_play, in_play, is_active
from .flow cimport hero_place
from .goal_routes cimport is_staffed, lead_goal, nearer_steps, route_to_goal
from .goals cimport kills_towards, open_goals
from .layout cimport (
    AT_DIRECTIONS, AT_GAME, AT_GOALS, AT_HEROES, DIRECTION_WIDTH, D_CLOSED_DOOR, D_GOAL_GAIN, D_GRAB_TESTS,
    D_INFECTED_BESIDE, D_THREAT, GOAL_WIDTH, G_DOOR_DISTANCE, G_GOAL_DISTANCE, G_GOAL_HERE, G_GOAL_IS_WORK,
    G_GOAL_OPEN, G_GOAL_STAFFED, G_INFECTED_BESIDE, G_THREAT, HERO_WIDTH, H_GOAL_DISTANCE, O_DISTANCE, O_DONE,
    O_KIND, O_NEEDS, O_OPEN, O_REMAINING, O_STAFFED, O_STEP_DX, O_STEP_DY, O_TIMER, Viewpoint, share,
    squashed,
)
from .mission cimport GOAL_KINDS, KILL_GOAL, MAX_GEAR, MAX_OBJECTS, NOBODY, SEARCH_GOAL, SURVIVE_GOAL, Goal
from .state cimport State, World
from .threats cimport Surroundings, survey


cdef float _remoteness(int distance) noexcept nogil:
    return 1 if distance == FAR else distance / <float>(distance + 16)


cdef int steps_to_door(const World* w, const uint16_t* route, int square) noexcept nogil:
    """How many steps of a route, up to SPRINT_SQUARES, can be taken before a closed door or its end."""
    cdef int steps, nearer, further
    for steps in range(SPRINT_SQUARES):
        nearer = nearer_steps(w, route, square, &further) & ways_from(w.board, square, w.state.closed)
        if not nearer:
            return steps
        square = neighbour(w.board, square, lowest(nearer))
    return SPRINT_SQUARES


cdef void _write_route(const World* w, int goal, int hero, float* out) noexcept nogil:
    cdef const uint16_t* route = route_to_goal(w, goal, hero)
    cdef int further, square = w.state.hero[hero].at, nearer = nearer_steps(w, route, square, &further)
    out[<int>O_DISTANCE] = _remoteness(route[square])
    if nearer:
        out[<int>O_STEP_DX], out[<int>O_STEP_DY] = DX[lowest(nearer)], DY[lowest(nearer)]


cdef void _write_lead(const World* w, const Viewpoint* view, int hero, float* features) noexcept nogil:
    """The lead goal: every hero's distance to it, and what each step from `hero` gains."""
    cdef int other, direction, further, nearer, square = w.state.hero[hero].at, goal = lead_goal(w, hero)
    cdef const uint16_t* route
    cdef float* game = features + AT_GAME
    if goal < 0:
        return
    game[<int>G_GOAL_OPEN], game[<int>G_GOAL_STAFFED] = has(open_goals(w), goal), is_staffed(w, goal, hero)
    game[<int>G_GOAL_IS_WORK] = w.mission.goal[goal].kind <= SEARCH_GOAL
    route = route_to_goal(w, goal, hero)
    game[<int>G_GOAL_DISTANCE], game[<int>G_GOAL_HERE] = squashed(route[square]), route[square] == 0
    game[<int>G_DOOR_DISTANCE] = share(steps_to_door(w, route, square), SPRINT_SQUARES)
    for other in range(w.mission.heroes):
        if in_play(w, other):
            features[AT_HEROES + hero_place(w, view.seat, other) * HERO_WIDTH + H_GOAL_DISTANCE] = squashed(
                route[w.state.hero[other].at] - route[square])
    nearer = nearer_steps(w, route, square, &further)
    for direction in range(DIRECTIONS):
        features[AT_DIRECTIONS + direction * DIRECTION_WIDTH + D_GOAL_GAIN] = (
            has(nearer, direction) - has(further, direction))


cdef void write_goals(const World* w, const Viewpoint* view, float* features) noexcept nogil:
    """Routes start from the seat's hero; the director's from the first hero on the board."""
    cdef const State* s = w.state
    cdef uint64_t ready = open_goals(w), heroes = heroes_in_play(w)
    cdef int index, hero = lowest(heroes) if view.hero == NOBODY and heroes else view.hero
    cdef const Goal* goal
    cdef float* out
    for index in range(w.mission.goals):
        goal = &w.mission.goal[index]
        out = features + AT_GOALS + index * GOAL_WIDTH
        out[<int>O_KIND] = share(1 + goal.kind, GOAL_KINDS)
        out[<int>O_OPEN], out[<int>O_DONE] = has(ready, index), has(s.goals_done, index)
        if has(s.goals_done, index):
            continue
        out[<int>O_TIMER] = squashed(s.timer[index])
        if goal.kind == KILL_GOAL:
            out[<int>O_REMAINING] = squashed(max(0, goal.count - kills_towards(w, goal)))
        elif goal.kind == SURVIVE_GOAL:
            out[<int>O_REMAINING] = squashed(max(0, goal.count + 1 - s.turn))
        if goal.needs >= 0:
            out[<int>O_NEEDS] = share(1 + goal.needs - MAX_GEAR, MAX_OBJECTS)
        if hero != NOBODY:
            out[<int>O_STAFFED] = is_staffed(w, index, hero)
            _write_route(w, index, hero, out)
    if hero != NOBODY and w.mission.goals:
        _write_lead(w, view, hero, features)


cdef void write_surroundings(World* w, int hero, float* features) noexcept nogil:
    cdef Surroundings around
    cdef int direction, door, square = w.state.hero[hero].at
    cdef float* out
    survey(w, hero, &around)
    features[AT_GAME + G_INFECTED_BESIDE] = share(around.beside_here, 4)
    features[AT_GAME + G_THREAT] = share(around.threats_here, 8)
    for direction in range(COMPASS):
        out = features + AT_DIRECTIONS + direction * DIRECTION_WIDTH
        out[<int>D_GRAB_TESTS] = share(around.grab_tests[direction], 4)
        out[<int>D_INFECTED_BESIDE] = share(around.beside[direction], 4)
        out[<int>D_THREAT] = share(around.threats[direction], 8)
        door = door_at(w.board, square, direction) if direction < SIDES else -1
        if door >= 0 and has(w.state.closed, door):
            out[<int>D_CLOSED_DOOR] = 0.5 if is_active(w, square + OFFSET[direction]) else 1


cdef void write_approaches(const World* w, int square, float* rows) noexcept nogil:
    """For an infected being moved, `goal_gain` is towards the nearest hero of another seat."""
    cdef uint64_t rest = detectable_heroes(w) & ~bit(w.state.seat)
    cdef int direction, further, nearer, at, least = FAR, nearest = NOWHERE
    while rest:
        at = w.state.hero[pop(&rest)].at
        if route_to(w, at)[square] < least:
            least, nearest = route_to(w, at)[square], at
    if nearest != NOWHERE:
        nearer = nearer_steps(w, route_to(w, nearest), square, &further)
        for direction in range(DIRECTIONS):
            rows[direction * DIRECTION_WIDTH + D_GOAL_GAIN] = has(nearer, direction) - has(further, direction)
