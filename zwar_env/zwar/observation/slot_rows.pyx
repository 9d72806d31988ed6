"""The rows of the target slots, and the figures' distances from each step."""

from libc.stdint cimport int16_t, uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.features cimport clipped
from zwar_env.core.geometry.board cimport Board, floor_of, neighbour, ways_from
from zwar_env.core.grid cimport COMPASS, DX, DY, MAX_WIDTH, OFFSET, STAIRS, column, row
from zwar_env.core.lanes cimport (
    Lanes, every_lane, first_lane, lanes_of, larger_lanes, least_lane, put_lanes, smaller_lanes, spans_from,
)
from ..board.figures cimport is_free
from ..engine.actions cimport A_TARGET, EXECUTE, SLOTS
from ..engine.flow cimport allowed_in, hero_place
from ..engine.state cimport CHARGE_TARGET, Infected, Shot, State
from ..enums cimport AGENT_TARGET, IN_PLAY, MAX_BREEDS, MAX_HEROES, NOBODY, ZOMBIE
from ..rules.attacking.shots cimport plan_shot
from .odds cimport kill_percent
from .tables cimport (
    BOND_OWN, BOND_RIVALS, MARK_AIMED_AT, MARK_AIMED_AT_OFFHAND, MARK_IN_QUESTION, MARK_OWED_TEST, MARK_QUEUED,
    MARK_YET_TO_MOVE, POSE_FACING_N, POSE_GRAPPLING_0, POSE_HELD_N, POSE_PRONE, WAY_FREE, DirectionRow, HeroRow,
)

cdef enum:
    STOREY = 256  # added to dy for each floor, which puts another floor's figures beyond UNREACHED
    UNREACHED = 128  # which a column's seven bits turn to 0

cdef int16_t BUT_THE_FIRST[8]
BUT_THE_FIRST[0] = MAX_WIDTH


cdef void _write_oddities(const World* w, int seat, int target, SlotRow* out) noexcept nogil:
    """All that sets a target apart from an ordinary zombie on a square of its own."""
    cdef const Infected* infected = &w.state.unit[target if target < AGENT_TARGET else 0]
    if target >= AGENT_TARGET:
        out.figure = MAX_BREEDS + (1 if target < CHARGE_TARGET else 2)
        out.bonds = bit(BOND_OWN if (target & 1) == seat else BOND_RIVALS)
        return
    out.kills_needed, out.bonds = w.mission.breed[infected.breed].kill_points - infected.wounds - 1, infected.provoked
    if infected.victim != NOBODY:
        out.pose, out.marks = <int>POSE_GRAPPLING_0 + hero_place(w, seat, infected.victim), 0
    elif infected.holder != NOBODY:
        out.pose = <int>POSE_HELD_N + infected.facing
    if infected.controller != NOBODY:
        out.bonds |= bit(BOND_OWN if infected.controller == seat else BOND_RIVALS)


cdef void _mark_slots(const World* w, Question question, SlotRow* rows) noexcept nogil:
    cdef const State* s = w.state
    cdef int slot, target, aim = MARK_AIMED_AT
    if s.acting.aim_target != NOBODY and s.acting.aim_card == s.hero[s.acting.hero].offhand:
        aim = MARK_AIMED_AT_OFFHAND
    for slot in range(s.slots):
        target = s.slot[slot]
        rows[slot].marks |= (
            (target == s.acting.aim_target) << aim | has(s.acting.owed_tests, target) << <int>MARK_OWED_TEST
            | has(s.yet_to_move, target) << <int>MARK_YET_TO_MOVE | (target == question.target) << <int>MARK_IN_QUESTION
            | has(question.queued, target) << <int>MARK_QUEUED)
        if has(s.yet_to_move, target):
            rows[slot].order = clipped(s.order[target])


