"""The scripted director: it gangs up on the weakest hero, out of the line of fire."""

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport pop
from ...board.figures cimport breed_of, is_active
from ...board.target_slots cimport action_on
from ...engine.actions cimport (
    ASK_AREA, ASK_CHASE, ASK_CONTROL, ASK_CONTROLLED, ASK_DIRECTOR_CARD, ASK_DROP_OFF, ASK_ORDER, ASK_PLACE, ASK_STEP,
    ASK_VICTIM, A_AUTO, A_PASS, A_TARGET, A_WAIT, PICK, SLOTS,
)
from ...engine.flow cimport allowed_in
from ...engine.state cimport State, World
from ...enums cimport MAX_INFECTED, NOBODY, ZOMBIE
from ...rules.infected_move.order cimport measure_nearness
from ...rules.infected_spawn.placing cimport miniatures_left
from ..scoring cimport Choice, consider
from .cards cimport card_target, card_to_play
from .schemes cimport Scheme
from .steering cimport best_quarry, controlled_action, spot_to_place, tied_step

cdef enum:
    SPARE_MINIATURES = 7  # enough for the largest arrival and a card's


cdef int _first_mover(const World* w) noexcept nogil:
    """The likeliest to take a hero down, since those that follow then need no grab test."""
    cdef const State* s = w.state
    cdef uint64_t slots = allowed_in(s, A_TARGET + PICK * SLOTS, SLOTS)
    cdef Choice best = Choice(A_AUTO, -1)
    cdef int slot
    while slots:
        slot = pop(&slots)
        consider(w, &best, A_TARGET + PICK * SLOTS + slot, breed_of(w, s.slot[slot]).grab)
    return best.action


cdef int _drop_off(const World* w, const Scheme* scheme) noexcept nogil:
    """The furthest zombie that has lost the heroes, if the spawn could use its miniature."""
    cdef const State* s = w.state
    cdef uint16_t nearness[MAX_INFECTED]
    cdef uint64_t rest = s.on_board
    cdef Choice best = Choice(A_PASS, scheme.forgotten)
    cdef int unit
    if miniatures_left(w, ZOMBIE) >= SPARE_MINIATURES or not w.mission.spawn_table[s.spawn_table].rolls:
        return A_PASS
    measure_nearness(w, nearness)
    while rest:
        unit = pop(&rest)
        if s.unit[unit].breed == ZOMBIE and s.unit[unit].controller == NOBODY and is_active(w, s.unit[unit].at):
            consider(w, &best, action_on(s, PICK, unit), nearness[unit])
    return best.action


cdef int director_action(World* w, const Scheme* scheme) noexcept nogil:
    """The id for any decision of the director's, or A_WAIT for a decision of another kind."""
    cdef int decision = w.state.decision
    if decision == ASK_STEP:
        return tied_step(w, scheme)
    if decision == ASK_ORDER:
        return _first_mover(w)
    if decision == ASK_CHASE:
        return best_quarry(w, scheme)
    if decision == ASK_CONTROLLED:
        return controlled_action(w, scheme)
    if decision == ASK_DIRECTOR_CARD:
        return card_to_play(w, scheme)
    if decision == ASK_VICTIM or decision == ASK_CONTROL:
        return card_target(w, scheme)
    if decision == ASK_PLACE or decision == ASK_AREA:
        return spot_to_place(w, scheme)
    if decision == ASK_DROP_OFF:
        return _drop_off(w, scheme)
    return A_WAIT
