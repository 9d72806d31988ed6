# A hero's steps: moving, sprinting, crawling and diving.

from libc.stdint cimport uint32_t, uint64_t

from ...engine.state cimport Frame, World

cdef int steps_for(const World* w, int hero, int square) noexcept nogil
cdef int dives_for(const World* w, int hero, uint64_t steps) noexcept nogil
cdef uint32_t step_hero(World* w, int hero, int direction) noexcept nogil
cdef void take_steps(World* w, int hero, int direction, int steps) noexcept nogil
cdef void run_steps(World* w, Frame* f) noexcept nogil
cdef void move_by_action(World* w, int hero, int action) noexcept nogil
