"""Doors, and the spawn of a room that becomes active."""

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport bit, has, insert, lowest, pop
from zwar_env.core.geometry.board cimport Door, Extent, door_at
from zwar_env.core.geometry.paths cimport FAR
from zwar_env.core.grid cimport OFFSET, SIDES, STRIDE
from ...board.distances cimport nearness_to
from ...board.figures cimport is_active, is_free
from ...engine.actions cimport A_CLOSE, A_KNOCK, A_OPEN
from ...engine.flow cimport allow, finish, push, roll, within
from ...engine.mission cimport RoomTable
from ...engine.state cimport FOR_ROOM_SPAWN, Frame, State, World
from ...enums cimport F_ROOMS, ROOM_DICE
from ..infected_spawn.placing cimport place_infected, placer_for


cdef void offer_doors(World* w, int hero) noexcept nogil:
    cdef const State* s = w.state
    cdef int side, door, square = s.hero[hero].at
    if not w.board.edges[square] >> SIDES:
        return
    for side in range(SIDES):
        door = door_at(w.board, square, side)
        if door < 0 or has(s.sealed | s.destroyed, door):
            continue
        if not has(s.closed, door):
            allow(w, A_CLOSE + side)
            continue
        allow(w, A_OPEN + side)
        if not is_active(w, square + OFFSET[side]):
            allow(w, A_KNOCK + side)


cdef void play_door_action(World* w, int hero, int action) noexcept nogil:
    cdef uint64_t door = bit(door_at(w.board, w.state.hero[hero].at, (action - A_OPEN) % SIDES))
    if within(action, A_CLOSE, SIDES):
        w.state.closed |= door
        return
    if action < A_CLOSE:
        w.state.closed &= ~door
    reveal_rooms(w, hero, door)


cdef void reveal_rooms(World* w, int hero, uint64_t doors) noexcept nogil:
    """Activate the closed rooms behind these doors, each with its spawn."""
    if doors:
        w.state.revealing |= doors
        push(w, F_ROOMS, hero)


cdef void choose_in_room(World* w, int room, int origin, int distance) noexcept nogil:
    """Set `choices` to the room's free squares at a distance, else the furthest within, else the nearest."""
    cdef const uint16_t* nearness = nearness_to(w, origin)
    cdef Extent extent = w.board.extent[room]
    cdef int sweep, x, y, square, misfit, best = FAR
    for sweep in range(2):
        for y in range(extent.top, extent.bottom + 1):
            for x in range(extent.left, extent.right + 1):
                square = y * STRIDE + x
                if w.board.room[square] != room or not is_free(w, square) or nearness[square] == FAR:
                    continue
                misfit = distance - nearness[square] if nearness[square] <= distance else nearness[square]
                best = min(best, misfit)
                if sweep == 1 and misfit == best:
                    insert(w.state.choices, square)


cdef bint _activate_next_room(World* w, Frame* f) noexcept nogil:
    cdef State* s = w.state
    cdef const Door* door
    cdef int inside, outside
    while s.revealing:
        door = &w.board.door[lowest(s.revealing)]
        inside, outside = door.square, door.square + OFFSET[door.side]
        if is_active(w, inside):
            inside, outside = outside, inside
        if not is_active(w, inside):
            f.target, f.square = w.board.room[inside], outside
            s.active |= bit(f.target)
            return True
        pop(&s.revealing)
    return False


cdef void run_rooms(World* w, Frame* f) noexcept nogil:
    """`hero` activated the room `target` from `square`; `count` of the breed `value` are yet to be placed."""
    cdef const RoomTable* table = &w.mission.room_table
    cdef int die = w.state.answer
    if f.step == NEXT_ROOM:
        if not _activate_next_room(w, f):
            finish(w)
        elif table.present:
            f.step = COUNTED
            roll(w, ROOM_DICE, f.target)
    elif f.step == COUNTED:
        f.step, f.value, f.count = NEXT_INFECTED, table.what[die - 1].breed, table.what[die - 1].count
    elif f.step == NEXT_INFECTED:
        f.step = MEASURED if f.count else NEXT_ROOM
        if f.count:
            roll(w, ROOM_DICE, f.target)
    else:
        f.step = NEXT_INFECTED
        f.count -= 1
        choose_in_room(w, f.target, f.square, table.distance[die - 1])
        place_infected(w, placer_for(w, f.hero), FOR_ROOM_SPAWN, f.value, f.square)
