# The heroes' routes to their goals: by steps, through any door that is not sealed.

from libc.stdint cimport int16_t, uint16_t, uint64_t, uint8_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport Board, door_at
from zwar_env.core.geometry.paths cimport slopes
from zwar_env.core.grid cimport COMPASS, SIDES, STAIRS
from ..engine.mission cimport Mission
from ..engine.state cimport World
from ..enums cimport MAX_GOALS


cdef struct Bearings:  # from one hero's square
    int lead  # a goal, or -1
    const uint16_t* route  # to the lead goal
    uint8_t open, staffed  # goals
    uint16_t distance[MAX_GOALS]  # to each goal that is not done
    uint16_t nearer[MAX_GOALS]  # directions

cdef void prefetch_routes(const World* w, int square) noexcept nogil
cdef int plan_stock(Mission* mission) noexcept nogil
cdef void fill_stock(Mission* mission, int16_t* queue) noexcept nogil
cdef const uint16_t* way_to(const World* w, int square) noexcept nogil
cdef int object_to_fetch(const World* w, int goal, int hero) noexcept nogil
cdef const uint16_t* route_to_goal(const World* w, int goal, int hero) noexcept nogil
cdef bint is_staffed(const World* w, int goal, int hero) noexcept nogil
cdef void take_bearings(const World* w, int hero, Bearings* bearings) noexcept nogil
cdef int lead_goal(const World* w, int hero) noexcept nogil
cdef int nearer_steps(const World* w, const uint16_t* route, int square, int* further) noexcept nogil


cdef inline int steps_down(
    const Board* board, const uint16_t* field, int square, uint64_t barred, int sign
) noexcept nogil:
    """Those of the `slopes` that are steps. It reads one table of the board, unless a door may be barred."""
    cdef int side, found = slopes(board, field, square, sign), openings = board.openings[square]
    cdef uint64_t doorways = (openings ^ openings >> COMPASS) & found & (bit(SIDES) - 1)
    found = found & (openings & 0xFF | 1 << STAIRS) | doorways
    while barred and doorways:
        side = pop(&doorways)
        found ^= has(barred, door_at(board, square, side)) << side
    return found
