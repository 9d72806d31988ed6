"""Barricades on doors and windows: erecting them, and their removal by humans and by zombies."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, contains, count, erase, has, pop
from zwar_env.core.geometry.board cimport Door
from zwar_env.core.grid cimport OFFSET, SIDES
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport byte, count_one, stage_of, tell
from ..engine.ground cimport gate_at, is_closed
from ..engine.mission cimport BUILDER, HANDS, MAX_HUMANS, MAX_ZOMBIES, ROWS, is_able, mission_of
from ..engine.state cimport (
    A_BARRICADE, A_HELP, A_UNBARRICADE, E_BARRICADED, E_UNBARRICADED, E_WORK_LOST, E_WORKED, T_BARRICADES, Human, State,
    actor, add_item, among, is_barricading, state_of,
)

cdef enum:
    MARKERS = 15
    BARE_AP = 5  # to erect one with no stuff, and to remove one
    AP_A_ZOMBIE = 2
    MASS = 4  # zombies that forbid a barricade, and that remove a single one


cdef int mass_at(const Table* t, int square) noexcept nogil:
    """The zombies that are connected, side by side, to one on this square."""
    cdef uint64_t unseen[ROWS]
    cdef int queue[MAX_ZOMBIES]
    cdef int side, taken = 0, found = 1
    if not contains(state_of(t).horde, square):
        return 0
    memcpy(unseen, state_of(t).horde, stage_of(t).height * sizeof(uint64_t))
    erase(unseen, square)
    queue[0] = square
    while taken < found:
        square = queue[taken]
        taken += 1
        for side in range(SIDES):
            if not is_closed(t, square, side) and contains(unseen, square + OFFSET[side]):
                erase(unseen, square + OFFSET[side])
                queue[found] = square + OFFSET[side]
                found += 1
    return found


cdef bint may_work(const Table* t, int square, int job) noexcept nogil:
    """Whether a `barricade` or `unbarricade` action can be worked on from a square."""
    cdef const State* s = state_of(t)
    cdef int side = (job - A_BARRICADE) % SIDES, gate = gate_at(t, square, side)
    if gate < 0:
        return False
    if job >= A_UNBARRICADE:
        return has(s.barred, gate)
    return (not has(s.doubled, gate) and count(s.barred) + count(s.doubled) < MARKERS
            and mass_at(t, square + OFFSET[side]) < MASS)


cdef int ap_to_erect(const Table* t, int human, int side, int tool) noexcept nogil:
    cdef int plain = <int>BARE_AP if tool == HANDS else <int>mission_of(t).item[tool].amount
    return (max(1, plain - is_able(t, human, BUILDER))
            + AP_A_ZOMBIE * mass_at(t, state_of(t).human[human].at + OFFSET[side]))


cdef int work_of(const Table* t, int human, int job) noexcept nogil:
    """The work that an action of a human's goes into, or NO_WORK."""
    cdef int gate
    if among(job, A_HELP, MAX_HUMANS):
        human, job = job - A_HELP, state_of(t).human[job - A_HELP].job
    gate = gate_at(t, state_of(t).human[human].at, (job - A_BARRICADE) % SIDES) if is_barricading(job) else -1
    return NO_WORK if gate < 0 else 2 * gate + (job >= A_UNBARRICADE)


cdef inline byte* spent_on(State* s, int work) noexcept nogil:
    return &s.removing[work >> 1] if work & 1 else &s.erecting[work >> 1]


cdef void end_work(const Table* t, int work) noexcept nogil:
    """Done or lost, it has no AP and no builder left."""
    cdef State* s = state_of(t)
    cdef uint64_t builders = 0
    cdef int number
    for number in range(mission_of(t).humans):  # all are found first, since a helper's work is its leader's
        builders |= (work_of(t, number, s.human[number].job) == work) << number
    while builders:
        s.human[pop(&builders)].job = 0
    spent_on(s, work)[0] = 0


cdef void lose_work(const Table* t, int work) noexcept nogil:
    cdef Door door = stage_of(t).board.door[work >> 1]
    if spent_on(state_of(t), work)[0]:
        tell(t, E_WORK_LOST, door.square, door.side, 0)
    end_work(t, work)


cdef void leave_work(const Table* t, int human) noexcept nogil:
    """The AP must be consecutive, so the work is lost when any of its builders breaks off."""
    cdef int work = work_of(t, human, state_of(t).human[human].job)
    if work != NO_WORK:
        lose_work(t, work)


cdef void work_on(const Table* t, int leader) noexcept nogil:
    """The active human puts 1 AP into the job of the leader, who may be the same human."""
    cdef State* s = state_of(t)
    cdef Human* human = &s.human[leader]
    cdef int side = (human.job - A_BARRICADE) % SIDES, gate = gate_at(t, human.at, side)
    cdef int tool = human.tool if human.held[human.tool] else 0
    cdef bint removing = human.job >= A_UNBARRICADE
    cdef byte* spent = spent_on(s, 2 * gate + removing)
    cdef int needed = BARE_AP if removing else ap_to_erect(t, leader, side, tool)
    actor(t).ap -= 1
    if not actor(t).job:
        actor(t).job = A_HELP + leader
    spent[0] += 1
    s.worked |= bit(gate)
    s.begun |= bit(gate)
    tell(t, E_WORKED, s.active, spent[0], needed)
    if spent[0] < needed:
        return
    end_work(t, 2 * gate + removing)
    if removing:
        tear_down(t, human.at, side, False)
        return
    s.doubled |= s.barred & bit(gate)
    s.barred |= bit(gate)
    add_item(t, leader, tool, -mission_of(t).item[tool].once)
    count_one(t, T_BARRICADES)
    tell(t, E_BARRICADED, human.at, side, 0)


cdef void tear_down(const Table* t, int square, int side, bint both) noexcept nogil:
    """Remove a barricade, if that edge has one; and of a double barricade, `both` or only the second."""
    cdef State* s = state_of(t)
    cdef int gate = gate_at(t, square, side)
    if gate < 0 or not has(s.barred, gate):
        return
    if both or not has(s.doubled, gate):
        s.barred &= ~bit(gate)
    s.doubled &= ~bit(gate)
    end_work(t, 2 * gate + 1)
    tell(t, E_UNBARRICADED, square, side, 0)


cdef void press_barricades(const Table* t) noexcept nogil:
    """At the start of the zombies' turn. All are judged first, since a fall can join two masses."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.barred, falling = 0
    cdef int gate
    cdef Door door
    while rest:
        gate = pop(&rest)
        door = stage_of(t).board.door[gate]
        if max(mass_at(t, door.square), mass_at(t, door.square + OFFSET[door.side])) >= MASS << has(s.doubled, gate):
            falling |= bit(gate)
    while falling:
        door = stage_of(t).board.door[pop(&falling)]
        tear_down(t, door.square, door.side, True)


cdef void drop_idle_work(const Table* t) noexcept nogil:
    """What nobody worked on in a whole turn is lost."""
    cdef State* s = state_of(t)
    cdef uint64_t idle = s.begun & ~s.worked
    cdef int gate
    while idle:
        gate = pop(&idle)
        lose_work(t, 2 * gate)
        lose_work(t, 2 * gate + 1)
    s.begun, s.worked = s.worked, 0
