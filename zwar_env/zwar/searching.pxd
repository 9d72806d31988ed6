# Searching a room, and the search deck.

from libc.stdint cimport uint32_t

from .state cimport Frame, World

cdef bint may_search(const World* w, int hero) noexcept nogil
cdef uint32_t infected_in_room(const World* w, int room) noexcept nogil
cdef void run_search(World* w, Frame* f) noexcept nogil
