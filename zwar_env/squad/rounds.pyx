"""The round: initiative, the player turn and its activations, the end segment, and every decision."""

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy

from ..core.bits cimport bit, count, has, lowest, pop
from ..core.grid cimport NOWHERE, SIDES
from ..core.view cimport square_in_view
from ..kit.engine cimport END, PASS, allow, ask, blocks_apart, roll, stage_of, tell, win
from .attacks cimport Targets, attack, begin_spread, break_lock, readied, spread_targets, spread_to, targets_of
from .covering cimport interrupted, ready_to_cover
from .figures cimport reveal
from .geometry cimport flip, free_steps
from .grenades cimport offer_squares, throw, throw_centre
from .mission cimport (
    CHARACTERS, D12, ESCAPE, FACE_DOWN, GRENADE, NOBODY, RUNNING, RUNNING_POINTS, SEARCHING, STANDING, STATIONARY,
    WALKING, WALKING_POINTS, ZOMBIES, Mission, mission_of,
)
from .movement cimport gear_to_pass, offer_movement, pass_gear, play_movement, search, searchable
from .state cimport (
    A_ACTIVATE, A_BREAK, A_CALL, A_CHOOSE, A_DECLARE, A_FIRE, A_GEAR, A_GIVE, A_MELEE, A_ORDER, A_PUSH, A_SEARCH,
    A_SPREAD, A_SQUARE, A_THROW, BROKE_OUT, D_ACTION, D_ACTIVATE, D_CHASE, D_COVER, D_DECLARE, D_GEAR, D_ORDER, D_PUSH,
    D_SEARCH, D_SPREAD, D_THROW, D_VICTIM, E_COVER, E_DECLARE, E_DISCARD, E_INITIATIVE, E_PLAYER_TURN, E_ROUND,
    E_ZOMBIE_TURN, ESCAPES, HELD_OUT, INITIATIVE_DICE, OVERRUN, PLAYER_ACTION, PLAYER_START, SPAWNING, TOO_LATE,
    ZOMBIE_ACTION, ZOMBIE_FINAL, State, state_of,
)
from .zombies cimport (
    activate_zombies, has_markers, place_queued, pogs_in_play, push, remove_markers, spawn_next, victims_of,
    zombie_attack,
)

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
    for index in range(<int>CHARACTERS):
        s.standing |= (s.character[index].status == STANDING) << index
    for index in range(<int>ZOMBIES):
        s.listed[index] = index
    for index in range(m.zombies):
        flip(s.horde, s.zombie[index].at)
        s.face_down |= (s.zombie[index].kind == FACE_DOWN) << index


cdef void begin(const Table* t) noexcept nogil:
    """In the first round the characters go first."""
    reveal(t, state_of(t).face_down)
    tell(t, E_ROUND, 1, 0, 0)
    _proceed(t)


