from ..engine.state cimport World
from .tables cimport Entities, Viewpoint

cdef void write_threats(World* w, const Viewpoint* view, Entities* e) noexcept nogil
cdef void write_watch(const World* w, int hero, int rival, Entities* e) noexcept nogil
cdef void write_squares(const World* w, const Viewpoint* view, Entities* e) noexcept nogil
