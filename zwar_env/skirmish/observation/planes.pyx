"""The planes: the doors that differ from the map, and the pieces."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.geometry.board cimport Door
from zwar_env.core.grid cimport NORTH, NOWHERE
from zwar_env.kit.engine cimport NORTH_PLANE, WEST_PLANE, mark, stage_of
from ..engine.mission cimport DOOR, OPEN_DOOR, Figure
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


cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Figure* f
    cdef uint64_t rest = everyone(t)
    cdef int index
    for index in range(mission_of(t).entries):
        mark(window, P_ITEM, mission_of(t).entry[index], 3)
    while rest:
        f = &s.figure[pop(&rest)]
        mark(window, P_FIGURE, f.at, 3 + f.profile if is_zombie(f) else 1 + (f.seat != seat))
        if f.prone:
            mark(window, P_PRONE, f.at, 1)
        if f.dropped_at != NOWHERE:
            mark(window, P_ITEM, f.dropped_at, 2)
    for index in range(s.noises):
        mark(window, P_NOISE, s.noise[index], s.volume[index])
    rest = s.supplies
    while rest:
        mark(window, P_ITEM, supply_at(t, pop(&rest)), 1)
