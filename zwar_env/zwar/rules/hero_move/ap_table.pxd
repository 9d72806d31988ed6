# Which actions of the AP table the acting hero may take.

from ...engine.state cimport World

cdef void ask_for_action(World* w, int hero) noexcept nogil
