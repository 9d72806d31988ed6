# The six phases of a turn.

from ..engine.state cimport Frame, World

cdef void enter_board(World* w, int hero) noexcept nogil
cdef void run_turn(World* w, Frame* f) noexcept nogil
