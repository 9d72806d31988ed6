# A network as a player. It keeps nothing between decisions, so any thread may ask it at any time.

from libc.stdint cimport int32_t, uint64_t

from ..rules cimport Rules, Table
from .encoder cimport MOST_ACTIONS, Encoder, Encoding


cdef struct Net:
    const Encoding* encoding
    int width
    bint samples  # or else it plays its likeliest action
    uint64_t seed
    const float* trunk
    const float* dense  # its last row is the bias, as is that of `heads`
    const float* heads
    const float* value
    const float* actions
    const float* verbs


cdef struct Verdict:
    int legal
    int32_t ids[MOST_ACTIONS]
    float scores[MOST_ACTIONS]
    float value


cdef class CompiledNetwork:
    cdef Net net
    cdef Encoder encoder
    cdef dict arrays  # into which it points
    cdef readonly object ruleset

    cdef const Net* ready(self) except NULL


# Both are for the seat that is asked.
cdef void judge_table(const Net* net, const Rules* rules, const Table* table, Verdict* verdict) noexcept nogil
cdef int network_action(const Net* net, const Rules* rules, const Table* table, uint64_t* stream) noexcept nogil
