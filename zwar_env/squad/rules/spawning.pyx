"""Spawning: the POGs of a round, the characters whom they push, and those that wait for their square."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, has, lowest
from zwar_env.core.grid cimport OFFSET
from zwar_env.kit.engine cimport ask, count_for, roll, tell
from ..engine.geometry cimport character_at, flip, free_steps, vacant
from ..engine.mission cimport D12, FACE_DOWN, NOBODY, Mission, Zombie, mission_of
from ..engine.state cimport D_PUSH, E_PUSH, E_QUEUE, E_SPAWN, E_SPAWN_ROLL, SPAWN_DICE, SPAWNS, State
from .figures cimport enter, reveal, unlock, wound


cdef void place_queued(const Table* t) noexcept nogil:
    """A new zombie is not among the `unmoved`, so it does not activate in the turn in which it is placed."""
    cdef State* s = state_of(t)
    cdef int point, square, zombie
    cdef uint64_t waiting
    memcpy(&waiting, s.queued, sizeof(waiting))  # every point at once
    for point in range(mission_of(t).points if waiting else 0):
        square = mission_of(t).point[point]
        if (s.queued[point] > 0) & vacant(s, square):
            s.queued[point] -= 1
            zombie = lowest(~s.alive)
            s.zombie[zombie] = Zombie(square, FACE_DOWN, 0, False)
            s.alive |= bit(zombie)
            s.face_down |= bit(zombie)
            flip(s.horde, square)
            tell(t, E_SPAWN, square, 0, 0)
            reveal(t, bit(zombie))


cdef void push(const Table* t, int who, int direction) noexcept nogil:
    cdef int square = state_of(t).character[who].at + OFFSET[direction]
    tell(t, E_PUSH, who, square, 0)
    unlock(t, who)
    enter(t, who, square)


cdef bint spawn_next(const Table* t) noexcept nogil:
    """Queue one POG. `place_queued` puts it on the board at once if its square is, or becomes, free."""
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int die, who, point = 0 if m.spawn_count else m.points - s.to_spawn
    s.to_spawn -= 1
    if m.spawn_count and m.points > 1:
        die = roll(t, SPAWN_DICE, D12)
        point = (die - 1) * m.points // D12
        tell(t, E_SPAWN_ROLL, die, m.point[point], 0)
    s.queued[point] += 1
    count_for(t, NOBODY, SPAWNS, 1)
    who = character_at(s, m.point[point])
    if who != NOBODY:
        wound(t, who)
        if has(s.standing, who) and free_steps(t, m.point[point]):
            ask(t, who, D_PUSH)
            return True
    if not vacant(s, m.point[point]):
        tell(t, E_QUEUE, m.point[point], 0, 0)
    return False
