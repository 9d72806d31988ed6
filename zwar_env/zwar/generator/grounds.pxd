from libc.stdint cimport uint64_t

from zwar_env.core.geometry.board cimport MAX_ROOMS
from zwar_env.core.grid cimport MAX_HEIGHT
from .blueprint cimport MOST_FLOORS, Aim, Blueprint, Incident, Terms
from .dice cimport Dice
from .floor cimport Floor, Lot
from .shapes cimport Rect, Spot
from .streets cimport Rects


cdef struct Grounds:  # floors joined by stairs, whose squares and rooms are handed out once each
    Dice* dice
    const Terms* terms
    Blueprint* blueprint  # which takes all that is placed
    bint mirrored
    Floor floor[MOST_FLOORS]
    uint64_t taken[MOST_FLOORS][MAX_HEIGHT]  # squares, a row to a word
    const Lot* room[MAX_ROOMS]
    uint64_t free_rooms


# False, or NULL, means that the map lacks a place that its mission needs, so that another must be drawn.
cdef bint lay_grounds(Grounds* grounds, int floors, bint mirrored) noexcept nogil
cdef bint find_street_ends(const Grounds* grounds, int depth, Rects* ends) noexcept nogil
cdef void take(Grounds* grounds, Rect area) noexcept nogil
cdef const Lot* take_room(Grounds* grounds, uint64_t choices) noexcept nogil
cdef bint take_square(
    Grounds* grounds, const Rect* areas, int count, const Spot* avoided, int avoid, int reach, Spot* spot
) noexcept nogil
cdef bint place_spawn_points(Grounds* grounds, int count, const Spot* start, int starts) noexcept nogil
cdef bint place_infected(Grounds* grounds, int count, const Spot* start, int starts, int breed) noexcept nogil
cdef bint place_items(Grounds* grounds, int count) noexcept nogil
cdef Aim* add_aim(Grounds* grounds, int kind, int subject, int variant) noexcept nogil
cdef Aim* add_room_aim(Grounds* grounds, int kind, int subject, int variant, Spot spot) noexcept nogil
cdef Incident* add_incident(Grounds* grounds, int turn, int after) noexcept nogil
