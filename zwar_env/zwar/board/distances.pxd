# The rulebook's ways of counting squares. Each field is valid until the next is asked for.

from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport lowest, pop
from zwar_env.core.geometry.board cimport nears_from, neighbour
from zwar_env.core.geometry.paths cimport BY_NEARNESS, BY_STEPS, FAR, Metric, Passage, Paths, field_from, flood, slopes
from zwar_env.core.grid cimport NOWHERE, STAIRS
from ..engine.mission cimport MAX_INFECTED
from ..engine.state cimport World
from .figures cimport detectable_heroes, is_active, is_free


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


cdef inline bint smells(const World* w, int square, int hero, int reach) noexcept nogil:
    """For a square whose nearness is within reach."""
    cdef const uint16_t* nearness = nearness_to(w, w.state.hero[hero].at)
    cdef int steps, nose = square
    while nearness[nose]:  # mostly a shortest way has no closed door, and settles it without a flood
        steps = slopes(w.board, nearness, nose, 1) & (nears_from(w.board, nose, w.state.closed) | 1 << STAIRS)
        if not steps:
            w.paths.queue[0] = w.state.hero[hero].at
            flood(w.board, Passage(BY_NEARNESS, reach, w.state.closed, ~(<uint64_t>0)),
                  w.paths.spare, w.paths.queue, 1)
            return w.paths.spare[square] != FAR
        nose = neighbour(w.board, nose, lowest(steps))
    return True


cdef inline void measure_nearness(const World* w, uint16_t* nearness) noexcept nogil:
    """Each infected's nearness to the nearest detectable hero, or FAR."""
    cdef uint64_t rest, heroes = detectable_heroes(w)
    cdef const uint16_t* field
    cdef int unit, square
    memset(nearness, 0xFF, MAX_INFECTED * sizeof(uint16_t))
    while heroes and w.state.on_board:
        field = nearness_to(w, w.state.hero[pop(&heroes)].at)
        rest = w.state.on_board
        while rest:
            unit = pop(&rest)
            square = w.state.unit[unit].at
            if field[square] < nearness[unit] and is_active(w, square):
                nearness[unit] = field[square]


cdef inline int nearest_free_square(const World* w, int square) noexcept nogil:
    """Not through a closed door; among equals the first in reading order; NOWHERE if there is none."""
    cdef Paths* paths = w.paths
    cdef int index, other, reached, best = NOWHERE
    if is_free(w, square):
        return square
    paths.queue[0] = square
    reached = flood(
        w.board, Passage(BY_NEARNESS, FAR - 1, w.state.closed, w.state.active), paths.spare, paths.queue, 1)
    for index in range(reached):
        other = paths.queue[index]
        if best != NOWHERE and paths.spare[other] > paths.spare[best]:
            break
        if is_free(w, other) and (best == NOWHERE or other < best):
            best = other
    return best
