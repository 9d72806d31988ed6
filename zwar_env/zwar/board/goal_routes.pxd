# The heroes' routes to their goals: by steps, through any door that is not sealed.

from libc.stdint cimport int16_t, uint16_t, uint8_t

from zwar_env.core.geometry.board cimport Board
from zwar_env.core.grid cimport STRIDE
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


cdef inline int fields_abreast(const Board* board) noexcept nogil:
    """A narrow board's stocked fields share their rows in pairs, and so take half the pages."""
    return 2 if 2 * board.width <= STRIDE else 1


cdef inline uint16_t* stocked(const Mission* mission, int index) noexcept nogil:
    """A field of the stock. Only the board's own squares may be read as distances."""
    cdef int shift = fields_abreast(&mission.board) - 1
    return mission.routes + (index >> shift) * mission.board.squares + (index & shift) * (STRIDE // 2)
