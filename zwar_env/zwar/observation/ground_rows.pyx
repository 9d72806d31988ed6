"""The rows of the directions, and of the squares round the focus."""

from libc.stdint cimport uint64_t, uint8_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport Door, door_at, neighbour, ways_from
from zwar_env.core.geometry.view cimport index_in_view, square_in_view
from zwar_env.core.grid cimport COMPASS, OFFSET, SIDES, VIEW, VIEW_AREA, VIEW_RADIUS, WEST, size
from ..board.figures cimport is_active, vacate
from ..board.line_of_sight cimport sees_past
from ..board.threats cimport Surroundings, survey
from ..engine.actions cimport ACTION_WORDS, ASK_AREA, ASK_CONTROLLED, ASK_PLACE, ASK_STEP, A_SQUARE
from ..engine.state cimport State
from ..enums cimport NOBODY
from ..rules.attacking.alert cimport covers
from ..rules.attacking.explosives cimport in_blast
from .outlook_rows cimport write_places
from .planes cimport PADDED, cut_marks
from .tables cimport (
    DOORWAY_CLOSED, DOORWAY_OPEN, DOORWAY_TO_CLOSED_ROOM, GROUND_DOOR_NORTH, GROUND_SHUT_NORTH, GROUND_STAIRS,
    WATCH_COVERED, WATCH_SEEN, WATCH_UNSEEN, DirectionRow, SlotRow, SquareRow,
)


cdef void write_threats(World* w, const Viewpoint* view, Entities* e) noexcept nogil:
    """What is round the seat's hero, unless the seat is moving an infected."""
    cdef const State* s = w.state
    if view.hero == NOBODY or s.seat == view.seat and (s.decision == ASK_STEP or s.decision == ASK_CONTROLLED):
        return
    cdef Surroundings around
    cdef int direction, square = s.hero[view.hero].at
    cdef uint64_t doors = w.board.edges[square] >> SIDES
    cdef DirectionRow* out
    if survey(w, view.hero, &around):
        e.game.infected_beside, e.game.threat = around.beside_here, around.threats_here
        for direction in range(COMPASS):
            out = &e.directions[direction]
            out.grab_tests, out.infected_beside = around.grab_tests[direction], around.beside[direction]
            out.threat = around.threats[direction]
    while doors:
        direction = pop(&doors)
        e.directions[direction].door = (
            DOORWAY_OPEN if not has(s.closed, door_at(w.board, square, direction))
            else DOORWAY_CLOSED if is_active(w, square + OFFSET[direction]) else DOORWAY_TO_CLOSED_ROOM)


cdef inline int _watch(World* w, int rival, int square, int shield) noexcept nogil:
    if covers(w, rival, square, shield):
        return WATCH_COVERED
    return WATCH_SEEN if sees_past(w, rival, square, shield) else WATCH_UNSEEN


cdef void write_watch(const World* w, int hero, int rival, Entities* e) noexcept nogil:
    """The rival looks at a copy of the game, in which the hero's own figure blocks no line."""
    cdef State moved = w.state[0]
    cdef World there = w[0]
    cdef int direction, square = moved.hero[hero].at, shield = moved.hero[hero].shield
    cdef uint64_t ways = ways_from(w.board, square, moved.closed)
    there.state = &moved
    vacate(&there, square)
    e.game.watched = _watch(&there, rival, square, shield)
    while ways:
        direction = pop(&ways)
        e.directions[direction].watched = _watch(&there, rival, neighbour(w.board, square, direction), shield)


cdef inline void _write_ground(const World* w, int focus, SquareRow* rows) noexcept nogil:
    cdef uint8_t marks[<int>PADDED]
    cdef uint8_t mark, stairs
    cdef int index
    cdef uint64_t rest = ~w.state.closed & w.board.all_doors
    cdef Door door
    cut_marks(w, focus, marks)
    for index in range(<int>PADDED):  # every door shut, and stairs that lead either way alike
        mark = marks[index]
        stairs = 1 << <int>GROUND_STAIRS if mark >> <int>GROUND_STAIRS else 0
        marks[index] = (mark & 63) | stairs | (mark >> (<int>GROUND_DOOR_NORTH - <int>GROUND_SHUT_NORTH) & 6)
    for index in range(VIEW_AREA):
        rows[index].ground, rows[index].offer = marks[index], 0
    while rest:
        door = w.board.door[pop(&rest)]
        index = index_in_view(w.board, focus, door.square)
        if index >= 0:
            rows[index].ground &= ~bit(<int>GROUND_SHUT_NORTH + (door.side == WEST))


cdef int _blasted(const World* w, int index, const SlotRow* slots) noexcept nogil:
    """The infected in a blast on a square of the view."""
    cdef const State* s = w.state
    cdef int slot, found = 0, dx = index % VIEW - VIEW_RADIUS, dy = index // VIEW - VIEW_RADIUS
    cdef int square = square_in_view(w.board, s.focus, index)
    for slot in range(s.slots):
        if slots[slot].pose and size(slots[slot].dx - dx) <= 1 and size(slots[slot].dy - dy) <= 1:
            found += in_blast(w, square, s.slot_square[slot])
    return found


cdef void write_squares(const World* w, const Viewpoint* view, Entities* e) noexcept nogil:
    cdef const State* s = w.state
    cdef int word, index
    cdef uint64_t rest
    cdef bint placing = s.seat == view.seat and (s.decision == ASK_AREA or s.decision == ASK_PLACE)
    if s.seat != view.seat or s.decision != ASK_AREA:
        _write_ground(w, view.focus, e.squares)
    for word in range(A_SQUARE >> 6, ACTION_WORDS if s.seat == view.seat else 0):
        rest = s.legal[word] & ~(bit(A_SQUARE & 63) - 1 if word == A_SQUARE >> 6 else 0)
        while rest:
            index = word * 64 + pop(&rest) - A_SQUARE
            e.squares[index].offer = 1 if placing else 1 + _blasted(w, index, e.slots)
    if placing:
        write_places(w, view.seat, e.squares)
