# The infected spawn: drop-offs, spawn rolls and arrivals.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_spawn
    DROP_OFFS, DROP_ANSWERED, BEGIN_ROLLS, NEXT_SPAWN, POINT_ROLLED, GROUP_ROLLED, ARRIVING

cdef void run_spawn(World* w, Frame* f) noexcept nogil