cdef int zombie_initiative(const Table* t) noexcept nogil:
    """The scenario's modifier, and the best ability among the zombies that are face up."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.alive & ~s.face_down
    cdef int best = 0
    while rest:
        best = max(best, mission_of(t).kind[s.zombie[pop(&rest)].kind].initiative)
    return mission_of(t).initiative + best


cdef void _start_turn(const Table* t, bint zombies) noexcept nogil:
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
        _start_turn(t, s.phase == PLAYER_ACTION)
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
        ask(t, lowest(s.standing), D_ORDER)
        return True
    _start_turn(t, True)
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
        s.phase, s.to_spawn = SPAWNING, m.spawns[s.head.turn] * (m.spawn_count if m.spawn_count else m.points)
    elif s.to_spawn and pogs_in_play(t) < m.all_pogs:
        return interrupted(t, NOWHERE, NOWHERE) or spawn_next(t)
    else:
        s.to_spawn = 0
        return _end_turn(t)
    return False


cdef void _proceed(const Table* t) noexcept nogil:
    """Play on to the next decision, or the end."""
    cdef State* s = state_of(t)
    cdef bint may_stop
    while not _decided(t):
        if s.spread_dice and spread_targets(t, &may_stop):
            ask(t, s.shooter, D_SPREAD)
            return
        s.spread_dice = 0
        place_queued(t)
        if _play_phase(t):
            return


cdef void _list_zombies(State* s) noexcept nogil:
    """By range from the character who is asked, and then by slot."""
    cdef int16_t key[24]
    cdef int16_t rank[24]
    cdef int zombie, other, here = s.character[s.head.seat].at, unused = count(s.alive)
    cdef uint64_t rest = s.alive
    for zombie in range(24):
        key[zombie], rank[zombie] = 0, 0
    for zombie in range(<int>ZOMBIES):
        key[zombie] = blocks_apart(here, s.zombie[zombie].at) << 5 | zombie
    while rest:
        other = key[pop(&rest)]
        for zombie in range(24):
            rank[zombie] += <int16_t>other < key[zombie]
    for zombie in range(<int>ZOMBIES):
        s.listed[rank[zombie] if has(s.alive, zombie) else unused] = zombie
        unused += not has(s.alive, zombie)


cdef inline void _allow_each(const Table* t, int first, uint64_t members) noexcept nogil:
    while members:
        allow(t, first + pop(&members))


cdef inline void _allow_zombies(const Table* t, int first, uint64_t zombies) noexcept nogil:
    cdef int place = 0
    while zombies:
        if has(zombies, state_of(t).listed[place]):
            allow(t, first + place)
            zombies ^= bit(state_of(t).listed[place])
        place += 1


cdef void _offer_attacks(const Table* t, int who, bint may_throw) noexcept nogil:
    cdef Targets targets = targets_of(t, who)
    cdef int way
    _allow_zombies(t, A_FIRE, targets.fire)
    _allow_zombies(t, A_SPREAD, targets.spread)
    _allow_zombies(t, A_MELEE, targets.melee)
    if may_throw and readied(t, who).kind == GRENADE and not targets.engaged:
        for way in range(SIDES):
            if offer_squares(t, who, way, True):
                allow(t, A_THROW + way)


cdef bint offer(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int other, who = s.head.seat, decision = s.head.decision
    cdef bint may_stop
    _list_zombies(s)
    if decision == D_ACTION:
        allow(t, END)
        offer_movement(t, who)
        if s.character[who].locker != NOBODY and not s.struggled:
            allow(t, A_BREAK)
        if not s.attacked:
            _offer_attacks(t, who, True)
        _allow_each(t, A_CALL, ready_to_cover(t, NOWHERE, NOWHERE))
    elif decision == D_ACTIVATE:
        _allow_each(t, A_ACTIVATE, s.unactivated)
        _allow_each(t, A_CALL, ready_to_cover(t, NOWHERE, NOWHERE))
    elif decision == D_DECLARE:
        _allow_each(t, A_DECLARE, bit(STATIONARY) | bit(WALKING) | bit(RUNNING))
        if s.character[who].locker == NOBODY and searchable(t, who):
            allow(t, A_DECLARE + SEARCHING)
    elif decision == D_COVER:
        allow(t, PASS)
        _offer_attacks(t, who, False)
    elif decision == D_SPREAD:
        _allow_zombies(t, A_SPREAD, spread_targets(t, &may_stop))
        if may_stop:
            allow(t, PASS)
    elif decision == D_CHASE:
        for other in range(<int>CHARACTERS):
            if s.toward[other] != NOWHERE:
                allow(t, A_CHOOSE + other)
    elif decision == D_VICTIM:
        _allow_each(t, A_CHOOSE, victims_of(t, s.actor))
    elif decision == D_GEAR:
        _allow_each(t, A_GEAR, gear_to_pass(t, who, s.subject))
    elif decision == D_SEARCH:
        _allow_each(t, A_SEARCH, searchable(t, who))
    elif decision == D_THROW:
        offer_squares(t, who, s.subject, False)
    elif decision == D_PUSH:
        _allow_each(t, A_PUSH, free_steps(t, s.character[who].at))
    else:
        _allow_each(t, A_ORDER, 3)
    return False


cdef void _attack(const Table* t, int who, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int zombie = s.listed[(action - A_FIRE) % ZOMBIES]
    if s.head.decision == D_SPREAD:
        spread_to(t, zombie)
        return
    if s.head.decision == D_COVER:
        tell(t, E_DISCARD, who, 0, 0)
    else:
        s.attacked = True
    if A_SPREAD <= action < A_MELEE:
        begin_spread(t, who, zombie)
    else:
        attack(t, who, zombie, action >= A_MELEE)
    s.character[who].covering = NOBODY
    s.plan = NOWHERE  # a kill may have opened a shorter path


cdef bint _act_in_activation(const Table* t, int who, int action) noexcept nogil:
    """Play an id below A_FIRE. Returns whether the character is asked for the second half of a choice."""
    cdef State* s = state_of(t)
    if action == END:
        if not s.attacked:
            s.character[who].covering = s.pace
            tell(t, E_COVER, who, mission_of(t).modifiers.covering[s.pace], 0)
        s.active = NOBODY
    elif action < A_DECLARE:
        s.active, s.pace, s.points, s.attacked, s.struggled = action - A_ACTIVATE, STATIONARY, 0, False, False
        s.unactivated &= ~bit(s.active)
        ask(t, s.active, D_DECLARE)
        return True
    elif s.head.decision == D_DECLARE:
        s.pace = action - A_DECLARE
        s.points = RUNNING_POINTS if s.pace == RUNNING else WALKING_POINTS if s.pace == WALKING else 0
        tell(t, E_DECLARE, who, s.pace, 0)
        if s.pace == SEARCHING:
            ask(t, who, D_SEARCH)
            return True
    elif action < A_GEAR:
        play_movement(t, who, action)
        if action >= A_GIVE:
            s.subject = action - A_GIVE
            ask(t, who, D_GEAR)
            return True
    elif action < A_SEARCH:
        pass_gear(t, who, s.subject, action - A_GEAR)
    elif action < A_BREAK:
        search(t, who, action - A_SEARCH)
        s.active = NOBODY
    else:
        s.struggled = True
        break_lock(t, who)
    return False


cdef void act(const Table* t, int action) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int who = s.head.seat
    if action == PASS and s.head.decision == D_COVER:
        s.passed |= bit(who)
        _proceed(t)
        return
    if A_CALL <= action < A_ORDER:
        ask(t, action - A_CALL, D_COVER)
        return
    s.passed = 0
    if action == PASS:
        s.spread_dice = 0
    elif action < A_FIRE:
        if _act_in_activation(t, who, action):
            return
    elif action < A_THROW:
        _attack(t, who, action)
    elif action < A_CALL:
        s.subject = action - A_THROW
        ask(t, who, D_THROW)
        return
    elif action < A_CHOOSE:
        _start_turn(t, action != A_ORDER)
    elif s.head.decision == D_CHASE:
        s.plan = s.toward[action - A_CHOOSE]
    elif s.head.decision == D_VICTIM:
        zombie_attack(t, action - A_CHOOSE)
    elif action < A_SQUARE:
        push(t, who, action - A_PUSH)
    else:
        s.attacked = True
        throw(t, who, square_in_view(stage_of(t).board, throw_centre(t, who, s.subject), action - A_SQUARE))
    _proceed(t)
