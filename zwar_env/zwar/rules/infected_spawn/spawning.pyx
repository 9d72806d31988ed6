"""The infected spawn: drop-offs, spawn rolls and arrivals."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, has, lowest, pop
from ...engine.actions cimport ASK_DROP_OFF, A_PASS, PICK
from ...engine.flow cimport allow, ask, finish, roll
from ...engine.mission cimport Arrival, Group, SpawnTable
from ...engine.state cimport Frame, State, World
from ...enums cimport (
    DIGGER, DIRECTOR, DIRECTOR_GAME, FACES, KILL_GOAL, MAX_BREEDS, NO_SPAWN, ROAMER, SINKHOLE, SPAWN_DICE, SPAWN_WINDOW,
    ZOMBIE,
)
from ..director.director_cards cimport open_window
from ..infected_move.moving cimport start_mover
from .placing cimport miniatures_left, new_infected, remove_infected
from .roamers cimport home_square, open_sinkhole, spawn_roamer


cdef uint64_t _breeds_spawned(const SpawnTable* table) noexcept nogil:
    cdef uint64_t breeds = 0
    cdef int face, second
    for face in range(FACES if table.rolls else 0):
        if table.where[face].point == ROAMER or table.where[face].point == SINKHOLE:
            breeds |= bit(ZOMBIE if table.where[face].point == ROAMER else DIGGER)
        elif table.where[face].group.count:
            breeds |= bit(table.where[face].group.breed)
        elif table.where[face].point != NO_SPAWN:
            for second in range(FACES):
                breeds |= <uint64_t>(table.what[second].count != 0) << table.what[second].breed
    return breeds


cdef bint _keeps_coming(const World* w, uint64_t breeds) noexcept nogil:
    """Whether the spawn table in force, and each that an event has yet to bring, spawns one of these breeds."""
    cdef int index, table
    for index in range(w.mission.events):
        table = w.mission.event[index].spawn_table
        if table >= 0 and not has(w.state.events_done, index) and not (
                breeds & _breeds_spawned(&w.mission.spawn_table[table])):
            return False
    return breeds & _breeds_spawned(&w.mission.spawn_table[w.state.spawn_table]) != 0


cdef uint32_t _droppable(const World* w) noexcept nogil:
    """Designed: the director cannot put a kill goal out of reach, by removing what no spawn would replace."""
    cdef uint64_t wanted, kept = 0, rest = w.state.on_board, found = 0
    cdef int index
    for index in range(w.mission.goals):
        if w.mission.goal[index].kind == KILL_GOAL and not has(w.state.goals_done, index):
            wanted = bit(MAX_BREEDS) - 1 if w.mission.goal[index].breed < 0 else bit(w.mission.goal[index].breed)
            if not _keeps_coming(w, wanted):
                kept |= wanted
    while rest:
        index = pop(&rest)
        found |= <uint64_t>(not has(kept, w.state.unit[index].breed)) << index
    return found


cdef void _drop_offs(World* w, Frame* f) noexcept nogil:
    cdef uint32_t units = _droppable(w) if w.mission.mode == DIRECTOR_GAME and f.step == DROP_OFFS else 0
    if units:
        f.step = DROP_ANSWERED
        ask(w, DIRECTOR, ASK_DROP_OFF, home_square(w, DIRECTOR))
        w.state.targets[<int>PICK] = units
        allow(w, A_PASS)
    elif f.step == DROP_ANSWERED and w.state.answer != A_PASS:
        f.step = DROP_OFFS
        remove_infected(w, w.state.answer_target)
    else:
        f.step = BEGIN_ROLLS
        open_window(w, SPAWN_WINDOW)


cdef void _bring(World* w, Frame* f, Group group) noexcept nogil:
    f.step, f.value, f.count = ARRIVING, group.breed, min(<int>group.count, miniatures_left(w, group.breed))


cdef void _resolve(World* w, Frame* f, Arrival arrival) noexcept nogil:
    f.step = NEXT_SPAWN
    if arrival.point == ROAMER:
        spawn_roamer(w)
    elif arrival.point == SINKHOLE:
        open_sinkhole(w)
    elif arrival.point != NO_SPAWN:
        f.square = w.mission.spawn_point[arrival.point]
        if arrival.group.count:
            _bring(w, f, arrival.group)
        else:
            f.step = GROUP_ROLLED
            roll(w, SPAWN_DICE, 0)


cdef void run_spawn(World* w, Frame* f) noexcept nogil:
    """`set` rolls are left; `count` of the breed `value` are yet to arrive on `square`."""
    cdef State* s = w.state
    cdef const SpawnTable* table = &w.mission.spawn_table[s.spawn_table]
    cdef int event
    if f.step < BEGIN_ROLLS:
        _drop_offs(w, f)
    elif f.step == BEGIN_ROLLS:
        f.step, f.set = NEXT_SPAWN, table.rolls + s.extra_rolls if table.rolls else 0
        s.extra_rolls = 0
    elif f.step == POINT_ROLLED:
        _resolve(w, f, table.where[s.answer - 1])
    elif f.step == GROUP_ROLLED:
        _bring(w, f, table.what[s.answer - 1])
    elif f.step == ARRIVING and f.count:
        f.count -= 1
        start_mover(w, new_infected(w, f.value, f.square), True)
    elif f.set:
        f.step = POINT_ROLLED
        f.set -= 1
        roll(w, SPAWN_DICE, 0)
    elif s.arrivals_due:
        event = lowest(s.arrivals_due)
        s.arrivals_due &= ~bit(event)
        _resolve(w, f, w.mission.event[event].arrival)
    else:
        finish(w)
