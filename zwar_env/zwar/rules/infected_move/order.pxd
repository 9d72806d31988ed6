# The infected move: grapplers bite, and then the rest act, nearest first.

from libc.stdint cimport uint16_t

from ...engine.state cimport Frame, World

cdef void run_infected_move(World* w, Frame* f) noexcept nogil
cdef void measure_nearness(const World* w, uint16_t* nearness) noexcept nogil
