# The memory of a batch, and its guard. Readings looks at the games, and Batch moves them.

from libc.stdint cimport int32_t

from ..rules cimport Canvas, Level, Position
from .buffers cimport Buffers, Format
from .episodes cimport Booth, Casting, Desk, Shared
from .supply cimport Slot, Supply
from .workers cimport Workers


cdef class Integers:  # in place of a typed memoryview, which adds seconds to the build of each module that has one
    cdef int32_t* at
    cdef int count


cdef class Storage:
    cdef Shared shared
    cdef Canvas canvas
    cdef Desk* desks
    cdef Workers workers
    cdef int threads, squares
    cdef list blocks  # the arrays into which `shared` points
    cdef tuple pool, drivers
    cdef list guests  # by game: its level, if that is not from the pool
    cdef Supply supply  # or None
    cdef dict formats
    cdef Integers every_game
    cdef unsigned long owner  # the thread inside
    cdef int depth
    cdef bint started
    cdef readonly bint closed
    cdef readonly int games
    cdef readonly object rewards, results, returns, terminated, truncated, illegal, seeds, facts
    cdef readonly object earned, waited, seat_counts  # None for one learner

    cdef void* allocate(self, size_t size) except NULL
    cdef int make_scratch(self, int squares) except -1
    cdef void free_scratch(self) noexcept
    cdef int check_level(self, Level level) except -1
    cdef int fill_casting(self, Casting* casting, Level level, casts) except -1
    cdef int host(self, int game, Level level, casts) except -1
    cdef Slot* made_level(self, int game) noexcept
    cdef int copy_in(self, int game, Position position) except -1
    cdef Booth* booth(self, int game) except NULL
    cdef int enter(self) except -1
    cdef int check_started(self) except -1
    cdef int check_buffers(self, Buffers out, int rows) except -1
    cdef Integers indices(self, games)
    cpdef Format format(self, str view)


cdef Integers integers(values, str what, Py_ssize_t length, long long limit)
