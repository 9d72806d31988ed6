# An infected under direct control: it moves freely through active squares, at its charge.

from ...engine.state cimport Frame, World

cdef void run_controlled(World* w, Frame* f) noexcept nogil
