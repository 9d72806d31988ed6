# Where a scripted seat moves an infected: among tied squares, or freely under direct control.

from ...engine.state cimport World
from .schemes cimport Scheme

cdef int best_quarry(const World* w, const Scheme* scheme) noexcept nogil
cdef int tied_step(World* w, const Scheme* scheme) noexcept nogil
cdef int controlled_action(World* w, const Scheme* scheme) noexcept nogil
cdef int spot_to_place(const World* w, const Scheme* scheme) noexcept nogil
