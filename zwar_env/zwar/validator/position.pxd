# The invariants of a state. Each check returns the first that is broken, or NULL.

from ..engine.state cimport World

cdef const char* position_fault(const World* w) noexcept nogil  # in anything but what a seat is asked
cdef const char* first_fault(const World* w) noexcept nogil
