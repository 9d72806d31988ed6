"""The features of the goals, the routes to them, and the squares next to the seat's hero."""

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport bit, has, lowest, pop
from zwar_env.core.features cimport share, squashed
from zwar_env.core.geometry.board cimport door_at, neighbour
from zwar_env.core.geometry.paths cimport FAR, sloping
from zwar_env.core.grid cimport COMPASS, DIRECTIONS, DX, DY, NOWHERE, OFFSET, SIDES, STAIRS
from ..board.distances cimport route_to
from ..board.figures cimport detectable_heroes, heroes_in_play, in_play, is_active
from ..board.goal_routes cimport Bearings, nearer_steps, route_to_goal, take_bearings
from ..board.threats cimport Surroundings, survey
from ..engine.actions cimport SPRINT_SQUARES
from ..engine.flow cimport hero_place
from ..engine.mission cimport Goal
from ..engine.state cimport World
from ..enums cimport KILL_GOAL, KINDS_OF_GOAL, MAX_GEAR, MAX_OBJECTS, NOBODY, SEARCH_GOAL, SURVIVE_GOAL
from ..rules.missions.goals cimport kills_towards, open_goals, still_needs
from .layout cimport (
    AT_DIRECTIONS, AT_GAME, AT_GOALS, AT_HEROES, DIRECTION_WIDTH, D_CLOSED_DOOR, D_GOAL_GAIN, D_GRAB_TESTS,
    D_INFECTED_BESIDE, D_THREAT, GOAL_WIDTH, G_DOOR_DISTANCE, G_GOAL_DISTANCE, G_GOAL_HERE, G_GOAL_IS_WORK, G_GOAL_OPEN,
    G_GOAL_STAFFED, G_INFECTED_BESIDE, G_THREAT, HERO_WIDTH, H_GOAL_DISTANCE, O_DISTANCE, O_DONE, O_KIND, O_NEEDS,
    O_OPEN, O_REMAINING, O_STAFFED, O_STEP_DX, O_STEP_DY, O_TIMER, Viewpoint, nearby,
)


cdef float _remoteness(int distance) noexcept nogil:
    return 1 if distance == FAR else distance / <float>(distance + 16)


cdef int steps_to_door(const World* w, const uint16_t* route, int square) noexcept nogil:
    """How many steps of a route, up to SPRINT_SQUARES, can be taken before a closed door or its end."""
    cdef int steps, nearer
    for steps in range(SPRINT_SQUARES):
        nearer = sloping(w.board, route, square, w.state.closed, 1)
        if not nearer:
            return steps
        square = neighbour(w.board, square, lowest(nearer))
    return SPRINT_SQUARES


cdef inline void _write_gains(int nearer, int further, float* rows) noexcept nogil:
    cdef int direction
    for direction in range(DIRECTIONS):
        rows[direction * DIRECTION_WIDTH + D_GOAL_GAIN] = has(nearer, direction) - has(further, direction)


cdef void _write_lead(
    const World* w, const Viewpoint* view, int hero, const Bearings* bearings, float* features
) noexcept nogil:
    """The lead goal: every hero's distance to it, and what each step from `hero` gains."""
    cdef int other, square = w.state.hero[hero].at, goal = bearings.lead
    cdef const uint16_t* route = route_to_goal(w, goal, hero)
    cdef float* game = features + AT_GAME
    game[<int>G_GOAL_OPEN], game[<int>G_GOAL_STAFFED] = has(bearings.open, goal), has(bearings.staffed, goal)
    game[<int>G_GOAL_IS_WORK] = w.mission.goal[goal].kind <= SEARCH_GOAL
    game[<int>G_GOAL_DISTANCE], game[<int>G_GOAL_HERE] = squashed(route[square]), route[square] == 0
    game[<int>G_DOOR_DISTANCE] = share(steps_to_door(w, route, square), SPRINT_SQUARES)
    for other in range(w.mission.heroes):
        if in_play(w, other):
            features[AT_HEROES + hero_place(w, view.seat, other) * HERO_WIDTH + H_GOAL_DISTANCE] = squashed(
                route[w.state.hero[other].at] - route[square])
    _write_gains(bearings.nearer[goal], sloping(w.board, route, square, w.state.sealed, -1), features + AT_DIRECTIONS)


