# Every bot, by number. A scripted bot's style is a scheme for the infected and tactics for an Agent.

from libc.stdint cimport uint64_t

from ..engine.state cimport World

cdef int bot_action(World* w, int bot, uint64_t* stream) noexcept nogil
