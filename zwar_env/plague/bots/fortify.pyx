"""The bots' plan for the house: get in, barricade every way, and hunt the zombies inside.

The table of routes knows no barricade, so this plan searches the board as it stands.
"""

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport contains, has, insert, pop, several
from zwar_env.core.grid cimport OFFSET, SIDES
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport END, SQUARES, head_of
from ..engine.ground cimport gate_at, in_house, is_vacant
from ..engine.mission cimport ROWS, mission_of, route, spot_of
from ..engine.state cimport A_BARRICADE, A_HELP, A_MOVE, A_UNBARRICADE, LIVING, Human, State, actor, among, state_of
from ..rules.barricades cimport may_work
from ..rules.steps cimport open_steps
from ..rules.victory cimport house_is_sealed

cdef enum:
    COMING = 5  # AP from a door or window, within which a human outside is not shut out


cdef bint is_awaited(const Table* t, int square) noexcept nogil:
    """Whether a human outside is near this way in. The last that is open waits for them all."""
    cdef const Human* human
    cdef int number
    cdef bint last = not several(mission_of(t).outer & ~state_of(t).barred)
    for number in range(mission_of(t).humans):
        human = &state_of(t).human[number]
        if human.fate == LIVING and not in_house(t, human.at) and (
                last or (human.lives and route(t, False, human.at, square) <= COMING)):
            return True
    return False


cdef int job_at(const Table* t, int square) noexcept nogil:
    """The action that a square of the house calls for, or END. A house that is sealed but not won is opened again."""
    cdef int side, gate
    for side in range(SIDES):
        gate = gate_at(t, square, side)
        if gate < 0 or not has(mission_of(t).outer, gate):
            continue
        if has(state_of(t).barred, gate):
            if house_is_sealed(t):
                return A_UNBARRICADE + side
        elif may_work(t, square, A_BARRICADE + side) and not is_awaited(t, square):
            return A_BARRICADE + side
    return END


cdef bint calls(const Table* t, int square) noexcept nogil:
    """Whether the active human has reason to go there."""
    if not in_house(t, square):
        return False
    if contains(state_of(t).horde, square):
        return True
    return is_vacant(t, square) and (not in_house(t, actor(t).at) or job_at(t, square) != END)


cdef int first_step(const Table* t, uint64_t steps, bint climbing) noexcept nogil:
    """Of the fewest that lead to a square that calls, and never out of the house. END if there are none."""
    cdef int16_t queue[SQUARES]
    cdef int16_t first[SQUARES]
    cdef uint64_t seen[ROWS]
    cdef uint64_t sides
    cdef int square, side, other, taken = 0, added = 1
    memset(seen, 0, sizeof(seen))
    queue[0], first[0] = actor(t).at, END
    insert(seen, actor(t).at)
    while taken < added:
        square = queue[taken]
        sides = open_steps(t, square) & ~(0 if climbing else spot_of(t, square).climbs)
        while sides:
            side = pop(&sides)
            other = square + OFFSET[side]
            if contains(seen, other) or (in_house(t, square) and not in_house(t, other)):
                continue
            if not taken and not has(steps, side):
                continue
            queue[added], first[added] = other, first[taken] if taken else A_MOVE + side
            if calls(t, other):
                return first[added]
            insert(seen, other)
            added += not contains(state_of(t).horde, other)
        taken += 1
    return END


cdef int fortify(const Table* t, uint64_t steps) noexcept nogil:
    """The active human's next action, or END. `steps` are the sides by which a step is legal."""
    cdef const State* s = state_of(t)
    cdef const uint64_t* legal = head_of(t).legal
    cdef int number, side, square = actor(t).at
    cdef bint inside = in_house(t, square)
    cdef int job = actor(t).job  # it is kept at, since any other action loses the work
    if job and contains(legal, job) and not (among(job, A_BARRICADE, SIDES) and is_awaited(t, square)):
        return job
    job = job_at(t, square) if inside else END
    if job != END and contains(legal, job):
        return job
    for number in range(mission_of(t).humans if inside else 0):
        if contains(legal, A_HELP + number) and job_at(t, s.human[number].at) == s.human[number].job:
            return A_HELP + number
    for side in range(SIDES):
        if has(steps, side) and contains(s.horde, square + OFFSET[side]):
            steps ^= 1 << side
    if not steps:
        return END
    cdef int step = first_step(t, steps, False)
    return first_step(t, steps, True) if step == END else step
