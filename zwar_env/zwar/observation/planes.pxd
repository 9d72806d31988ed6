# The observation's planes: the 13x13 view round a square.

from libc.stdint cimport uint8_t

from zwar_env.core.geometry.board cimport Board
from zwar_env.core.grid cimport VIEW_AREA
from ..engine.mission cimport Mission
from ..engine.state cimport World

cdef enum:
    PADDED = VIEW_AREA + 7  # a whole number of vectors, with room for the last row's overrun

cdef int terrain_size(const Board* board) noexcept nogil
cdef void draw_terrain(const Mission* mission, uint8_t* terrain) noexcept nogil
cdef void cut_marks(const World* w, int centre, uint8_t* view) noexcept nogil  # PADDED bytes, as `ground` has them
cdef void prefetch_marks(const World* w, int centre) noexcept nogil
cdef void draw_view(const World* w, int centre, uint8_t* planes) noexcept nogil
