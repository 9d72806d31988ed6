# The local view and the board view: planes, and the float features.

from libc.stdint cimport uint8_t

from zwar_env.core.rules cimport Canvas
from ..engine.state cimport World

cdef void observe_local(World* w, int seat, uint8_t* planes, float* features) noexcept nogil
cdef void observe_board(World* w, int seat, Canvas canvas, uint8_t* planes) noexcept nogil
