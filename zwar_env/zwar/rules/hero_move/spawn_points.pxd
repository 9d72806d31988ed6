# No hero may finish a turn on a spawn point.

from libc.stdint cimport uint64_t

from zwar_env.core.grid cimport STRIDE, column
from ...engine.state cimport World

cdef enum:
    STUCK = 99  # more AP than any hero has

cdef int ap_to_get_off(const World* w, int hero, int square, bint prone) noexcept nogil
cdef int ap_to_keep(const World* w, int hero, bint prone) noexcept nogil
cdef int clearing_moves(const World* w, int hero, uint64_t directions, int length, int left) noexcept nogil
cdef void keep_the_way_off(World* w, int hero) noexcept nogil


cdef inline bint near_spawn_point(const World* w, int square) noexcept nogil:
    """False only where no step or dive can end on one, and so every move is clearing."""
    cdef unsigned int offset  # from the top left of the five by five squares around
    cdef bint near = w.board.stairs[square] != 0
    cdef int point
    for point in range(w.mission.spawn_points):
        offset = w.mission.spawn_point[point] - square + 2 * STRIDE + 2
        near |= (offset < 5 * STRIDE) & (column(offset) < 5)
    return near
