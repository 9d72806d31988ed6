"""Numbering the targets of a decision: attackable first, and then nearest first."""

from libc.stdint cimport int16_t, uint32_t

from zwar_env.core.bits cimport count
from zwar_env.core.geometry.board cimport floor_of
from zwar_env.core.grid cimport column, row
from ..engine.actions cimport A_TARGET, SLOTS, SLOT_VERBS
from ..engine.flow cimport allow_each
from ..engine.state cimport State, World
from ..enums cimport AGENT_TARGET, AGENT_Z
from .figures cimport target_exists, target_square
from .slot_order cimport Ranking, order_slots

cdef enum:
    FEW = SLOTS // 2  # new infected take the lowest numbers, so these targets are often all that there are


cdef uint32_t _figures(const World* w) noexcept nogil:
    cdef uint32_t found = w.state.present
    cdef int target
    if w.mission.mode == AGENT_Z:
        for target in range(AGENT_TARGET, SLOTS):
            found |= <uint32_t>(target != AGENT_TARGET + w.state.seat and target_exists(w, target)) << target
    return found


cdef void _allow_targets(World* w, int offered) noexcept nogil:
    """The first `offered` slots hold the targets of some verb."""
    cdef State* s = w.state
    cdef uint32_t slots[<int>SLOT_VERBS]
    cdef int verb, slot
    for verb in range(<int>SLOT_VERBS):
        slots[verb] = 0
    for slot in range(offered):
        for verb in range(<int>SLOT_VERBS):
            slots[verb] |= (s.targets[verb] >> s.slot[slot] & 1) << slot
    for verb in range(<int>SLOT_VERBS):
        allow_each(w, A_TARGET + verb * SLOTS, slots[verb])


cdef void number_targets(World* w) noexcept nogil:
    """Give every figure a slot, and turn `targets` into legal ids."""
    cdef State* s = w.state
    cdef int16_t squares[SLOTS]
    cdef int verb, target, height = w.board.height
    cdef Ranking by = Ranking(
        _figures(w), 0, column(s.focus), row(s.focus), floor_of(w.board, s.focus) * height, height)
    for verb in range(<int>SLOT_VERBS):
        by.offered |= s.targets[verb]
    s.slots = count(by.figures)
    for target in range(FEW):
        squares[target] = target_square(w, target)
    if by.figures >> FEW:
        for target in range(FEW, SLOTS):
            squares[target] = target_square(w, target)
        order_slots(by, SLOTS, squares, s.slot, s.slot_square)
    else:
        order_slots(by, FEW, squares, s.slot, s.slot_square)
    if by.offered:
        _allow_targets(w, count(by.offered))


cdef int action_on(const State* s, int verb, int target) noexcept nogil:
    """The id that takes a verb to a target which has a slot."""
    cdef int slot = 0
    while s.slot[slot] != target:
        slot += 1
    return A_TARGET + verb * SLOTS + slot
