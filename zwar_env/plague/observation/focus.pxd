# The centre of the view, and the `square` ids that count from it.

from libc.stdint cimport uint64_t

from zwar_env.core.grid cimport STRIDE, VIEW, VIEW_RADIUS, column, row
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport allow, allow_each
from ..engine.ground cimport shifted
from ..engine.mission cimport mission_of
from ..engine.state cimport A_SQUARE, D_PART, D_PLACE, D_ZOMBIE, NOBODY, State, state_of


cdef inline int focus_of(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    if s.head.decision == D_PART:
        return mission_of(t).sheet_centre[s.sheet]
    if s.head.decision == D_PLACE:
        return mission_of(t).part[s.sheet][s.part].centre
    if s.active == NOBODY:
        return s.human[0].at
    return s.zombie[s.active].at if s.head.decision == D_ZOMBIE else s.human[s.active].at


cdef inline void allow_square(const Table* t, int focus, int square) noexcept nogil:
    allow(t, A_SQUARE + (row(square) - row(focus) + VIEW_RADIUS) * VIEW + column(square) - column(focus) + VIEW_RADIUS)


cdef inline void allow_row(const Table* t, int focus, int line, uint64_t columns) noexcept nogil:
    allow_each(t, A_SQUARE + (line - row(focus) + VIEW_RADIUS) * VIEW, shifted(columns, VIEW_RADIUS - column(focus)))


cdef inline int square_from(int focus, int action) noexcept nogil:
    """The square of a legal id."""
    cdef unsigned int index = action - A_SQUARE
    return focus + (<int>(index // VIEW) - VIEW_RADIUS) * STRIDE + <int>(index % VIEW) - VIEW_RADIUS
