# Whether a stack of frames is one that the engine can go on with.

from ..engine.state cimport Frame, World

cdef bint on_ground(const World* w, int square) noexcept nogil
cdef bint is_seat(const World* w, int seat) noexcept nogil
cdef const Frame* frame_of(const World* w, int kind) noexcept nogil
cdef const char* stack_fault(const World* w) noexcept nogil
cdef const char* frame_fault(const World* w) noexcept nogil
