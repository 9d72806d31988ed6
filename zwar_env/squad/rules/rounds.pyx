"""The round: initiative, the phases of both turns, and the ends of the game."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, count, lowest, pop
from zwar_env.core.grid cimport NOWHERE
from zwar_env.kit.engine cimport ask, roll, stage_of, tell, win
from ..engine.geometry cimport flip
from ..engine.mission cimport (
    CHARACTERS, D12, ESCAPE, FACE_DOWN, NOBODY, STANDING, ZOMBIES, Mission, mission_of, spawns_of,
)
from ..engine.state cimport (
    BROKE_OUT, D_ACTION, D_ACTIVATE, D_ORDER, D_SPREAD, E_INITIATIVE, E_PLAYER_TURN, E_ROUND, E_ZOMBIE_TURN, ESCAPES,
    HELD_OUT, INITIATIVE, INITIATIVE_DICE, OVERRUN, PLAYER_ACTION, PLAYER_START, SPAWNING, TOO_LATE, ZOMBIE_ACTION,
    ZOMBIE_FINAL, State, state_of,
)
from .attacks cimport spread_targets
from .covering cimport interrupted
from .figures cimport reveal
from .spawning cimport place_queued, pogs_in_play, spawn_next
from .zombies cimport activate_zombies, has_markers, remove_markers

cdef enum:
    EVERYONE = (1 << CHARACTERS) - 1


cdef void lay_out(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int index
    memcpy(s.character, m.character, sizeof(s.character))
    memcpy(s.zombie, m.zombie, sizeof(s.zombie))
    memcpy(s.finds, m.finds, sizeof(s.finds))
    s.shut, s.alive, s.active, s.actor, s.plan = m.shut, bit(m.zombies) - 1, NOBODY, NOBODY, NOWHERE
    s.phase = PLAYER_START
    for index in range(<int>CHARACTERS):
        if s.character[index].status == STANDING:
            s.standing |= bit(index)
            flip(s.squad, s.character[index].at)
    for index in range(<int>ZOMBIES):
        s.listed[index] = index
    for index in range(m.zombies):
        flip(s.horde, s.zombie[index].at)
        s.face_down |= <uint64_t>(s.zombie[index].kind == FACE_DOWN) << index


cdef void begin(const Table* t) noexcept nogil:
    """In the first round the characters go first."""
    reveal(t, state_of(t).face_down)
    tell(t, E_ROUND, 1, 0, 0)
    proceed(t)


cdef int zombie_initiative(const Table* t) noexcept nogil:
    """The scenario's modifier, and the best ability among the zombies that are face up."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.alive & ~s.face_down
    cdef int best = 0
    while rest:
        best = max(best, mission_of(t).kind[s.zombie[pop(&rest)].kind].initiative)
    return mission_of(t).initiative + best


cdef void start_turn(const Table* t, bint zombies) noexcept nogil:
    cdef State* s = state_of(t)
    s.phase = ZOMBIE_ACTION if zombies else PLAYER_START
    if zombies:
        s.unmoved = s.alive
        tell(t, E_ZOMBIE_TURN, 0, 0, 0)


cdef bint _end_turn(const Table* t) noexcept nogil:
    """On to the second turn, or through the end segment and initiative. Returns whether play stops."""
    cdef State* s = state_of(t)
    cdef int players, zombies, modifier
    if s.second_turn and zombie_initiative(t) != mission_of(t).initiative and interrupted(t, NOWHERE, NOWHERE):
        return True  # a kill may change the roll
    s.second_turn = not s.second_turn
    if s.second_turn:
        start_turn(t, s.phase == PLAYER_ACTION)
        return False
    if s.head.turn == stage_of(t).turn_limit:
        if mission_of(t).goal == ESCAPE:
            win(t, 0, TOO_LATE)
        else:
            win(t, EVERYONE, HELD_OUT)
        return True
    s.head.turn += 1
    tell(t, E_ROUND, s.head.turn, 0, 0)
    players = roll(t, INITIATIVE_DICE, D12)
    zombies = roll(t, INITIATIVE_DICE, D12)
    modifier = zombie_initiative(t)
    tell(t, E_INITIATIVE, players, zombies, modifier)
    if players >= zombies + modifier:
        s.phase = INITIATIVE
    else:
        start_turn(t, True)
    return False


cdef bint _decided(const Table* t) noexcept nogil:
    cdef int escaped = state_of(t).head.tally[<int>ESCAPES]
    if escaped >= mission_of(t).survivors:
        win(t, EVERYONE, BROKE_OUT)
    elif escaped + count(state_of(t).standing) < mission_of(t).survivors:
        win(t, 0, OVERRUN)
    else:
        return False
    return True


cdef bint _play_phase(const Table* t) noexcept nogil:
    """Play the next part of the phase. Returns whether play stops."""
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int who
    if s.phase == PLAYER_ACTION:
        if s.active != NOBODY:
            ask(t, s.active, D_ACTION)
        elif s.unactivated:
            ask(t, lowest(s.unactivated), D_ACTIVATE)
        else:
            return _end_turn(t)
        return True
    if s.phase == INITIATIVE:
        ask(t, lowest(s.standing), D_ORDER)
        return True
    if s.phase == PLAYER_START:
        if interrupted(t, NOWHERE, NOWHERE):
            return True
        for who in range(<int>CHARACTERS):
            s.character[who].covering = NOBODY
        s.phase, s.unactivated = PLAYER_ACTION, s.standing
        tell(t, E_PLAYER_TURN, 0, 0, 0)
    elif s.phase == ZOMBIE_ACTION:
        if s.actor != NOBODY or s.unmoved:
            return activate_zombies(t)
        s.phase = ZOMBIE_FINAL
    elif s.phase == ZOMBIE_FINAL:
        if has_markers(t) and interrupted(t, NOWHERE, NOWHERE):
            return True
        remove_markers(t)
        s.phase, s.to_spawn = SPAWNING, spawns_of(m, s.head.turn)
    elif s.to_spawn and pogs_in_play(t) < m.all_pogs:
        return interrupted(t, NOWHERE, NOWHERE) or spawn_next(t)
    else:
        s.to_spawn = 0
        return _end_turn(t)
    return False


cdef void proceed(const Table* t) noexcept nogil:
    """Play on to the next decision, or the end."""
    cdef State* s = state_of(t)
    cdef bint may_stop
    while not _decided(t):
        place_queued(t)
        if s.spread_dice and spread_targets(t, &may_stop):
            ask(t, s.shooter, D_SPREAD)
            return
        s.spread_dice = 0
        if _play_phase(t):
            return
