# What the matches of all games share. A subclass adds its way of stopping at chance.

from libc.stdint cimport uint64_t

from ..core.rules cimport Level, Position


cdef class Match(Position):
    cdef bytes dice  # the fixed rolls, or None
    cdef Py_ssize_t dice_used
    cdef object outcomes  # a linked list of bytes, latest first, which clones share
    cdef bint explicit, checking
    cdef bint uprooted  # the state came from elsewhere, without its outcomes
    cdef public object _story  # None while the log is off

    cdef void* _own(self) except NULL
    cdef int _acting(self) except -1
    cdef int _attach(self, Level level, void* scratch) except -1
    cdef void _copy_from(self, Match other) noexcept

    # A subclass defines these, `_begin`, `_state` and `_chance_weights`. Its `Game` has `_tell_forfeit`.
    cdef int _act(self, int action) except -1  # play a legal id, up to the next decision or explicit chance
    cdef int _take(self, int outcome) except -1  # likewise, a possible outcome of the chance that waits
    cdef uint64_t _bot_stream(self, uint64_t seed) noexcept  # differs as the game's dice are rolled
    cdef str _load(self, fields, bint renew)  # returns their first fault, and may then leave any state

    # It may extend these.
    cdef void _copy_state(self, Match other) noexcept
    cdef str _fault(self)