cdef inline void _write_steps(
    const World* w, int focus, Lanes near_infected, Lanes near_heroes, DirectionRow* rows
) noexcept nogil:
    cdef int16_t infected[COMPASS]
    cdef int16_t heroes[COMPASS]
    cdef int direction, kept, ways = ways_from(w.board, focus, w.state.closed)
    put_lanes(infected, near_infected)
    put_lanes(heroes, near_heroes)
    for direction in range(COMPASS):
        kept = -(ways >> direction & 1)
        rows[direction].way = (<int>WAY_FREE + (not is_free(w, focus + (OFFSET[direction] & kept)))) & kept
        rows[direction].infected_distance = infected[direction] & kept & 127
        rows[direction].hero_distance = heroes[direction] & kept & 127
    if has(ways, STAIRS):
        rows[<int>STAIRS].way = <int>WAY_FREE + (not is_free(w, neighbour(w.board, focus, STAIRS)))


cdef void write_slots(const World* w, const Viewpoint* view, Question question, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    cdef const Board* board = w.board
    cdef const HeroRow* hero
    cdef const Infected* infected
    cdef SlotRow* out
    cdef int16_t hero_x[8]
    cdef int16_t hero_y[8]
    cdef int slot, target, square, dx, dy, floors, distance, height = board.height
    cdef int x = column(view.focus), y = row(view.focus), floor = floor_of(board, view.focus)
    cdef uint64_t unaware = 0 if s.acting.hero == NOBODY else ~s.acting.seen_by
    cdef bint tough = w.mission.breed[ZOMBIE].kill_points > 1
    cdef Lanes step_x = lanes_of(<const int16_t*>DX), step_y = lanes_of(<const int16_t*>DY)
    cdef Lanes across = every_lane(MAX_WIDTH)
    cdef Lanes near_infected = every_lane(UNREACHED), near_heroes = near_infected
    put_lanes(hero_x, every_lane(4 * STOREY))
    put_lanes(hero_y, across)
    hero_x[0] = hero_y[0] = 0  # the focus, and then the heroes
    for slot in range(MAX_HEROES):
        hero = &e.heroes[slot]
        dx, dy = hero.dx + 4 * STOREY * (hero.status != IN_PLAY), hero.dy + STOREY * hero.floors_away
        hero_x[1 + slot], hero_y[1 + slot] = dx, dy
        if slot or e.game.is_director:
            near_heroes = smaller_lanes(near_heroes, spans_from(step_x, step_y, dx, dy))
    cdef Lanes heroes_x = lanes_of(hero_x), heroes_y = lanes_of(hero_y), heroes_only = lanes_of(BUT_THE_FIRST), spans
    for slot in range(s.slots):
        target, square, out = s.slot[slot], s.slot_square[slot], &e.slots[slot]
        floors = floor_of(board, square) - floor
        dx, dy = column(square) - x, row(square) - y - floors * height
        out.dx, out.dy, out.floors_away = dx, dy, floors
        dy += STOREY * floors
        spans = smaller_lanes(across, spans_from(heroes_x, heroes_y, dx, dy))
        distance = first_lane(spans)
        out.distance, out.hero_distance = distance, least_lane(larger_lanes(spans, heroes_only))
        if target < AGENT_TARGET:
            infected = &s.unit[target]
            out.figure, out.marks = 1 + infected.breed, has(unaware, target) & ~infected.prone
            out.pose = max(<int>POSE_FACING_N + infected.facing, <int>POSE_PRONE * infected.prone)
            if tough | infected.breed | infected.provoked | ~(infected.victim & infected.holder & infected.controller):
                _write_oddities(w, view.seat, target, out)
            if distance and infected.victim == NOBODY:
                near_infected = smaller_lanes(near_infected, spans_from(step_x, step_y, dx, dy))
        else:
            _write_oddities(w, view.seat, target, out)
    if s.acting.owed_tests | s.yet_to_move | question.queued or s.acting.aim_target & question.target != NOBODY:
        _mark_slots(w, question, e.slots)
    _write_steps(w, view.focus, near_infected, near_heroes, e.directions)


cdef void write_odds(const World* w, SlotRow* rows) noexcept nogil:
    """Of the attacks that the seat to act is offered."""
    cdef const State* s = w.state
    cdef int verb, slot
    cdef uint64_t rest
    cdef Shot shot
    for verb in range(<int>EXECUTE):
        rest = allowed_in(s, A_TARGET + verb * SLOTS, SLOTS) if s.targets[verb] else 0
        while rest:
            slot = pop(&rest)
            shot = plan_shot(w, s.seat, verb, s.slot[slot])
            (&rows[slot].fire)[verb] = kill_percent(&shot)
