# Between the chapters of a campaign: XP, loot and restarts.

from .state cimport World

cdef int xp_earned(const World* w, int hero) noexcept nogil
cdef bint play_on(World* w) noexcept nogil
