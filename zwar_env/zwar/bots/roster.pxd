# Every bot, by number.

from libc.stdint cimport uint64_t

from ..state cimport World

cdef int bot_action(World* w, int bot, uint64_t* stream) noexcept nogil
