"""What befalls a figure: wounds, hits, stuns, escape, and the turning up of POGs."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.grid cimport NOWHERE
from zwar_env.kit.engine cimport byte, count_for, count_one, draw, stage_of, tell
from ..engine.geometry cimport flip, zombies_in_lof
from ..engine.mission cimport CHARACTERS, DEAD, ESCAPED, EXIT, KINDS, NOBODY, Character, Zombie, ZombieKind
from ..engine.state cimport (
    DEATHS, E_DEATH, E_ESCAPE, E_FREED, E_HIT, E_KILL, E_REVEAL, E_STUN, E_WOUND, ESCAPES, KILLS, POG_DRAWS, STUNS,
    WOUNDS, State,
)


cdef void _leave_board(State* s, int who, int status) noexcept nogil:
    flip(s.squad, s.character[who].at)
    s.character[who].status = status
    s.character[who].locker = s.character[who].covering = NOBODY
    s.standing &= ~bit(who)
    s.unactivated &= s.standing
    if s.active == who:
        s.active = NOBODY


cdef void wound(const Table* t, int who) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Character* c = &s.character[who]
    c.wounds += 1
    count_for(t, who, WOUNDS, 1)
    tell(t, E_WOUND, who, c.wounds, mission_of(t).health[who])
    if c.wounds == mission_of(t).health[who]:
        _leave_board(s, who, DEAD)
        count_for(t, who, DEATHS, 1)
        tell(t, E_DEATH, who, 0, 0)


cdef void unlock(const Table* t, int who) noexcept nogil:
    if state_of(t).character[who].locker != NOBODY:
        state_of(t).character[who].locker = NOBODY
        tell(t, E_FREED, who, 0, 0)


cdef void enter(const Table* t, int who, int square) noexcept nogil:
    """Put a character on a square, by a move or a push."""
    cdef State* s = state_of(t)
    flip(s.squad, s.character[who].at)
    flip(s.squad, square)
    s.character[who].at = square
    if stage_of(t).terrain[square] == EXIT:
        _leave_board(s, who, ESCAPED)
        count_for(t, who, ESCAPES, 1)
        tell(t, E_ESCAPE, who, 0, 0)
    else:
        _reveal_to(t, bit(who), s.face_down)


cdef void _let_go(const Table* t, int zombie) noexcept nogil:
    cdef int who
    for who in range(<int>CHARACTERS):
        if state_of(t).character[who].locker == zombie:
            unlock(t, who)


cdef void hit(const Table* t, int zombie) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Zombie* z = &s.zombie[zombie]
    cdef const ZombieKind* kind = &mission_of(t).kind[z.kind]
    z.hits += 1
    if z.hits < kind.hits:
        tell(t, E_HIT, z.kind, z.hits, kind.hits)
        if kind.staggers:
            stun(t, zombie)
        return
    tell(t, E_KILL, z.kind, z.at, 0)
    count_one(t, KILLS)
    flip(s.horde, z.at)
    z[0] = Zombie(NOWHERE, 0, 0, False)
    s.alive &= ~bit(zombie)
    s.unmoved &= s.alive
    if s.actor == zombie:
        s.actor = NOBODY
    _let_go(t, zombie)


cdef void stun(const Table* t, int zombie) noexcept nogil:
    cdef Zombie* z = &state_of(t).zombie[zombie]
    if not z.stunned:
        z.stunned = True
        count_one(t, STUNS)
        tell(t, E_STUN, z.kind, z.at, 0)
        _let_go(t, zombie)


cdef void turn_up(const Table* t, int zombie) noexcept nogil:
    """Draw a POG's kind from those that are not face up. No more are in play than the scenario has, so one is left."""
    cdef State* s = state_of(t)
    cdef byte left[<int>KINDS]
    cdef int kind, last = 0, kinds = 0
    count_pogs(t, left)
    for kind in range(<int>KINDS):
        if left[kind]:
            last, kinds = kind, kinds + 1
    s.zombie[zombie].kind = draw(t, POG_DRAWS, left, KINDS) if kinds > 1 else last
    s.face_down &= ~bit(zombie)
    tell(t, E_REVEAL, s.zombie[zombie].at, s.zombie[zombie].kind, 0)


cdef void _reveal_to(const Table* t, uint64_t characters, uint64_t zombies) noexcept nogil:
    cdef uint64_t seen = 0
    while characters:
        seen |= zombies_in_lof(t, state_of(t).character[pop(&characters)].at, zombies)
    while seen:
        turn_up(t, pop(&seen))


cdef void reveal(const Table* t, unsigned int zombies) noexcept nogil:
    """Turn up those of these POGs that are in any character's LOF, whatever the arc."""
    _reveal_to(t, state_of(t).standing, zombies & state_of(t).face_down)
