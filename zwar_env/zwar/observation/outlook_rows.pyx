"""What a player sees coming: the infected round each hero, their next move, and the routes from a new one."""

from libc.stdint cimport int16_t, uint16_t, uint64_t

from zwar_env.core.bits cimport bit, lowest, pop
from zwar_env.core.geometry.view cimport area_of, index_in_view
from zwar_env.core.grid cimport MAX_WIDTH, STRIDE, VIEW_AREA
from zwar_env.core.lanes cimport Lanes, count_below, every_lane, lanes_of, put_lanes, spans_from
from ..board.approaches cimport Approach, approach_of
from ..board.distances cimport route_to
from ..board.figures cimport breed_of, heroes_in_play
from ..board.goal_routes cimport lead_goal, route_to_goal
from ..engine.actions cimport ASK_AREA, ASK_CHASE, ASK_DIRECTOR_CARD, ASK_ORDER, ASK_STEP, ASK_VICTIM
from ..engine.flow cimport hero_place
from ..engine.state cimport State
from ..enums cimport AGENT_TARGET, AGENT_Z, DIRECTOR, IN_PLAY, MAX_HEROES
from .tables cimport NEAR, VERY_NEAR, HeroRow, SlotRow

cdef enum:
    ELSEWHERE = 4 * MAX_WIDTH  # added to an offset for each floor, so that no other floor is near


cdef void write_crowds(const World* w, Entities* e) noexcept nogil:
    """From the rows of the heroes and the slots. A lane is a hero, at one of the two distances."""
    cdef int16_t xs[8]
    cdef int16_t ys[8]
    cdef int16_t limits[8]
    cdef const SlotRow* slot
    cdef HeroRow* hero
    cdef int index
    for index in range(MAX_HEROES):
        hero = &e.heroes[index]
        xs[index] = xs[index + MAX_HEROES] = hero.dx + ELSEWHERE * hero.floors_away
        ys[index] = ys[index + MAX_HEROES] = hero.dy
        limits[index], limits[index + MAX_HEROES] = VERY_NEAR + 1, NEAR + 1
    cdef Lanes across = lanes_of(xs), down = lanes_of(ys), reach = lanes_of(limits), counted = every_lane(0)
    for index in range(w.state.slots):
        slot = &e.slots[index]
        if slot.hero_distance <= NEAR and w.state.slot[index] < AGENT_TARGET:
            counted = count_below(
                counted, spans_from(across, down, slot.dx + ELSEWHERE * slot.floors_away, slot.dy), reach)
    put_lanes(xs, counted)
    for index in range(w.mission.heroes):
        if e.heroes[index].status == IN_PLAY:
            e.heroes[index].infected_very_near, e.heroes[index].infected_near = xs[index], xs[index + MAX_HEROES]


cdef void write_approaches(const World* w, int seat, Entities* e) noexcept nogil:
    """For the seat to act. It follows routes, which costs too much for a hero's step or a tie."""
    cdef const State* s = w.state
    cdef uint64_t rest = s.on_board
    cdef Approach coming
    cdef HeroRow* out
    cdef int unit
    if (s.decision == ASK_STEP or s.decision == ASK_CHASE or s.decision == ASK_ORDER if seat == DIRECTOR
            else s.decision != ASK_DIRECTOR_CARD and s.decision != ASK_VICTIM):
        return
    while rest:
        unit = pop(&rest)
        if not approach_of(w, unit, &coming):
            continue
        out = &e.heroes[hero_place(w, seat, coming.hero)]
        if s.unit[unit].prone:
            out.due_if_standing += coming.steps <= coming.movement
        elif coming.steps <= coming.movement:
            out.due += 1
        else:
            out.due_if_charging += coming.steps <= breed_of(w, unit).charge
            out.due_if_faster += coming.steps <= coming.movement + 2
            out.due_later += coming.steps <= 2 * breed_of(w, unit).charge


cdef struct Nearest:  # by entry of the view, of the squares on offer there
    uint16_t steps[VIEW_AREA]
    int16_t square[VIEW_AREA]


cdef void _lower(const World* w, const uint16_t* route, Nearest* nearest) noexcept nogil:
    cdef const State* s = w.state
    cdef int line, square, index
    cdef uint64_t rest
    for line in range(w.board.rows):
        rest = s.choices[line]
        while rest:
            square = line * STRIDE + pop(&rest)
            index = area_of(w.board, square) if s.decision == ASK_AREA else index_in_view(w.board, s.focus, square)
            if index >= 0 and route[square] < nearest.steps[index]:
                nearest.steps[index], nearest.square[index] = route[square], square


cdef void write_places(const World* w, int seat, SquareRow* rows) noexcept nogil:
    """The `offer` of the squares or areas on which an infected may be placed, whose rows are marked with 1."""
    cdef uint64_t heroes = heroes_in_play(w) & ~(bit(seat) if w.mission.mode == AGENT_Z else 0), rest = heroes
    cdef int index, goal = lead_goal(w, lowest(heroes)) if heroes else -1, front = 0xFFFF
    cdef const uint16_t* route = NULL
    cdef Nearest nearest
    for index in range(VIEW_AREA):
        nearest.steps[index] = 0xFFFF
    while rest:
        _lower(w, route_to(w, w.state.hero[pop(&rest)].at), &nearest)
    if goal >= 0:
        route = route_to_goal(w, goal, lowest(heroes))
        while heroes:
            front = min(front, <int>route[w.state.hero[pop(&heroes)].at])
    for index in range(VIEW_AREA):
        if rows[index].offer:
            rows[index].offer = 1 + min(<int>nearest.steps[index], <int>MAX_WIDTH)
            if route != NULL and nearest.steps[index] != 0xFFFF and route[nearest.square[index]] < front:
                rows[index].offer = -rows[index].offer
