# Mission goals: tasks, timers and exits.

from libc.stdint cimport uint64_t

from ...engine.mission cimport Goal
from ...engine.state cimport World

cdef uint64_t open_goals(const World* w) noexcept nogil
cdef int kills_towards(const World* w, const Goal* goal) noexcept nogil
cdef bint still_needs(const World* w, int index) noexcept nogil
cdef void update_goals(World* w) noexcept nogil
cdef int goal_here(const World* w, int hero, int kind) noexcept nogil
cdef void carry_out_task(World* w, int hero) noexcept nogil
cdef bint may_leave(const World* w, int hero) noexcept nogil
cdef void leave_board(World* w, int hero) noexcept nogil
cdef void advance_timers(World* w) noexcept nogil
