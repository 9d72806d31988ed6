"""The heroes' routes to their goals: by steps, through any door that is not sealed."""

from libc.stdint cimport int16_t, uint16_t, uint64_t

from ..core.bits cimport bit, has, pop
from ..core.board cimport neighbour, ways_from
from ..core.grid cimport MAX_SQUARES, NOWHERE
from ..core.paths cimport BY_STEPS, FAR, Passage, cached_field, field_from, flood
from .equipment cimport ANY_OBJECT
from .figures cimport in_play
from .goals cimport open_goals
from .mission cimport AGENT_Z, LYING, SEARCH_GOAL, Goal, Mission
from .state cimport Hero, World

cdef enum:
    STAFFED = 1000  # what a teammate at the place adds to a goal's distance


cdef Passage _passage(uint64_t sealed) noexcept nogil:
    return Passage(BY_STEPS, FAR - 1, sealed, ~(<uint64_t>0))


cdef void flood_from_goal(
    const Mission* mission, int goal, uint64_t sealed, uint16_t* field, int16_t* queue
) noexcept nogil:
    cdef int square, sources = 0
    for square in range(mission.board.squares):
        if has(mission.goals_at[square], goal):
            queue[sources] = square
            sources += 1
    flood(&mission.board, _passage(sealed), field, queue, sources)


cdef const uint16_t* way_to(const World* w, int square) noexcept nogil:
    return field_from(w.paths, w.board, _passage(w.state.sealed), square)


cdef const uint16_t* route_to_place(const World* w, int goal, int start) noexcept nogil:
    """All FAR for a goal with no place. Where the way from `start` is sealed, it leads to the seal."""
    cdef uint16_t* field
    cdef bint stale
    if w.state.sealed:
        field = cached_field(w.paths, w.board, _passage(w.state.sealed), MAX_SQUARES + goal, &stale)
        if stale:
            flood_from_goal(w.mission, goal, w.state.sealed, field, w.paths.queue)
        if field[start] != FAR:
            return field
    return w.mission.routes + goal * w.board.squares


cdef int object_to_fetch(const World* w, int goal, int hero) noexcept nogil:
    """The square of the nearest object that the hero needs for a goal and could pick up, or NOWHERE."""
    cdef const Hero* walker = &w.state.hero[hero]
    cdef int card, distance, kind = w.mission.goal[goal].needs, best = NOWHERE, least = FAR
    for card in range(w.state.cards if kind >= 0 and not walker.holds & ANY_OBJECT else 0):
        if w.state.card[card].kind == kind and w.state.card[card].holder == LYING:
            distance = way_to(w, w.state.card[card].at)[walker.at]
            if distance < least:
                best, least = w.state.card[card].at, distance
    return best


cdef const uint16_t* route_to_goal(const World* w, int goal, int hero) noexcept nogil:
    """To the object that the hero still needs for a goal, else to its place."""
    cdef int square = object_to_fetch(w, goal, hero)
    return route_to_place(w, goal, w.state.hero[hero].at) if square == NOWHERE else way_to(w, square)


cdef bint is_staffed(const World* w, int goal, int hero) noexcept nogil:
    """Whether a teammate, and not the hero, is in place to search or to carry out the task."""
    cdef const Goal* card = &w.mission.goal[goal]
    cdef int other
    cdef uint64_t there = 0
    if card.kind > SEARCH_GOAL or w.mission.mode == AGENT_Z:
        return False
    for other in range(w.mission.heroes):
        if in_play(w, other) and has(w.mission.goals_at[w.state.hero[other].at], goal) and (
                card.needs < 0 or has(w.state.hero[other].holds, card.needs)):
            there |= bit(other)
    return there != 0 and not has(there, hero)


cdef int lead_goal(const World* w, int hero) noexcept nogil:
    """The nearest open goal that no teammate has reached, else any open one, else one to come; or -1."""
    cdef uint64_t rest = (bit(w.mission.goals) - 1) & ~(w.state.goals_done | w.state.goals_started)
    cdef uint64_t ready = open_goals(w)
    cdef int goal, cost, best = -1, least = FAR
    while rest:
        goal = pop(&rest)
        if has(ready, goal) or best < 0 or not has(ready, best):
            cost = route_to_goal(w, goal, hero)[w.state.hero[hero].at]
            cost += STAFFED * (<int>is_staffed(w, goal, hero) if has(ready, goal) else 10)
            if cost < least:
                best, least = goal, cost
    return best


cdef int nearer_steps(const World* w, const uint16_t* route, int square, int* further) noexcept nogil:
    """The directions that shorten a route, closed doors or not, and those that lengthen it."""
    cdef uint64_t rest = ways_from(w.board, square, w.state.sealed)
    cdef int direction, distance, nearer = 0
    further[0] = 0
    while rest:
        direction = pop(&rest)
        distance = route[neighbour(w.board, square, direction)]
        nearer |= (distance < route[square]) << direction
        further[0] |= (distance > route[square]) << direction
    return nearer
