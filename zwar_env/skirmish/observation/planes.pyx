"""The planes: the doors that differ from the map, and the pieces."""

from libc.stdint cimport uint8_t, uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.geometry.board cimport Door
from zwar_env.core.grid cimport NORTH, NOWHERE, column, row
from zwar_env.kit.engine cimport NORTH_PLANE, WEST_PLANE, mark, stage_of
from ..engine.mission cimport DOOR, OPEN_DOOR, Figure, Mission
from ..engine.state cimport State, everyone, is_zombie, mission_of, state_of, supply_at


cdef void paint_doors(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Door* door
    cdef uint64_t rest = s.open_doors ^ mission_of(t).open_doors
    cdef int index
    while rest:
        index = pop(&rest)
        door = &stage_of(t).board.door[index]
        mark(window, NORTH_PLANE if door.side == NORTH else WEST_PLANE, door.square,
             OPEN_DOOR if has(s.open_doors, index) else DOOR)


cdef inline void _put(Window window, int plane, int square, int value) noexcept nogil:
    """`mark` with no branch, since whether a piece is in view is a toss-up. One outside changes nothing."""
    cdef unsigned int x = column(square) - window.left, y = row(square) - window.top
    cdef int inside = (x < <unsigned int>window.width) & (y < <unsigned int>window.height)
    cdef uint8_t unseen
    cdef uint8_t* targets[2]
    targets[0], targets[1] = &unseen, window.planes + (plane * window.area + y * window.width + x) * inside
    targets[inside][0] = value


cdef void paint(const Table* t, int seat, const Window* view) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Figure* f
    cdef Window window = view[0]
    cdef uint64_t rest = everyone(t)
    cdef int index
    for index in range(m.entries):
        _put(window, P_ITEM, m.entry[index], 3)
    while rest:
        f = &s.figure[pop(&rest)]
        _put(window, P_FIGURE, f.at, 1 + (f.seat != seat) + is_zombie(f) * (2 + f.profile - (f.seat != seat)))
        _put(window, P_PRONE, f.at, f.prone)
        if f.dropped_at != NOWHERE:
            _put(window, P_ITEM, f.dropped_at, 2)
    for index in range(s.noises):
        _put(window, P_NOISE, s.noise[index], s.volume[index])
    rest = s.supplies
    while rest:
        _put(window, P_ITEM, supply_at(t, pop(&rest)), 1)
