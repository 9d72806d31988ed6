"""Where a scripted hero wants to go, and what each step is worth."""

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.geometry.board cimport neighbour
from zwar_env.core.grid cimport DIRECTIONS, NOWHERE, OFFSET, SIDES
from ...board.figures cimport in_play, is_active
from ...board.goal_routes cimport is_staffed, lead_goal, nearer_steps, object_to_fetch, route_to_goal, way_to
from ...board.threats cimport Surroundings, gap
from ...engine.actions cimport A_OPEN, A_WAIT
from ...engine.flow cimport allowed_in
from ...engine.mission cimport Goal
from ...engine.state cimport Hero, Infected, State, World
from ...enums cimport AGENT_Z, EXIT_GOAL, KILL_GOAL
from ...observation.goal_rows cimport steps_to_door
from ...rules.hero_move.movement cimport steps_for
from ...rules.missions.goals cimport open_goals
from ..scoring cimport Choice, Style, consider

cdef enum:
    ESCORT_DISTANCE = 3  # how near a hero comes to a goal that is a teammate's to do


cdef int _lurker(const World* w, int hero) noexcept nogil:
    """The square of the nearest infected that an open goal wants killed and that will not come, or NOWHERE."""
    cdef uint64_t goals = open_goals(w), rest
    cdef const Goal* goal
    cdef const Infected* infected
    cdef int best = NOWHERE, square = w.state.hero[hero].at
    while goals:
        goal = &w.mission.goal[pop(&goals)]
        rest = w.state.on_board if goal.kind == KILL_GOAL else 0
        while rest:
            infected = &w.state.unit[pop(&rest)]
            if (not is_active(w, infected.at) and (goal.breed < 0 or goal.breed == infected.breed)
                    and (best == NOWHERE or gap(w, square, infected.at) < gap(w, square, best))):
                best = infected.at
    return best


cdef Heading heading_along(const World* w, const uint16_t* route, int hero, float pull) noexcept nogil:
    cdef Heading heading
    cdef int square = w.state.hero[hero].at, direction, onward, further
    cdef uint64_t level
    heading.distance, heading.pull, heading.detours = route[square], pull, 0
    heading.nearer = nearer_steps(w, route, square, &heading.further)
    heading.clear_run = steps_to_door(w, route, square)
    level = steps_for(w, hero, square)
    if heading.clear_run and not level & heading.nearer:  # figures are in the way
        level &= ~heading.further
        while level:
            direction = pop(&level)
            onward = neighbour(w.board, square, direction)
            if nearer_steps(w, route, onward, &further) & steps_for(w, hero, onward):
                heading.detours |= 1 << direction
    return heading


cdef Heading goal_heading(const World* w, const Style* style, int hero) noexcept nogil:
    cdef const State* s = w.state
    cdef int other, square, goal = lead_goal(w, hero), needs, lag = 0
    cdef const uint16_t* route
    cdef Heading heading
    cdef bint is_exit
    if goal < 0 or not has(open_goals(w), goal):
        square = _lurker(w, hero)
        if square != NOWHERE:
            return heading_along(w, way_to(w, square), hero, style.progress)
    if goal < 0:
        return Heading(0, 0, 0, 0, 0, 0)
    route, needs = route_to_goal(w, goal, hero), w.mission.goal[goal].needs
    is_exit = w.mission.goal[goal].kind == EXIT_GOAL
    heading = heading_along(w, route, hero, style.progress)
    for other in range(w.mission.heroes):
        if in_play(w, other) and w.mission.mode != AGENT_Z:
            lag = max(lag, route[s.hero[other].at] - heading.distance)
    if is_staffed(w, goal, hero) or (needs >= 0 and not has(s.hero[hero].holds, needs) and not is_exit
                                     and object_to_fetch(w, goal, hero) == NOWHERE):
        if heading.distance <= ESCORT_DISTANCE:  # keep the way in clear
            heading.pull = 0 if heading.distance > 1 else -style.progress / 2
    elif lag > style.exit_lag and is_exit and heading.distance > 0:
        heading.pull = 0  # all have the same goal now, so waiting cannot deadlock
    elif lag > style.lag:
        heading.pull *= style.ahead
    return heading


cdef float step_worth(
    const World* w, const Style* style, int hero, const Heading* heading, const Surroundings* around,
    int direction, bint last,
) noexcept nogil:
    """`last`: the hero will have no AP to fight or move again."""
    cdef float worth = heading.pull * (has(heading.nearer, direction) - has(heading.further, direction))
    cdef float exposure = (style.threat * (around.threats[direction] - around.threats_here)
                           + style.beside * (around.beside[direction] - around.beside_here))
    if has(heading.detours, direction):
        worth += heading.pull / 2
    if heading.distance == 0 and heading.pull > 0 and has(heading.further, direction):
        worth -= style.work  # it would cost the next turn's search, task or exit
    if w.mission.spawns_at[neighbour(w.board, w.state.hero[hero].at, direction)]:
        worth -= 0.01
    return worth - style.grab_test * around.grab_tests[direction] - exposure * (1 if last else 0.25)


cdef Choice best_step(
    const World* w, const Style* style, int hero, const Heading* heading, const Surroundings* around,
    int block, bint last,
) noexcept nogil:
    """The best legal id of a block of directions; A_WAIT if there is none."""
    cdef uint64_t rest = allowed_in(w.state, block, DIRECTIONS)
    cdef Choice best = Choice(A_WAIT, -1000)
    cdef int direction
    while rest:
        direction = pop(&rest)
        consider(w, &best, block + direction, step_worth(w, style, hero, heading, around, direction, last))
    return best


cdef void consider_doors(
    const World* w, const Style* style, int hero, const Heading* heading, Choice* best
) noexcept nogil:
    cdef const Hero* opener = &w.state.hero[hero]
    cdef uint64_t sides = allowed_in(w.state, A_OPEN, SIDES) & heading.nearer
    cdef int side
    while sides:
        side = pop(&sides)
        consider(w, best, A_OPEN + side, heading.pull * (
            0.95 if opener.ap >= 3 or is_active(w, opener.at + OFFSET[side]) else style.late_door))
