from ..engine.state cimport World
from .tables cimport Entities, HeroRow, Viewpoint

cdef void write_heroes(const World* w, const Viewpoint* view, HeroRow* rows) noexcept nogil
cdef void write_cards(const World* w, const Viewpoint* view, Entities* e) noexcept nogil
cdef void write_options(const World* w, int seat, Entities* e) noexcept nogil
