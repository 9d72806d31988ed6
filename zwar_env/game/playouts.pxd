# Playouts for a planner: one action in a position, and then a network or a bot in every seat.

from libc.stdint cimport uint64_t

from ..core.network.network cimport Net
from ..core.rules cimport Rules, Table

cdef enum:
    MOST_RIVALS = 8


cdef struct Actor:
    const Net* net  # or NULL
    uint64_t delegated  # the kinds of decision that the bot takes; all of them without a network
    int bot


cdef class Playouts:
    cdef object ruleset
    cdef tuple players  # into which the actors point
    cdef Actor own
    cdef Actor rival[MOST_RIVALS]
    cdef int rivals, turns
    cdef float shaping, gamma
    cdef const Net* judge  # a rival's network, whose value replaces the own one; or NULL
    cdef float judges_shaping
    cdef readonly long long decisions

    cdef uint64_t team_of(self, game) except 0
    cdef bint is_asked(self, const Rules* rules, const Table* table) noexcept
    cdef float standing(self, const Rules* rules, const Table* table, int seat) noexcept
    cdef float conceded(self, const Rules* rules, const Table* table, int seat) noexcept
    cdef bint play(
        self, const Rules* rules, const Table* table, uint64_t team, int action, int world, long long last, float* value
    ) noexcept
