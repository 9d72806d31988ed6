# An infected under direct control: it moves freely through active squares, at its charge.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_controlled
    OFFER, ANSWERED

cdef void run_controlled(World* w, Frame* f) noexcept nogil
