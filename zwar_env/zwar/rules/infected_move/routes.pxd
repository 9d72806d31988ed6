# The way that an infected takes: a shortest route by steps, with figures ignored.

from libc.stdint cimport uint64_t

from ...engine.state cimport World

cdef bint meets_closed_door(const World* w, int square, int direction) noexcept nogil
cdef int steps_towards(
    const World* w, int square, int goal, int movement, bint charging, bint passing
) noexcept nogil
cdef int straightest(const World* w, int square, int goal, uint64_t steps) noexcept nogil
cdef int next_step(const World* w, int square, int goal) noexcept nogil
cdef int heading_for(const World* w, int square, int hero, bint charging) noexcept nogil
