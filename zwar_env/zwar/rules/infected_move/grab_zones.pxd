# Grab zones: the five squares in front of and beside a standing infected.

from libc.stdint cimport uint32_t

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_grab_zones
    NEXT_TEST, TESTED

cdef uint32_t grab_tests_for(const World* w, int hero, int start, int end) noexcept nogil
cdef void take_grab_tests(World* w, int hero, uint32_t units) noexcept nogil
cdef void run_grab_zones(World* w, Frame* f) noexcept nogil
