# Roamers, and the sinkholes of Agent Z.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_roamer
    BEGIN, HERO_CHOSEN

cdef int home_square(const World* w, int seat) noexcept nogil
cdef void place_roamer(World* w, int seat) noexcept nogil
cdef void spawn_roamer(World* w) noexcept nogil
cdef void open_sinkhole(World* w) noexcept nogil
cdef void run_roamer(World* w, Frame* f) noexcept nogil
