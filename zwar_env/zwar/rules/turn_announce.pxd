# Timed events, and events that follow goals.

from .state cimport Frame, World

cdef int event_due(const World* w) noexcept nogil
cdef void run_events(World* w, Frame* f) noexcept nogil
