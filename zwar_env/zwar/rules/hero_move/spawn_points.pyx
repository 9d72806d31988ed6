"""No hero may finish a turn on a spawn point, so whatever would strand one there is not offered.

The way off is counted in plain steps or crawls. A hero who has none, being hemmed in, grappled or short of
AP through no choice of theirs, is free to act.
"""

from libc.stdint cimport int16_t, uint64_t

from zwar_env.core.bits cimport contains, erase, pop
from zwar_env.core.geometry.board cimport neighbour
from zwar_env.core.grid cimport OFFSET, SIDES
from ...engine.actions cimport A_CLOSE, A_CRAWL, A_FACE, A_MOVE, A_SHIELD, A_STAND
from ...engine.flow cimport within
from ...engine.state cimport Hero, State, World
from ...enums cimport MAX_SPAWN_POINTS
from ..agent_z.meat_shields cimport take_shield, turn_shield
from .ap_table cimport ap_cost
from .doors cimport play_door_action
from .movement cimport steps_for


cdef int _steps_off(const World* w, int hero, int start) noexcept nogil:
    """From a spawn point to the nearest free square that is none, over other spawn points if need be."""
    cdef int16_t points[MAX_SPAWN_POINTS]
    cdef int steps[MAX_SPAWN_POINTS]
    cdef int square, known, head = 0, reached = 1
    cdef uint64_t rest
    points[0], steps[0] = start, 1
    while head < reached:
        rest = steps_for(w, hero, points[head])
        while rest:
            square, known = neighbour(w.board, points[head], pop(&rest)), 0
            if not w.mission.spawns_at[square]:
                return steps[head]
            while known < reached and points[known] != square:
                known += 1
            if known == reached:
                points[known], steps[known] = square, steps[head] + 1
                reached += 1
        head += 1
    return STUCK


cdef int ap_to_get_off(const World* w, int hero, int square, bint prone) noexcept nogil:
    """0 on any other square; at least STUCK where there is no way."""
    cdef int steps = _steps_off(w, hero, square) if w.mission.spawns_at[square] else 0
    cdef int walk = steps * ap_cost(w, hero, A_MOVE)
    return min(steps * ap_cost(w, hero, A_CRAWL), ap_cost(w, hero, A_STAND) + walk) if prone else walk


cdef int ap_to_keep(const World* w, int hero, bint prone) noexcept nogil:
    """What must be left after an action that leaves the hero on their square, `prone` or standing."""
    cdef const Hero* actor = &w.state.hero[hero]
    if not w.mission.spawns_at[actor.at] or actor.grapplers or (
            ap_to_get_off(w, hero, actor.at, actor.prone) > actor.ap + w.state.acting.sprint_left):
        return 0
    return ap_to_get_off(w, hero, actor.at, prone)


cdef int clearing_moves(const World* w, int hero, uint64_t directions, int length, int left) noexcept nogil:
    """The directions of a step, or with `length` 2 a dive, after which `left` AP get the hero off."""
    cdef const Hero* actor = &w.state.hero[hero]
    cdef int direction, end, found = 0
    while directions:
        direction = pop(&directions)
        end = neighbour(w.board, actor.at, direction) + (length - 1) * OFFSET[direction]
        if not w.mission.spawns_at[end] or ap_to_get_off(w, hero, end, actor.prone or length == 2) <= left:
            found |= 1 << direction
    return found


cdef bint _blocks_the_way_off(const World* w, int hero, int action) noexcept nogil:
    cdef State state = w.state[0]
    cdef World trial = w[0]
    trial.state = &state
    state.hero[hero].ap -= ap_cost(w, hero, action)
    if within(action, A_FACE, SIDES):
        turn_shield(&trial, hero, action - A_FACE)
    elif within(action, A_SHIELD, SIDES):
        take_shield(&trial, hero, action - A_SHIELD)
    else:
        play_door_action(&trial, hero, action)
    return ap_to_get_off(&trial, hero, state.hero[hero].at, False) > state.hero[hero].ap


cdef void keep_the_way_off(World* w, int hero) noexcept nogil:
    """For a hero who must get off a spawn point: withdraw any closed door or meat shield that would stop them."""
    cdef int action
    for action in range(A_CLOSE, A_FACE + SIDES):
        if (contains(w.state.legal, action) and (within(action, A_CLOSE, SIDES) or action >= A_SHIELD)
                and _blocks_the_way_off(w, hero, action)):
            erase(w.state.legal, action)
