"""The rows of the target slots, and the figures' distances from each step."""

from libc.stdint cimport int16_t, int8_t, uint64_t, uint8_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.features cimport clipped
from zwar_env.core.geometry.board cimport neighbour, ways_from
from zwar_env.core.grid cimport COMPASS, DX, DY, MAX_WIDTH, STAIRS
from zwar_env.core.lanes cimport Lanes, every_lane, lanes_of, put_lanes, smaller_lanes, spans_from
from ..board.crowding cimport free_around
from ..board.figures cimport is_free
from ..engine.actions cimport A_TARGET, EXECUTE, SLOTS
from ..engine.flow cimport allowed_in, hero_place
from ..engine.state cimport CHARGE_TARGET, Infected, Shot, State
from ..enums cimport AGENT_TARGET, IN_PLAY, MAX_BREEDS, MAX_HEROES, NOBODY
from ..rules.attacking.shots cimport plan_shot
from .odds cimport kill_percent
from .row_runs cimport RUN, Crowd, write_slot_run
from .slot_places cimport Outlook, Places, place_slots
from .tables cimport (
    BOND_OWN, BOND_RIVALS, MARK_AIMED_AT, MARK_AIMED_AT_OFFHAND, MARK_IN_QUESTION, MARK_OWED_TEST, MARK_QUEUED,
    MARK_YET_TO_MOVE, POSE_GRAPPLING_0, POSE_HELD_N, WAY_FREE, WAY_OCCUPIED, DirectionRow, HeroRow,
)

cdef enum:
    HERO_OFFSET = 2  # where `dx` lies in a hero's row, with `dy`, `floors_away` and one more column after it


cdef void _write_oddities(const World* w, int seat, int target, SlotRow* out) noexcept nogil:
    """All that sets a target apart from an infected that is on a square of its own, and nobody's."""
    cdef const Infected* infected = &w.state.unit[target if target < AGENT_TARGET else 0]
    if target >= AGENT_TARGET:
        out.figure = MAX_BREEDS + (1 if target < CHARGE_TARGET else 2)
        out.bonds = bit(BOND_OWN if (target & 1) == seat else BOND_RIVALS)
        return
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


cdef inline uint64_t _as_bytes(int directions) noexcept nogil:
    """A byte of 0 or 1 for each compass direction, the first lowest."""
    return (directions & 0x7F) * 0x0002040810204081ULL & 0x0101010101010101ULL | <uint64_t>(directions & 0x80) << 49


cdef inline void _write_steps(const World* w, int focus, const int8_t* infected, Entities* e) noexcept nogil:
    cdef const HeroRow* hero
    cdef DirectionRow* rows = e.directions
    cdef int16_t heroes[COMPASS]
    cdef uint64_t kept, kinds
    cdef int index, dx, ways = ways_from(w.board, focus, w.state.closed), free = free_around(w, focus, 1)
    cdef Lanes near = every_lane(MAX_WIDTH)
    for index in range(not e.game.is_director, w.mission.heroes):
        hero = &e.heroes[index]
        dx = hero.dx + 4 * MAX_WIDTH * ((hero.status != IN_PLAY) | (hero.floors_away != 0))
        near = smaller_lanes(near, spans_from(lanes_of(<const int16_t*>DX), lanes_of(<const int16_t*>DY), dx, hero.dy))
    put_lanes(heroes, near)
    kept = _as_bytes(ways) * (MAX_WIDTH - 1)  # which also turns MAX_WIDTH, for none, to 0
    kinds = _as_bytes(ways) * <int>WAY_OCCUPIED - _as_bytes(ways & free)
    for index in range(COMPASS):
        rows[index].infected_distance = infected[index] & kept >> 8 * index
        rows[index].way = <uint8_t>(kinds >> 8 * index)
        rows[index].hero_distance = heroes[index] & kept >> 8 * index
    if has(ways, STAIRS):
        rows[<int>STAIRS].way = <int>WAY_FREE + (not is_free(w, neighbour(w.board, focus, STAIRS)))


cdef void write_slots(const World* w, const Viewpoint* view, Question question, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    cdef Outlook by
    cdef Places places
    cdef Crowd crowd
    cdef int slot
    cdef uint64_t odd = 0
    by.x, by.y, by.floor, by.height, by.heroes = e.game.x, e.game.y, e.game.floor, e.game.height, 0
    for slot in range(MAX_HEROES):
        memcpy(by.hero[by.heroes], <const int8_t*>&e.heroes[slot] + HERO_OFFSET, 4)
        by.heroes += e.heroes[slot].status == IN_PLAY
    place_slots(&by, s.slots, s.slot, s.slot_square, &places)
    crowd.breeds = &s.unit[0].breed
    crowd.kill_points = &w.mission.breed[0].kill_points
    crowd.targets, crowd.slots = <const uint8_t*>s.slot, s.slots
    crowd.unaware = 0 if s.acting.hero == NOBODY else ~s.acting.seen_by
    for slot in range((crowd.slots + RUN - 1) // RUN):
        odd |= write_slot_run(&crowd, &places, slot * RUN, <uint8_t*>e.slots)
    while odd:
        slot = pop(&odd)
        _write_oddities(w, view.seat, s.slot[slot], &e.slots[slot])
    if s.acting.owed_tests | s.yet_to_move | question.queued or s.acting.aim_target & question.target != NOBODY:
        _mark_slots(w, question, e.slots)
    _write_steps(w, view.focus, places.nearest, e)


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
