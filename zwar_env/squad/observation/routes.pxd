# The way to the exit, for the observation and the bot. It is measured in walking MPs, and ignores figures.

from zwar_env.core.bits cimport has
from zwar_env.core.grid cimport OFFSET
from zwar_env.core.rules cimport Table
from ..engine.mission cimport Character, ground_of


cdef inline int route_of(const Table* t, const Character* c) noexcept nogil:
    return ground_of(t).route[c.at][c.facing]


cdef inline int step_gain(const Table* t, const Character* c, int direction) noexcept nogil:
    """The MPs by which a step shortens the route, whether or not a door or a figure is in the way."""
    if not has(ground_of(t).steps[c.at], direction):
        return 0
    return route_of(t, c) - ground_of(t).route[c.at + OFFSET[direction]][c.facing]


cdef inline int turn_gain(const Table* t, const Character* c, int side) noexcept nogil:
    return route_of(t, c) - ground_of(t).route[c.at][side]
