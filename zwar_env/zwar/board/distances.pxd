# The rulebook's ways of counting squares. Each field is valid until the next is asked for.

from libc.stdint cimport uint16_t

from zwar_env.core.geometry.paths cimport BY_NEARNESS, BY_STEPS, FAR, Metric, Passage, field_from
from ..engine.state cimport World


cdef inline Passage passage_for(const World* w, Metric metric) noexcept nogil:
    # No shortest path crosses a dead end, so counting closed ones as active changes no active square's
    # distance, and fewer fields differ. Callers that may start in a closed room check for that.
    return Passage(metric, FAR - 1, w.state.sealed, w.state.active | w.board.dead_ends)


cdef inline const uint16_t* nearness_to(const World* w, int square) noexcept nogil:
    """Over corners and doorways and through closed doors, by active squares."""
    return field_from(w.paths, w.board, passage_for(w, BY_NEARNESS), square)


cdef inline const uint16_t* route_to(const World* w, int square) noexcept nogil:
    """By steps and through closed doors, by active squares."""
    return field_from(w.paths, w.board, passage_for(w, BY_STEPS), square)
