from ..engine.state cimport World
from .tables cimport Entities, SquareRow

cdef void write_crowds(const World* w, Entities* e) noexcept nogil
cdef void write_approaches(const World* w, int seat, Entities* e) noexcept nogil
cdef void write_places(const World* w, int seat, SquareRow* rows) noexcept nogil
