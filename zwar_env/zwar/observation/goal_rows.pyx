"""The rows of the goals, and the routes to them."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, has, lowest, pop
from zwar_env.core.features cimport put_large, small
from zwar_env.core.geometry.board cimport neighbour
from zwar_env.core.geometry.paths cimport FAR, sloping
from zwar_env.core.grid cimport DIRECTIONS, NOWHERE
from ..board.distances cimport route_to
from ..board.figures cimport detectable_heroes, heroes_in_play, in_play
from ..board.goal_routes cimport Bearings, nearer_steps, take_bearings
from ..engine.actions cimport ASK_CONTROLLED, ASK_STEP, SPRINT_SQUARES
from ..engine.flow cimport hero_place
from ..engine.mission cimport Goal
from ..engine.state cimport State
from ..enums cimport KILL_GOAL, MAX_GEAR, NOBODY, SEARCH_GOAL, SURVIVE_GOAL
from ..rules.missions.goals cimport kills_towards, open_goals, still_needs
from .tables cimport PROGRESS_DONE, PROGRESS_STARTED, DirectionRow, GameRow, GoalRow, HeroRow


cdef inline void _put_distance(small* columns, int distance) noexcept nogil:
    put_large(columns, -1 if distance == FAR else distance)


cdef int steps_to_door(const World* w, const uint16_t* route, int square) noexcept nogil:
    """How many steps of a route, up to SPRINT_SQUARES, can be taken before a closed door or its end."""
    cdef int steps, nearer
    for steps in range(SPRINT_SQUARES):
        nearer = sloping(w.board, route, square, w.state.closed, 1)
        if not nearer:
            return steps
        square = neighbour(w.board, square, lowest(nearer))
    return SPRINT_SQUARES


cdef inline void _write_gains(int nearer, int further, DirectionRow* rows) noexcept nogil:
    cdef int direction
    for direction in range(DIRECTIONS):
        rows[direction].goal_gain = has(nearer, direction) - has(further, direction)


cdef void _write_lead(const World* w, int seat, int hero, const Bearings* bearings, Entities* e) noexcept nogil:
    """The lead goal: every hero's distance to it, and what each step from `hero` gains."""
    cdef int other, steps, behind, lag = 0, square = w.state.hero[hero].at, goal = bearings.lead
    cdef HeroRow* out
    cdef const uint16_t* route = bearings.route
    cdef GameRow* game = &e.game
    game.lead_goal, game.goal_open, game.goal_staffed = 1 + goal, has(bearings.open, goal), has(bearings.staffed, goal)
    game.goal_here, game.goal_is_work = route[square] == 0, w.mission.goal[goal].kind <= SEARCH_GOAL
    put_large(&game.goal_distance, route[square])
    game.door_distance = steps_to_door(w, route, square)
    for other in range(w.mission.heroes):
        if in_play(w, other):
            out, steps = &e.heroes[hero_place(w, seat, other)], route[w.state.hero[other].at]
            _put_distance(&out.goal_distance, steps)
            behind = max(-63, min(63, steps - route[square]))
            out.behind, lag = behind, max(lag, behind)
    game.lag = lag
    _write_gains(bearings.nearer[goal], sloping(w.board, route, square, w.state.sealed, -1), e.directions)


cdef inline void _write_terms(const World* w, int seat, int index, GoalRow* out) noexcept nogil:
    cdef const Goal* goal = &w.mission.goal[index]
    if has(w.state.goals_started, index):
        out.timer = w.state.timer[index]
        out.progress, out.claimant = PROGRESS_STARTED, 1 + hero_place(w, seat, w.state.claimant[index])
    if goal.kind == KILL_GOAL:
        out.breed = 1 + goal.breed
        put_large(&out.remaining, max(0, goal.count - kills_towards(w, goal)))
    elif goal.kind == SURVIVE_GOAL:
        put_large(&out.remaining, max(0, goal.count + 1 - w.state.turn))
    if goal.needs >= 0 and still_needs(w, index):
        out.needs = 1 + goal.needs - MAX_GEAR


cdef void _write_approaches(const World* w, int square, DirectionRow* rows) noexcept nogil:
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


cdef void write_goals(const World* w, const Viewpoint* view, Entities* e) noexcept nogil:
    """Routes start from the seat's hero; the director's from the first hero on the board."""
    cdef const State* s = w.state
    cdef int index, hero = view.hero
    cdef Bearings bearings
    cdef GoalRow* out
    if hero == NOBODY and heroes_in_play(w):
        hero = lowest(heroes_in_play(w))
    if hero == NOBODY:
        bearings.open, bearings.lead = open_goals(w), -1
    else:
        take_bearings(w, hero, &bearings)
    for index in range(w.mission.goals):
        out = &e.goals[index]
        out.kind = 1 + w.mission.goal[index].kind
        if has(s.goals_done, index):
            out.progress = PROGRESS_DONE
            continue
        out.progress = has(bearings.open, index)
        _write_terms(w, view.seat, index, out)
        if hero != NOBODY:
            out.staffed = has(bearings.staffed, index)
            out.step = 1 + lowest(bearings.nearer[index]) if bearings.nearer[index] else 0
            _put_distance(&out.distance, bearings.distance[index])
    if bearings.lead >= 0:
        _write_lead(w, view.seat, hero, &bearings, e)
    if s.seat == view.seat and (s.decision == ASK_STEP or s.decision == ASK_CONTROLLED):
        _write_approaches(w, view.focus, e.directions)
