"""Numbering the targets of a decision: attackable first, and then nearest first."""

from libc.stdint cimport int16_t, uint32_t, uint64_t, uint8_t

from ..core.bits cimport has, pop
from ..core.board cimport floor_of
from ..core.grid cimport MAX_WIDTH, span
from .actions cimport A_TARGET, SLOTS, SLOT_VERBS
from .figures cimport target_exists, target_square
from .flow cimport allow
from .mission cimport AGENT_Z
from .state cimport AGENT_TARGET, State, World

cdef enum:
    UNUSED = 0x7FFF


cdef uint32_t _figures(const World* w) noexcept nogil:
    cdef uint32_t found = w.state.present
    cdef int target
    if w.mission.mode == AGENT_Z:
        for target in range(AGENT_TARGET, SLOTS):
            found |= <uint32_t>(target != AGENT_TARGET + w.state.seat and target_exists(w, target)) << target
    return found


cdef void number_targets(World* w) noexcept nogil:
    """Give every figure a slot, and turn `targets` into legal ids."""
    cdef State* s = w.state
    cdef int16_t keys[SLOTS]
    cdef uint8_t slot_of[SLOTS]
    cdef uint64_t rest = _figures(w), offered = 0
    cdef int verb, target, square, index, other, distance, figures = 0
    cdef int16_t rank, key
    for verb in range(SLOT_VERBS):
        offered |= s.targets[verb]
    for index in range(SLOTS):
        keys[index] = UNUSED
    while rest:
        target = pop(&rest)
        square = target_square(w, target)
        distance = span(s.focus, square) + MAX_WIDTH * (floor_of(w.board, square) != floor_of(w.board, s.focus))
        keys[figures] = (not has(offered, target)) << 13 | distance << 5 | target
        figures += 1
    for index in range(figures):  # counting lesser keys vectorises, and sorting does not
        rank, key = 0, keys[index]
        for other in range(SLOTS):
            rank += keys[other] < key
        s.slot[rank], slot_of[key & 31] = key & 31, rank
    s.slots = figures
    for verb in range(SLOT_VERBS if offered else 0):
        rest = s.targets[verb]
        while rest:
            allow(w, A_TARGET + verb * SLOTS + slot_of[pop(&rest)])


cdef int action_on(const State* s, int verb, int target) noexcept nogil:
    """The id that takes a verb to a target which has a slot."""
    cdef int slot = 0
    while s.slot[slot] != target:
        slot += 1
    return A_TARGET + verb * SLOTS + slot
