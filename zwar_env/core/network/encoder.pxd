# From the entity view and the legal ids to the rows that a network sums. inputs.py plans them.

from libc.stdint cimport int32_t, int8_t, uint64_t

cdef enum:
    MOST_ENTRIES = 4608
    ENTRY_ROOM = MOST_ENTRIES + 128  # entries are read 64 at a time, from any start
    MOST_ACTIONS = 640
    LEGAL_WORDS = MOST_ACTIONS // 64
    MOST_ROWS = 7 * MOST_ENTRIES + MOST_ACTIONS + 2  # in one sum


cdef struct Reader:
    int32_t first, at, one, other


cdef struct Aim:  # of an action id
    int32_t verb, start, width


cdef struct Encoding:
    int size, actions
    const int8_t* resting  # the trunk passes over an entry that has this value
    const uint64_t* read  # the entries that it reads at all
    const Reader* trunk
    const Reader* pointed
    const int32_t* lookups
    const Aim* aims


cdef class Encoder:
    cdef Encoding encoding
    cdef tuple arrays  # into which it points
    cdef readonly int trunk_rows, action_rows, verbs
    cdef int most_in_trunk

    cdef tuple checked(self, observations)


cdef int list_legal(const uint64_t* legal, int actions, int32_t* ids) noexcept nogil
cdef int list_mask(const int8_t* mask, int actions, int32_t* ids) noexcept nogil
# Each returns how many rows it wrote, and may write one more. `entries` needs ENTRY_ROOM bytes.
cdef int trunk_rows(
    const Encoding* encoding, const int8_t* entries, const int32_t* ids, int legal, int32_t* rows) noexcept nogil
cdef int action_rows(const Encoding* encoding, const int8_t* entries, int action, int32_t* rows) noexcept nogil
