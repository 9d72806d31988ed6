# Timed events, and events that follow goals.

from ..engine.state cimport Frame, World

cdef int event_due(const World* w) noexcept nogil
cdef void run_events(World* w, Frame* f) noexcept nogil
