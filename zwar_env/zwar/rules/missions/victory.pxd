# The conditions of victory.

from ...engine.state cimport World

cdef bint is_dead(const World* w, int hero) noexcept nogil
cdef int prey_of(const World* w) noexcept nogil
cdef void judge(World* w, int death) noexcept nogil
cdef void run_out_of_turns(World* w) noexcept nogil
cdef void concede(World* w, int seat) noexcept nogil
cdef int payoff(const World* w, int seat) noexcept nogil
