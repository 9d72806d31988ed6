"""The pieces on the planes of an observation. All are public."""

from libc.stdint cimport uint64_t, uint8_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.geometry.board cimport Door
from zwar_env.core.grid cimport NOWHERE, OFFSET, SIDES, STRIDE, WEST, column, row
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport LEGAL_WORDS, NORTH_PLANE, Window, mark, stage_of
from ..engine.mission cimport BARRICADE, BREACH, Mission, mission_of
from ..engine.state cimport A_BARRICADE, A_BREACH, A_THROW, D_PLACE, D_REROLL, LIVING, State, actor, among, state_of
from ..rules.victory cimport unsearched
from .focus cimport focus_of, square_from
from .goals cimport Scent, route_to_prey, take_scent


cdef inline void stamp(const Window* window, int plane, int square, int value) noexcept nogil:
    """`mark` with no branch, since half of the pieces are out of view: those rewrite the first byte as it is."""
    cdef unsigned int x = column(square) - window.left, y = row(square) - window.top
    cdef int inside = -<int>((x < <unsigned int>window.width) & (y < <unsigned int>window.height))
    cdef uint8_t* place = window.planes + (<int>(plane * window.area + y * window.width + x) & inside)
    place[0] = value & inside | window.planes[0] & ~inside


cdef void paint_map(const Table* t, int seat, const Window* window) noexcept nogil:
    """Barricades and destroyed walls."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.barred
    cdef int gate, way, line
    cdef Door door
    while rest:
        gate = pop(&rest)
        door = stage_of(t).board.door[gate]
        mark(window, NORTH_PLANE + (door.side == WEST), door.square, BARRICADE + has(s.doubled, gate))
    for way in range(2 * s.breached):
        for line in range(stage_of(t).height):
            rest = s.breach[way][line]
            while rest:
                mark(window, NORTH_PLANE + way, line * STRIDE + pop(&rest), BREACH)


cdef void paint_work(const Table* t, const Window* window) noexcept nogil:
    """The AP put into a barricade or its removal, on the squares either side."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.begun
    cdef int gate, spent
    cdef Door door
    while rest:
        gate = pop(&rest)
        door, spent = stage_of(t).board.door[gate], min(s.erecting[gate] + s.removing[gate], 12)
        if spent:
            stamp(window, WORK_PLANE, door.square, spent)
            stamp(window, WORK_PLANE, door.square + OFFSET[door.side], spent)


cdef void paint_places(const Table* t, const Window* window) noexcept nogil:
    """Where a zombie may be placed, which is public."""
    cdef Scent scent
    cdef uint64_t rest
    cdef int word, square, focus = focus_of(t)
    take_scent(t, &scent)
    for word in range(LEGAL_WORDS):
        rest = state_of(t).head.legal[word]
        while rest:
            square = square_from(focus, 64 * word + pop(&rest))
            mark(window, PLACE_PLANE, square, max(1, 16 - route_to_prey(t, &scent, square)))


cdef void paint_action(const Table* t, const Window* window) noexcept nogil:
    """A carrier's trail, the square that a pass began on, and the square of what waits for an item or a reroll."""
    cdef const State* s = state_of(t)
    cdef int index
    for index in range(s.visited):
        mark(window, PLACE_PLANE, s.trail[index], 1)
    if s.foothold != NOWHERE:
        mark(window, PLACE_PLANE, s.foothold, 2)
    if among(s.pending, A_BARRICADE, SIDES) or among(s.pending, A_BREACH, SIDES):
        mark(window, PLACE_PLANE, actor(t).at + OFFSET[(s.pending - A_BARRICADE) % SIDES], 3)
    elif s.pending == A_THROW and s.head.decision == D_REROLL:
        mark(window, PLACE_PLANE, s.target, 3)


cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = s.present
    cdef int number, needed = unsearched(t)
    paint_work(t, window)
    paint_action(t, window)
    for number in range(m.humans):
        if s.human[number].fate == LIVING:
            stamp(window, HUMAN_PLANE, s.human[number].at, 1 + s.human[number].lives)
    while rest:
        number = pop(&rest)
        stamp(window, ZOMBIE_PLANE, s.zombie[number].at, 1 + has(s.recent, number))
    for number in range(m.car_doors):
        stamp(window, MARK_PLANE, m.car_door[number], 1)
    for number in range(m.searches):
        stamp(window, MARK_PLANE, m.search[number], 2 + has(needed, number))
    if s.head.decision == D_PLACE:
        paint_places(t, window)
