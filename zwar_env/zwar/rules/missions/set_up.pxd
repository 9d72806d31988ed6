# Setting a mission up: the board, roles, director cards and the buying of perks.

from libc.stdint cimport uint64_t

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_set_up
    ROLES, ROLE_CHOSEN, DEAL, DEALT, SHOP, BOUGHT

cdef void lay_out(World* w, uint64_t seed, int chapter) noexcept nogil
cdef void run_set_up(World* w, Frame* f) noexcept nogil
