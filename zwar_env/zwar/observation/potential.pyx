"""How well a seat stands, for reward shaping. It is designed, and lies between about -1 and 1."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport count, pop
from ..board.figures cimport in_play
from ..board.goal_routes cimport route_to_goal
from ..engine.state cimport Hero, State, World
from ..enums cimport AGENT_Z, BY_ESCAPE, BY_OBJECTIVES, DEAD, DIRECTOR, LEFT, UNDECIDED
from ..rules.missions.goals cimport open_goals
from ..rules.missions.victory cimport prey_of


cdef float _health(const World* w, int hero) noexcept nogil:
    """0 for a hero in good shape, down to about -1 for a dead one."""
    cdef const Hero* body = &w.state.hero[hero]
    if body.status >= DEAD:
        return -1
    if body.status == LEFT:
        return 0
    return -(0.11 * body.stage + 0.08 * body.bitten + 0.04 * body.prone + 0.08 * min(count(body.grapplers), 3))


cdef float _closeness(const World* w, int hero) noexcept nogil:
    """1 at the nearest open goal, falling to 0 a board's width and height away."""
    cdef uint64_t rest = open_goals(w)
    cdef int furthest = (w.board.width + w.board.height) * w.board.floors, least = furthest
    if not in_play(w, hero):
        return w.state.hero[hero].status == LEFT
    while rest:
        least = min(least, <int>route_to_goal(w, pop(&rest), hero)[w.state.hero[hero].at])
    return 1 - least / <float>furthest


cdef float _heroes_standing(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef int hero, heroes = w.mission.heroes
    cdef float health = 0, progress = count(s.goals_done | s.goals_started)
    for hero in range(heroes):
        health += _health(w, hero)
        progress += 0.9 * _closeness(w, hero) / heroes
    progress /= max(1, w.mission.goals)
    return (s.chapter + progress + 0.5 * health - 0.01 * count(s.present)) / w.campaign.chapters


cdef float _agent_standing(const World* w, int hero) noexcept nogil:
    cdef float standing = _health(w, hero)
    if w.mission.victory == BY_OBJECTIVES:
        standing += 2 * (w.state.hero[hero].score + 0.7 * _closeness(w, hero)) / w.mission.goals
    elif w.mission.victory == BY_ESCAPE and prey_of(w) == hero:
        standing += (count(w.state.goals_done) + 0.9 * _closeness(w, hero)) / w.mission.goals
    return standing


cdef float standing_of(const World* w, int seat) noexcept nogil:
    if w.state.result != UNDECIDED:
        return 0
    if w.mission.mode == AGENT_Z:
        return _agent_standing(w, seat) - _agent_standing(w, 1 - seat)
    return -_heroes_standing(w) if seat == DIRECTOR else _heroes_standing(w)
