"""Numbering the targets of a decision: attackable first, and then nearest first."""

from libc.stdint cimport int16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from ..core.bits cimport bit, has, pop
from ..core.board cimport floor_of
from ..core.grid cimport MAX_WIDTH, span
from .actions cimport A_TARGET, SLOTS, SLOT_VERBS
from .figures cimport target_exists, target_square
from .flow cimport allow_each
from .mission cimport AGENT_Z
from .state cimport AGENT_TARGET, State, World


cdef uint32_t _figures(const World* w) noexcept nogil:
    cdef uint32_t found = w.state.present
    cdef int target
    if w.mission.mode == AGENT_Z:
        for target in range(AGENT_TARGET, SLOTS):
            found |= <uint32_t>(target != AGENT_TARGET + w.state.seat and target_exists(w, target)) << target
    return found


cdef inline void _rank(const int16_t* keys, int figures, int16_t* ranks, int lanes) noexcept nogil:
    """Count each key's lesser keys. That vectorises, and sorting does not."""
    cdef int index, lane
    memset(ranks, 0, lanes * sizeof(int16_t))
    for index in range(figures):
        for lane in range(lanes):
            ranks[lane] += keys[index] < keys[lane]


cdef void number_targets(World* w) noexcept nogil:
    """Give every figure a slot, and turn `targets` into legal ids."""
    cdef State* s = w.state
    cdef int16_t keys[SLOTS]
    cdef int16_t ranks[SLOTS]
    cdef uint8_t slot_of[SLOTS]
    cdef uint64_t rest = _figures(w), offered = 0, slots
    cdef int verb, target, square, index, distance, figures = 0
    cdef int focus = s.focus, floor = floor_of(w.board, focus)
    for verb in range(<int>SLOT_VERBS):
        offered |= s.targets[verb]
    memset(keys, 0, sizeof(keys))
    while rest:
        target = pop(&rest)
        square = target_square(w, target)
        distance = span(focus, square) + MAX_WIDTH * (floor_of(w.board, square) != floor)
        keys[figures] = has(~offered, target) << 13 | distance << 5 | target
        figures += 1
    if figures <= SLOTS // 2:
        _rank(keys, figures, ranks, SLOTS // 2)
    else:
        _rank(keys, figures, ranks, SLOTS)
    for index in range(figures):
        s.slot[ranks[index]], slot_of[keys[index] & 31] = keys[index] & 31, ranks[index]
    s.slots = figures
    for verb in range(<int>SLOT_VERBS if offered else 0):
        rest, slots = s.targets[verb], 0
        while rest:
            slots |= bit(slot_of[pop(&rest)])
        allow_each(w, A_TARGET + verb * SLOTS, slots)


cdef int action_on(const State* s, int verb, int target) noexcept nogil:
    """The id that takes a verb to a target which has a slot."""
    cdef int slot = 0
    while s.slot[slot] != target:
        slot += 1
    return A_TARGET + verb * SLOTS + slot
