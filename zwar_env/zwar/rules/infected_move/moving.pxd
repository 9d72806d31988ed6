# One infected's turn under the automatic rules.

from ...engine.state cimport Frame, World
from .senses cimport Hunt

cdef enum:  # the steps of run_mover
    ARRIVE, LOOK, CHOOSE_TARGET, TARGET_ANSWERED, TARGET_CHOSEN, ADVANCE, STEP_ANSWERED

cdef void start_mover(World* w, int unit, bint arriving) noexcept nogil
cdef void end_mover(World* w) noexcept nogil
cdef int movement_left(const World* w) noexcept nogil
cdef void advance_mover(World* w, int direction, int goal) noexcept nogil
cdef void mover_grabs(World* w, int hero) noexcept nogil
cdef void drive_mover(World* w, Frame* f, Hunt* hunt) noexcept nogil
cdef void run_mover(World* w, Frame* f) noexcept nogil
