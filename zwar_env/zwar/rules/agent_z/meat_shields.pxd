# Agent Z: meat shields. A shield faces away from its holder, so its facing is also its offset.

from ...engine.state cimport World

cdef int shields_to_take(const World* w, int hero) noexcept nogil
cdef void take_shield(World* w, int hero, int side) noexcept nogil
cdef int shield_turns(const World* w, int hero) noexcept nogil
cdef void turn_shield(World* w, int hero, int side) noexcept nogil
cdef void kick_shield(World* w, int hero) noexcept nogil
