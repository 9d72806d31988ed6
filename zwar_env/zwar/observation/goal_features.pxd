# The features of the goals, the routes to them, and the squares next to the seat's hero.

from libc.stdint cimport uint16_t

from ..engine.state cimport World
from .layout cimport Viewpoint

cdef int steps_to_door(const World* w, const uint16_t* route, int square) noexcept nogil
cdef void write_goals(const World* w, const Viewpoint* view, float* features) noexcept nogil
cdef void write_surroundings(World* w, int hero, float* features) noexcept nogil
cdef void write_approaches(const World* w, int square, float* rows) noexcept nogil
