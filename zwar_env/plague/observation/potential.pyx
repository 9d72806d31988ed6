"""How well a seat stands, for shaping."""

from zwar_env.core.bits cimport count
from zwar_env.core.features cimport share
from zwar_env.core.grid cimport NOWHERE
from zwar_env.core.rules cimport Table
from ..engine.mission cimport DIRECTOR, Mission, mission_of, route
from ..engine.state cimport LIVES, LIVING, Human, State, state_of
from ..rules.victory cimport unsearched
from .goals cimport human_goal


cdef float potential(const Table* t, int seat) noexcept nogil:
    """For the humans: the searches made, the way left to each one's goal, the seats taken, and their lives."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Human* human
    cdef int number, goal
    cdef float standing = 0
    for number in range(m.humans):
        human = &s.human[number]
        if human.fate != LIVING:
            standing -= 0.7
            continue
        standing -= 0.12 * (LIVES - human.lives)
        if human.aboard:
            standing += 0.2
        else:
            goal = human_goal(t, number)
            standing -= 0 if goal == NOWHERE else 0.2 * share(route(t, False, human.at, goal), 30)
    standing = standing / m.humans + 0.5 * share(m.searches - count(unsearched(t)), max(1, m.searches))
    standing += 0.1 * share(count(m.outer & s.barred), max(1, count(m.outer))) - 0.005 * count(s.present)
    return -standing if seat == DIRECTOR else standing
