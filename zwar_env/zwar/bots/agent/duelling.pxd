# A scripted Agent's gunfight: where to shoot from, with what, and when to dodge.

from ...engine.state cimport World
from ..scoring cimport Choice
from .tactics cimport Tactics

cdef int best_gun(const World* w, int hero, int distance) noexcept nogil
cdef bint in_sights(const World* w, int shooter, int square) noexcept nogil
cdef Choice duel_choice(World* w, const Tactics* tactics, int hero, int rival) noexcept nogil
cdef int firing_position(World* w, const Tactics* tactics, int hero, int rival) noexcept nogil
cdef int reaction(World* w, const Tactics* tactics, int hero) noexcept nogil
