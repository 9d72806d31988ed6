from zwar_env.core.rules cimport Table
from ..engine.mission cimport Figure

cdef int inches_of(const Table* t, const Figure* f, bint running) noexcept nogil
cdef void move_to(const Table* t, int figure, int square) noexcept nogil
cdef bint step(const Table* t, int direction) noexcept nogil
