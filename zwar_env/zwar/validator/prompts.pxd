# What a seat is asked, worked out again from the position.

from ..engine.state cimport World

cdef const char* prompt_fault(const World* w, bint renew) noexcept nogil
