from zwar_env.core.grid cimport DX, DY, STRIDE, column, row
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport stage_of
from ..engine.state cimport state_of

cdef bint offer_squares(const Table* t, int who, int way, bint only_look) noexcept nogil
cdef int throw_number(const Table* t, int who, int square) noexcept nogil
cdef void throw(const Table* t, int who, int square) noexcept nogil


cdef inline int shifted(const Table* t, int square, int dx, int dy) noexcept nogil:
    """A square at an offset, held at the border of the map."""
    return (min(max(row(square) + dy, 0), stage_of(t).height - 1) * STRIDE
            + min(max(column(square) + dx, 0), stage_of(t).width - 1))


cdef inline int throw_centre(const Table* t, int who, int way) noexcept nogil:
    """The centre of a view that holds the whole arc on that side, out to the range of a throw."""
    return shifted(t, state_of(t).character[who].at, 4 * DX[way], 4 * DY[way])
