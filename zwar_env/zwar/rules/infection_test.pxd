# Grab, bite and infection tests, the stages of infection, and death.

from ..engine.state cimport Frame, World

cdef enum:  # the steps of run_test
    ROLL, READ, REROLL

cdef enum:  # the steps of run_infection
    NEXT_HERO, TESTED

cdef void refresh_ap(World* w, int hero) noexcept nogil
cdef void take_test(World* w, int hero, int highest_failure) noexcept nogil
cdef void run_test(World* w, Frame* f) noexcept nogil
cdef void next_stage(World* w, int hero, int cause) noexcept nogil
cdef void settle_deaths(World* w) noexcept nogil
cdef void run_infection(World* w, Frame* f) noexcept nogil