cdef void _write_terms(const World* w, int index, float* out) noexcept nogil:
    cdef const Goal* goal = &w.mission.goal[index]
    out[<int>O_TIMER] = nearby(w.state.timer[index])
    if goal.kind == KILL_GOAL:
        out[<int>O_REMAINING] = squashed(max(0, goal.count - kills_towards(w, goal)))
    elif goal.kind == SURVIVE_GOAL:
        out[<int>O_REMAINING] = squashed(max(0, goal.count + 1 - w.state.turn))
    if still_needs(w, index):
        out[<int>O_NEEDS] = share(1 + goal.needs - MAX_GEAR, MAX_OBJECTS)


cdef void write_goals(const World* w, const Viewpoint* view, float* features) noexcept nogil:
    """Routes start from the seat's hero; the director's from the first hero on the board."""
    cdef int index, step, hero = view.hero
    cdef Bearings bearings
    cdef float* out
    if hero == NOBODY and heroes_in_play(w):
        hero = lowest(heroes_in_play(w))
    if hero == NOBODY:
        bearings.open, bearings.lead = open_goals(w), -1
    else:
        take_bearings(w, hero, &bearings)
    for index in range(w.mission.goals):
        out = features + AT_GOALS + index * GOAL_WIDTH
        out[<int>O_KIND] = share(1 + w.mission.goal[index].kind, KINDS_OF_GOAL)
        if has(w.state.goals_done, index):
            out[<int>O_DONE] = 1
            continue
        out[<int>O_OPEN] = has(bearings.open, index)
        _write_terms(w, index, out)
        if hero != NOBODY:
            step = lowest(bearings.nearer[index] | bit(STAIRS))
            out[<int>O_STAFFED] = has(bearings.staffed, index)
            out[<int>O_DISTANCE] = _remoteness(bearings.distance[index])
            out[<int>O_STEP_DX], out[<int>O_STEP_DY] = DX[step], DY[step]
    if bearings.lead >= 0:
        _write_lead(w, view, hero, &bearings, features)


cdef void write_surroundings(World* w, int hero, float* features) noexcept nogil:
    cdef Surroundings around
    cdef int direction, square = w.state.hero[hero].at
    cdef uint64_t doors = w.board.edges[square] >> SIDES
    cdef float* out
    if survey(w, hero, &around):
        features[AT_GAME + G_INFECTED_BESIDE] = share(around.beside_here, 4)
        features[AT_GAME + G_THREAT] = share(around.threats_here, 8)
        for direction in range(COMPASS):
            out = features + AT_DIRECTIONS + direction * DIRECTION_WIDTH
            out[<int>D_GRAB_TESTS] = share(around.grab_tests[direction], 4)
            out[<int>D_INFECTED_BESIDE] = share(around.beside[direction], 4)
            out[<int>D_THREAT] = share(around.threats[direction], 8)
    while doors:
        direction = pop(&doors)
        if has(w.state.closed, door_at(w.board, square, direction)):
            features[AT_DIRECTIONS + direction * DIRECTION_WIDTH + D_CLOSED_DOOR] = (
                0.5 if is_active(w, square + OFFSET[direction]) else 1)


cdef void write_approaches(const World* w, int square, float* rows) noexcept nogil:
    """For an infected being moved, `goal_gain` is towards the nearest hero of another seat."""
    cdef uint64_t rest = detectable_heroes(w) & ~bit(w.state.seat)
    cdef int further, nearer, at, least = FAR, nearest = NOWHERE
    while rest:
        at = w.state.hero[pop(&rest)].at
        if route_to(w, at)[square] < least:
            least, nearest = route_to(w, at)[square], at
    if nearest != NOWHERE:
        nearer = nearer_steps(w, route_to(w, nearest), square, &further)
        _write_gains(nearer, further, rows)
