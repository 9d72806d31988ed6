# The hero move: who acts next, and carrying out each action.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_hero_move
    NEXT_HERO, HERO_CHOSEN

cdef enum:  # the steps of run_activation
    SETTLE, ACT

cdef int ap_due(const World* w, int hero, int action) noexcept nogil
cdef void clear_activation(World* w) noexcept nogil
cdef void run_activation(World* w, Frame* f) noexcept nogil
cdef void run_hero_move(World* w, Frame* f) noexcept nogil
