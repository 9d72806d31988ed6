# Movement, of humans and zombies alike: the cost of a step, obstacles, and passing through others.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.grid cimport EAST, NORTH, NOWHERE, OFFSET, SIDES, SOUTH, WEST, opposite
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport Stage, allow_each, stage_of
from ..engine.ground cimport is_as_drawn, is_closed, round_about
from ..engine.mission cimport ATHLETE, BUSH, CAR, FURNITURE, WINDOW, is_able, mission_of, spot_of
from ..engine.state cimport A_MOVE, LIVING, State, state_of

cdef enum:
    HUMAN_CLIMB = 3  # AP to cross a window or enter an obstacle
    ZOMBIE_CLIMB = 2


cdef inline bint is_climb(const Stage* stage, int square, int side) noexcept nogil:
    cdef int terrain = stage.terrain[square + OFFSET[side]]
    return (terrain == BUSH) | (terrain == FURNITURE) | (stage.edge[square][side] == WINDOW)


cdef inline int open_steps(const Table* t, int square) noexcept nogil:
    """The sides by which a figure can leave, whoever stands there."""
    cdef int side, sides = 0
    if is_as_drawn(t, square):
        return spot_of(t, square).steps
    for side in range(SIDES):
        sides |= (not is_closed(t, square, side) and stage_of(t).terrain[square + OFFSET[side]] != CAR) << side
    return sides


cdef inline int climb_cost(const Table* t, bint zombie) noexcept nogil:
    return ZOMBIE_CLIMB if zombie else HUMAN_CLIMB - is_able(t, state_of(t).active, ATHLETE)


cdef inline int step_cost(const Table* t, bint zombie, int square, int side) noexcept nogil:
    """For the active figure, whoever stands there; 0 if there is no way."""
    return has(open_steps(t, square), side) * (1 + has(spot_of(t, square).climbs, side) * (climb_cost(t, zombie) - 1))


cdef inline int paid_steps(const Table* t, bint zombie, int square, int ap) noexcept nogil:
    """The open steps that there is AP for."""
    return open_steps(t, square) & -(ap > 0) & ~(spot_of(t, square).climbs * (ap < climb_cost(t, zombie)))


cdef inline int side_towards(int square, int other) noexcept nogil:
    """The side that two squares share, as a set."""
    cdef int side, sides = 0
    for side in range(SIDES):
        sides |= (other - square == OFFSET[side]) << side
    return sides


cdef inline int steps_from(const Table* t, bint zombie, int square, int ap, int origin, int sides) noexcept nogil:
    """Those of the sides that can be paid for, with as many more steps as lead to a vacant square beyond `origin`."""
    cdef const State* s = state_of(t)
    cdef uint64_t near = round_about(s.horde, square)
    cdef int number, side, left, humans = 0
    cdef int zombies = has(near, 1) << NORTH | has(near, 5) << EAST | has(near, 7) << SOUTH | has(near, 3) << WEST
    for number in range(mission_of(t).humans):
        humans |= side_towards(square, s.human[number].at) * (s.human[number].fate == LIVING)
    sides &= paid_steps(t, zombie, square, ap) & ~side_towards(square, origin) & ~(humans * zombie)
    cdef int found = sides & ~(zombies | humans)
    cdef uint64_t taken = (sides & ~found) * (ap > 1)
    while taken:
        side = pop(&taken)
        left = ap - step_cost(t, zombie, square, side)
        found |= (steps_from(t, zombie, square + OFFSET[side], left, origin, ~(1 << opposite(side))) != 0) << side
    return found


cdef inline void offer_steps(const Table* t, bint zombie, int square, int ap) noexcept nogil:
    cdef int origin = square if state_of(t).foothold == NOWHERE else state_of(t).foothold
    allow_each(t, A_MOVE, steps_from(t, zombie, square, ap, origin, ~0))
