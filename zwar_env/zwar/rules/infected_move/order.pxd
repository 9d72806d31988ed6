# The infected move: grapplers bite, and then the rest act, nearest first.

from libc.stdint cimport uint16_t

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_infected_move
    BEGIN, BITING, NEXT_MOVER, ORDER_ANSWERED

cdef void run_infected_move(World* w, Frame* f) noexcept nogil
cdef void measure_nearness(const World* w, uint16_t* nearness) noexcept nogil
