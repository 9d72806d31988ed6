# Between the chapters of a campaign: XP, loot and restarts.

from ...engine.state cimport World

cdef bint play_on(World* w) noexcept nogil
