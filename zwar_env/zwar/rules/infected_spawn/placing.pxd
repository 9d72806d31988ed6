# Choosing one of the squares in `choices`, and putting a new infected on it.

from ...engine.state cimport Frame, World

cdef int placer_for(const World* w, int hero) noexcept nogil
cdef void place_infected(World* w, int seat, int subject, int breed, int focus) noexcept nogil
cdef void run_place(World* w, Frame* f) noexcept nogil
