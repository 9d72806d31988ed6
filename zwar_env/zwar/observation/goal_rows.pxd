from libc.stdint cimport uint16_t

from ..engine.state cimport World
from .tables cimport Entities, Viewpoint

cdef int steps_to_door(const World* w, const uint16_t* route, int square) noexcept nogil
cdef void write_goals(const World* w, const Viewpoint* view, Entities* e) noexcept nogil
