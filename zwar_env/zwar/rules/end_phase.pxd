# The end phase: time advances, counters are removed, and the fallen get up.

from ..engine.state cimport World

cdef void stand_infected_up(World* w) noexcept nogil
cdef void end_phase(World* w) noexcept nogil
