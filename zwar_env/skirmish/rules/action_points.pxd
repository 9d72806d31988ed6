from zwar_env.core.grid cimport size
from zwar_env.core.rules cimport Table
from ..engine.mission cimport Figure
from ..engine.state cimport State, profile_of, state_of

cdef enum:
    HALF_CIRCLE = 4  # eighths

cdef int heading_of(const Table* t, int action) noexcept nogil  # the way that an action turns its figure, or -1
cdef int cost_of(const Table* t, int action) noexcept nogil  # in D_ACTION, turning included
cdef bint offer(const Table* t) noexcept nogil


cdef inline int eighths_between(int one, int other) noexcept nogil:
    cdef int turn = size((0x75316420 >> 4 * one & 7) - (0x75316420 >> 4 * other & 7))  # directions, clockwise
    return min(turn, 8 - turn)


cdef inline int budget_of(const Table* t, const Figure* f) noexcept nogil:
    """The AP that the active figure can still spend. A long climb may have taken more than its profile's."""
    cdef const State* s = state_of(t)
    return max(0, min(<int>s.pool, profile_of(t, f).ap - s.now.spent))
