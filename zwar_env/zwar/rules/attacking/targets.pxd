# What a hero may attack.

from libc.stdint cimport uint32_t

from ...engine.state cimport World

cdef uint32_t in_range(World* w, int hero, int reach) noexcept nogil
cdef uint32_t in_melee(World* w, int hero) noexcept nogil
cdef bint executes_by_hand(const World* w, int hero) noexcept nogil
cdef bint fires_volleys(const World* w, int hero) noexcept nogil
cdef bint has_other_gun(const World* w, int hero) noexcept nogil
cdef bint can_attack(World* w, int hero, int verbs) noexcept nogil
cdef int offer_attacks(World* w, int hero, int verbs) noexcept nogil
