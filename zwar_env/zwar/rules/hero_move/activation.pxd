# The hero move: who acts next, and carrying out each action.

from ...engine.state cimport Frame, World

cdef void clear_activation(World* w) noexcept nogil
cdef void run_activation(World* w, Frame* f) noexcept nogil
cdef void run_hero_move(World* w, Frame* f) noexcept nogil
