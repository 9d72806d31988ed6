# The invariants of a state. Each check returns the first that is broken, or NULL.

from .state cimport World

cdef const char* first_fault(const World* w) noexcept nogil
