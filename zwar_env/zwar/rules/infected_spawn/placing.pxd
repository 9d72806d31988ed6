# The infected's miniatures: choosing a square for one, putting it there, and taking it off.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_place
    BEGIN, AREA_CHOSEN, SQUARE_CHOSEN

cdef int placer_for(const World* w, int hero) noexcept nogil
cdef void place_infected(World* w, int seat, int subject, int breed, int focus) noexcept nogil
cdef void run_place(World* w, Frame* f) noexcept nogil
cdef int nearest_free_square(const World* w, int square) noexcept nogil
cdef int miniatures_left(const World* w, int breed) noexcept nogil
cdef int new_infected(World* w, int breed, int square) noexcept nogil
cdef void put_infected(World* w, int unit, int square, bint prone) noexcept nogil
cdef void forget_infected(World* w, int unit) noexcept nogil
cdef void remove_infected(World* w, int unit) noexcept nogil
