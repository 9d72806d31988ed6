# The features of the heroes and of the target slots.

from ..engine.state cimport World
from .layout cimport Viewpoint

cdef void write_heroes(const World* w, const Viewpoint* view, float* rows) noexcept nogil
cdef void write_slots(const World* w, const Viewpoint* view, int in_question, float* rows) noexcept nogil
