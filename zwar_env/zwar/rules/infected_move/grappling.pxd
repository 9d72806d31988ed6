# Grabbing, biting and grapples.

from libc.stdint cimport uint32_t, uint64_t

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_grab
    GRAB_TEST, GRAB_TESTED, BITE_TEST, BITE_TESTED

cdef enum:  # the steps of run_grappler
    CHOOSE, CHOSEN

cdef uint64_t heroes_to_grab(const World* w, int square) noexcept nogil
cdef int grab_failure(const World* w, int hero, int unit) noexcept nogil
cdef void take_down(World* w, int hero, int unit) noexcept nogil
cdef void grab(World* w, int hero, int unit) noexcept nogil
cdef void bite(World* w, int hero, int unit) noexcept nogil
cdef void run_grab(World* w, Frame* f) noexcept nogil
cdef uint32_t unlike_grapplers(const World* w, int hero) noexcept nogil
cdef void choose_grappler(World* w, int hero, int sweep_to) noexcept nogil
cdef void run_grappler(World* w, Frame* f) noexcept nogil
