# Searching a room, and the search deck.

from ...engine.state cimport Frame, World

cdef bint may_search(const World* w, int hero) noexcept nogil
cdef void run_search(World* w, Frame* f) noexcept nogil
