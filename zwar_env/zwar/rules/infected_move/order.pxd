# The infected move: grapplers bite, and then the rest act, nearest first.

from ...engine.state cimport Frame, World

cdef void run_infected_move(World* w, Frame* f) noexcept nogil
