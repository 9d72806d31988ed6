# The infected spawn: drop-offs, spawn rolls and arrivals.

from ...engine.state cimport Frame, World

cdef void run_spawn(World* w, Frame* f) noexcept nogil
