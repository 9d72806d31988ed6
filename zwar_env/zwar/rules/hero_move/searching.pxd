# Searching a room, and the search deck.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_search
    BEGIN, DRAWN, KEEP_OR_REDRAW, REDRAWN

cdef bint may_search(const World* w, int hero) noexcept nogil
cdef void run_search(World* w, Frame* f) noexcept nogil
