# The observation's planes: the 13x13 view round a square.

from libc.stdint cimport uint8_t

from zwar_env.core.geometry.board cimport Board
from ..engine.mission cimport Mission
from ..engine.state cimport World

cdef int terrain_size(const Board* board) noexcept nogil
cdef void draw_terrain(const Mission* mission, uint8_t* terrain) noexcept nogil
cdef void draw_view(const World* w, int centre, uint8_t* planes) noexcept nogil
