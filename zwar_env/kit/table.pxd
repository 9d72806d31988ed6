from ..core.rules cimport Canvas, Rules, Table
from .engine cimport Engine

# `board_planes` is the game's own call of `planes_on`, since the table gives that function no level.
cdef int fill_rules(Rules* rules, const Engine* engine, int (*board_planes)(Canvas) noexcept nogil) except -1
cdef void lay_out(const Table* t, unsigned long long seed) noexcept nogil
cdef void settle(const Table* t) noexcept nogil


cdef inline int planes_on(Canvas canvas, int planes, int features) noexcept nogil:
    """Of the board view: the named planes, and then the features, packed."""
    return planes + (features - 1) // (canvas.height * canvas.width) + 1
