# Doors, and the spawn of a room that becomes active.

from libc.stdint cimport uint64_t

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_rooms
    NEXT_ROOM, COUNTED, NEXT_INFECTED, MEASURED

cdef void offer_doors(World* w, int hero) noexcept nogil
cdef void play_door_action(World* w, int hero, int action) noexcept nogil
cdef void reveal_rooms(World* w, int hero, uint64_t doors) noexcept nogil
cdef void choose_in_room(World* w, int room, int origin, int distance) noexcept nogil
cdef void run_rooms(World* w, Frame* f) noexcept nogil
