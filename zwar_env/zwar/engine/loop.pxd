# The loop that runs frames until a seat, or chance, must be waited for.

from .state cimport Frame, State, World

cdef void run_frame(World* w, Frame* f) noexcept nogil
cdef void run_on(World* w, int stops) noexcept nogil
cdef void take_action(World* w, int action, int stops) noexcept nogil
cdef int progress_action(const State* s) noexcept nogil
