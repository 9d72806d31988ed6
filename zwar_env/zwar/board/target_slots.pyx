"""Numbering the targets of a decision: attackable first, and then nearest first."""

from libc.stdint cimport int16_t, uint32_t, uint64_t

from zwar_env.core.bits cimport bit, count, pop
from ..engine.actions cimport A_TARGET, SLOTS, SLOT_VERBS
from ..engine.flow cimport allow_each
from ..engine.state cimport State, World
from ..enums cimport AGENT_TARGET, AGENT_Z
from .figures cimport target_exists, target_square
from .slot_squares cimport Spots, measure_spans, spread_out

cdef enum:
    NOT_OFFERED = 1 << 13  # in a key, above the distance and the target's number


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
    cdef Spots spots
    cdef int16_t squares[SLOTS]
    cdef int16_t keys[SLOTS]
    cdef int16_t ranks[SLOTS]
    cdef uint64_t figures = _figures(w), rest, offered = 0, slots
    cdef int verb, target, other
    cdef int16_t key
    for verb in range(<int>SLOT_VERBS):
        offered |= s.targets[verb]
    for target in range(SLOTS):
        squares[target], ranks[target] = target_square(w, target), 0
    spread_out(w.board, squares, &spots)
    measure_spans(w.board, &spots, s.focus, keys)
    for target in range(SLOTS):
        keys[target] = NOT_OFFERED | keys[target] << 5 | target
    rest = offered
    while rest:
        keys[pop(&rest)] -= NOT_OFFERED
    rest = figures
    while rest:  # counting each key's lesser keys vectorises, and sorting does not
        key = keys[pop(&rest)]
        for other in range(SLOTS):
            ranks[other] += key < keys[other]
    rest, s.slots = figures, count(figures)
    while rest:
        target = pop(&rest)
        s.slot[ranks[target]], s.slot_square[ranks[target]] = target, squares[target]
    for verb in range(<int>SLOT_VERBS if offered else 0):
        rest, slots = s.targets[verb], 0
        while rest:
            slots |= bit(ranks[pop(&rest)])
        allow_each(w, A_TARGET + verb * SLOTS, slots)


cdef int action_on(const State* s, int verb, int target) noexcept nogil:
    """The id that takes a verb to a target which has a slot."""
    cdef int slot = 0
    while s.slot[slot] != target:
        slot += 1
    return A_TARGET + verb * SLOTS + slot
