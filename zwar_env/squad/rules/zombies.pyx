"""The zombie turn: activation, movement, attack, and the markers that the final phase removes."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, has, lowest, pop, several
from zwar_env.core.grid cimport NOWHERE, STRIDE, direction_to
from zwar_env.kit.engine cimport ask, count_for, tell
from ..engine.geometry cimport characters_beside, flip
from ..engine.mission cimport CHARACTERS, NOBODY, Character, Mission, Zombie, mission_of
from ..engine.state cimport D_CHASE, D_VICTIM, E_ADVANCE, E_HEAL, E_LOCK, E_MAUL, E_RECOVER, LOCKS, State, state_of
from .covering cimport interrupted
from .figures cimport move_of, reveal, wound
from .pursuit cimport Pursuit, pursue, survey
from .spawning cimport place_queued


cdef int _next_zombie(const State* s) noexcept nogil:
    """The bottom row first, and left to right within a row."""
    cdef uint64_t rest = s.unmoved
    cdef int zombie, best = 0
    while rest:
        zombie = pop(&rest)
        best = max(best, (s.zombie[zombie].at ^ (STRIDE - 1)) << 8 | zombie)
    return best & 0xFF


cdef int victims_of(const Table* t, int zombie) noexcept nogil:
    """The adjacent characters who are locked, or failing those, all that are adjacent."""
    cdef int who, locked = 0, beside = characters_beside(t, state_of(t).zombie[zombie].at)
    for who in range(<int>CHARACTERS if beside else 0):
        locked |= (state_of(t).character[who].locker != NOBODY) << who
    return beside & locked if beside & locked else beside


cdef void zombie_attack(const Table* t, int who) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Character* c = &s.character[who]
    cdef const Zombie* z = &s.zombie[s.actor]
    if c.locker != NOBODY:
        tell(t, E_MAUL, z.kind, z.at, who)
        wound(t, who)
    else:
        c.locker, c.facing = s.actor, direction_to(c.at, z.at)
        count_for(t, who, LOCKS, 1)
        tell(t, E_LOCK, z.kind, z.at, who)
    s.actor = NOBODY


cdef bint _plan_step(const Table* t, Pursuit* pursuit) noexcept nogil:
    """Set `plan`, which stays NOWHERE if the zombie cannot move; or ask, at a tie that changes its step.

    A zombie whose every path is blocked by others closes up behind them.
    """
    cdef State* s = state_of(t)
    cdef int who, first = NOBODY, start = s.zombie[s.actor].at
    if not pursuit.ready:
        survey(t, pursuit)
    if not (pursue(t, pursuit, start, False, s.toward) or pursue(t, pursuit, start, True, s.toward)):
        return False
    for who in range(<int>CHARACTERS):
        if s.toward[who] == NOWHERE:
            continue
        if first == NOBODY:
            first = who
        elif s.toward[who] != s.toward[first]:
            ask(t, first, D_CHASE)
            return True
    if first != NOBODY:
        s.plan = s.toward[first]
    return False


cdef void _advance(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Zombie* z = &s.zombie[s.actor]
    tell(t, E_ADVANCE, z.at, s.plan, 0)
    flip(s.horde, z.at)
    flip(s.horde, s.plan)
    z.at, s.plan, s.moved = s.plan, NOWHERE, s.moved + 1
    if has(s.face_down, s.actor):
        reveal(t, bit(s.actor))
    if s.moved >= move_of(t, s.actor):
        s.actor = NOBODY
    place_queued(t)


cdef bint activate_zombies(const Table* t) noexcept nogil:
    """It also returns after a death, which may end the game. An `actor` always has a move left."""
    cdef State* s = state_of(t)
    cdef Zombie* z
    cdef Pursuit pursuit
    cdef int victims, standing = s.standing
    pursuit.ready = False
    while s.standing == standing and (s.actor != NOBODY or s.unmoved):
        if s.actor == NOBODY:
            s.actor, s.moved, s.plan = _next_zombie(s), 0, NOWHERE
            s.unmoved &= ~bit(s.actor)
        z = &s.zombie[s.actor]
        victims = victims_of(t, s.actor)
        if z.stunned:
            if interrupted(t, z.at, z.at):
                return True
            z.stunned, s.actor = False, NOBODY
            tell(t, E_RECOVER, z.at, 0, 0)
        elif victims:
            if interrupted(t, NOWHERE, NOWHERE):
                return True
            if several(victims):
                ask(t, lowest(victims), D_VICTIM)
                return True
            zombie_attack(t, lowest(victims))
        elif s.plan == NOWHERE and _plan_step(t, &pursuit):
            return True
        elif s.plan == NOWHERE:
            s.actor = NOBODY
        elif interrupted(t, z.at, s.plan):
            return True
        else:
            _advance(t)
    return False


cdef inline bint _loses_stun(const Mission* m, const Zombie* z) noexcept nogil:
    return z.stunned and not m.lasting_stuns


cdef inline bint _loses_hits(const Mission* m, const Zombie* z) noexcept nogil:
    return z.hits and m.kind[z.kind].recovers


cdef bint has_markers(const Table* t) noexcept nogil:
    """Whether the final phase will remove any."""
    cdef uint64_t rest = state_of(t).alive
    cdef const Zombie* z
    while rest:
        z = &state_of(t).zombie[pop(&rest)]
        if _loses_stun(mission_of(t), z) or _loses_hits(mission_of(t), z):
            return True
    return False


cdef void remove_markers(const Table* t) noexcept nogil:
    cdef uint64_t rest = state_of(t).alive
    cdef Zombie* z
    while rest:
        z = &state_of(t).zombie[pop(&rest)]
        if _loses_stun(mission_of(t), z):
            z.stunned = False
            tell(t, E_RECOVER, z.at, 0, 0)
        if _loses_hits(mission_of(t), z):
            z.hits = 0
            tell(t, E_HEAL, z.kind, z.at, 0)
