# The one writer of what a seat knows. Nothing here reads another seat's hand, the director deck or the seed.

from ..engine.state cimport World
from .tables cimport Entities

cdef int focus_of(const World* w, int seat) noexcept nogil
cdef void write_facts(World* w, int seat, Entities* e) noexcept nogil  # the tables that the features widen
cdef void write_entities(World* w, int seat, Entities* e) noexcept nogil
