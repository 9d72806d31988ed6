"""Mission goals: tasks, timers and exits."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, has, pop, several
from ...board.figures cimport heroes_in_play, in_play, vacate
from ...engine.mission cimport Goal
from ...engine.state cimport Hero, World, count_for
from ...enums cimport (
    BY_ESCAPE, DISCARDED, END_PHASE, EXIT_GOAL, FETCH_GOAL, GOALS_DONE, HERO_MOVE, KILL_GOAL, LEFT, NOBODY, NO_CAUSE,
    REACH_GOAL, SEARCH_GOAL, SURVIVE_GOAL, TASK_GOAL,
)
from ..equipment_actions cimport card_held, hand_over
from .victory cimport judge, prey_of


cdef uint64_t open_goals(const World* w) noexcept nogil:
    """The goals that can be worked on now: not done, not waiting on a timer, and next in order."""
    cdef int goal, done = w.state.goals_done
    cdef uint64_t found = 0
    for goal in range(w.mission.goals):
        found |= <uint64_t>((w.mission.goal[goal].after & ~done) == 0) << goal
    return found & ~(done | w.state.goals_started)


cdef int _carrier_of(const World* w, int kind) noexcept nogil:
    cdef int hero
    for hero in range(w.mission.heroes):
        if has(w.state.hero[hero].holds, kind):
            return hero
    return NOBODY


cdef int kills_towards(const World* w, const Goal* goal) noexcept nogil:
    cdef int breed, kills = 0
    for breed in range(w.mission.breeds):
        if goal.breed < 0 or goal.breed == breed:
            kills += w.state.killed[breed]
    return kills


cdef bint still_needs(const World* w, int index) noexcept nogil:
    """Whether a goal waits for an object. An exit's is safe once it has left with a hero."""
    cdef const Goal* goal = &w.mission.goal[index]
    cdef int hero
    if goal.needs < 0:
        return False
    for hero in range(w.mission.heroes if goal.kind == EXIT_GOAL else 0):
        if w.state.hero[hero].status == LEFT and has(w.state.hero[hero].holds, goal.needs):
            return False
    return True


cdef bint _enough_have_left(const World* w) noexcept nogil:
    """So many that no further death could lose the game. It counts no deaths, so none completes an exit."""
    cdef int hero, left = 0
    for hero in range(w.mission.heroes):
        left += w.state.hero[hero].status == LEFT
    return left > (0 if w.mission.victory == BY_ESCAPE else w.mission.heroes - w.mission.fatal_deaths)


cdef bint _is_met(const World* w, int index) noexcept nogil:
    cdef const Goal* goal = &w.mission.goal[index]
    cdef int hero
    if goal.kind == SEARCH_GOAL:
        return has(w.state.searched, goal.room)
    if goal.kind == FETCH_GOAL:
        return _carrier_of(w, goal.needs) != NOBODY
    if goal.kind == KILL_GOAL:
        return kills_towards(w, goal) >= goal.count
    if goal.kind == SURVIVE_GOAL:
        return w.state.turn + (w.state.phase == END_PHASE) > goal.count
    if goal.kind == EXIT_GOAL:
        return _enough_have_left(w) and not still_needs(w, index)
    for hero in range(w.mission.heroes if goal.kind == REACH_GOAL else 0):
        if in_play(w, hero) and has(w.mission.goals_at[w.state.hero[hero].at], index):
            return True
    return False


cdef int _achiever(const World* w, int index) noexcept nogil:
    """Whose goal it counts as: a task is its starter's, and others are the acting hero's."""
    if w.mission.goal[index].kind == TASK_GOAL:
        return w.state.claimant[index]
    return w.state.acting.hero if w.state.phase == HERO_MOVE else NOBODY


cdef void _complete(World* w, int goal) noexcept nogil:
    w.state.goals_done |= bit(goal)
    w.state.goals_started &= ~bit(goal)
    count_for(w, _achiever(w, goal), GOALS_DONE, 1)
    if w.mission.goal[goal].kind == TASK_GOAL:
        w.state.hero[w.state.claimant[goal]].score += 1
    judge(w, NO_CAUSE)


cdef void update_goals(World* w) noexcept nogil:
    cdef uint64_t rest = open_goals(w)
    cdef int goal
    while rest:
        goal = pop(&rest)
        if _is_met(w, goal):
            _complete(w, goal)
            rest = open_goals(w)


cdef int goal_here(const World* w, int hero, int kind) noexcept nogil:
    """The first open goal of a kind that the hero could work on from their square, or -1."""
    cdef const Hero* worker = &w.state.hero[hero]
    cdef uint64_t rest = w.mission.goals_at[worker.at]
    cdef int index
    cdef const Goal* goal
    if rest:
        rest &= open_goals(w)
    while rest:
        index = pop(&rest)
        goal = &w.mission.goal[index]
        if goal.kind == kind and (goal.needs < 0 or kind == EXIT_GOAL or has(worker.holds, goal.needs)):
            return index
    return -1


cdef void carry_out_task(World* w, int hero) noexcept nogil:
    cdef int index = goal_here(w, hero, TASK_GOAL)
    cdef const Goal* goal = &w.mission.goal[index]
    if goal.needs >= 0:
        hand_over(w, card_held(w, hero, goal.needs), DISCARDED)
    w.state.claimant[index] = hero
    w.state.goals_started |= bit(index)
    w.state.timer[index] = goal.timer
    if goal.timer == 0:
        _complete(w, index)


cdef bint may_leave(const World* w, int hero) noexcept nogil:
    """The last hero who could bring an exit's object out does not leave without it."""
    cdef int index = goal_here(w, hero, EXIT_GOAL)
    cdef bint escape = w.mission.victory == BY_ESCAPE
    if index < 0 or escape and prey_of(w) != hero:
        return False
    return (not still_needs(w, index) or has(w.state.hero[hero].holds, w.mission.goal[index].needs)
            or not escape and several(heroes_in_play(w)))


cdef void leave_board(World* w, int hero) noexcept nogil:
    vacate(w, w.state.hero[hero].at)
    w.state.hero[hero].status = LEFT
    update_goals(w)


cdef void advance_timers(World* w) noexcept nogil:
    cdef uint64_t rest = w.state.goals_started
    cdef int goal
    while rest:
        goal = pop(&rest)
        w.state.timer[goal] -= 1
        if w.state.timer[goal] == 0:
            _complete(w, goal)
    update_goals(w)
