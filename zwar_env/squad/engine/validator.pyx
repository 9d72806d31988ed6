"""The invariants of a state. Each check relies only on those before it, so any bytes are safe."""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from zwar_env.core.bits cimport bit, count, has
from zwar_env.core.grid cimport NOWHERE, OFFSET, SIDES, direction_to
from zwar_env.kit.engine cimport is_over, on_map, stage_of
from ..rules.attacks cimport readied
from ..rules.spawning cimport pogs_in_play
from .geometry cimport character_at, characters_beside, flip, free_steps, holds, in_lof, obstructive, open_side
from .mission cimport (
    ABSENT, CHARACTERS, D12, DEAD, ESCAPED, FACE_DOWN, FINDS, FIREARM, GRENADE, KINDS, LANES, MOST_CARRIED, NOBODY,
    PACES, RUNNING, RUNNING_POINTS, SPAWN_POINTS, STANDING, UNARMED, WEAPONS, ZOMBIES, Character, Mission, Zombie,
    mission_of,
)
from .state cimport (
    D_CHASE, D_COVER, D_DECLARE, D_GEAR, D_ORDER, D_SPREAD, D_THROW, D_VICTIM, ESCAPES, INITIATIVE, PHASES,
    PLAYER_ACTION, ZOMBIE_ACTION, State, state_of,
)

cdef enum:
    MOST_SPREAD = 6  # the highest rate of fire
    MOST_MODIFIER = 8


cdef inline const char* _zombie_fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Zombie* z
    cdef uint64_t horde[<int>LANES]
    cdef uint64_t listed = 0
    cdef int index
    memset(horde, 0, sizeof(horde))
    if <uint64_t>s.alive >> m.all_pogs or (s.face_down | s.unmoved) & ~s.alive:
        return "a set of zombies holds one that is not on the board"
    for index in range(<int>ZOMBIES):
        z = &s.zombie[index]
        if s.listed[index] < m.all_pogs if index < m.all_pogs else s.listed[index] == index:
            listed |= bit(s.listed[index])
        if not has(s.alive, index):
            if z.at != NOWHERE:
                return "a zombie that is not in play has a square"
            continue
        if obstructive(t, z.at) or holds(horde, z.at):
            return "a zombie is off the map, in an obstacle or on another"
        flip(horde, z.at)
        if not (FACE_DOWN <= z.kind < KINDS and 0 <= z.stunned <= 1
                and (z.kind == FACE_DOWN) == has(s.face_down, index)
                and 0 <= z.hits < (1 if z.kind == FACE_DOWN else m.kind[z.kind].hits)):
            return "a zombie's kind, hits or stun is out of range"
    if memcmp(horde, s.horde, sizeof(horde)) or listed != bit(ZOMBIES) - 1:
        return "the zombies' squares or their list do not match the zombies"
    for index in range(m.points, <int>SPAWN_POINTS):
        if s.queued[index]:
            return "a POG waits at a spawn point that is none"
    if pogs_in_play(t) > m.all_pogs:
        return "more POGs are in play than the scenario has"
    return NULL


cdef inline const char* _character_fault(const Table* t, int who) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[who]
    cdef int index, health = mission_of(t).health[who]
    if not (STANDING <= c.status <= ABSENT and (c.status == STANDING) == has(s.standing, who)
            and (c.status == ABSENT) == (health == 0) and 0 <= c.wounds <= health
            and (c.status == DEAD) == (0 < health == c.wounds)):
        return "a character's status does not match its wounds"
    if obstructive(t, c.at) or (c.status == STANDING and (holds(s.horde, c.at) or character_at(s, c.at) != who)):
        return "a character is off the map, in an obstacle or on another figure"
    if not (0 <= c.facing < SIDES and 0 <= c.ammo <= MOST_CARRIED and NOBODY <= c.covering <= RUNNING
            and 0 <= c.readied < WEAPONS and c.carried[c.readied] and c.carried[<int>UNARMED] == 1):
        return "a character's facing, ammo, token or readied weapon is out of range"
    for index in range(<int>WEAPONS):
        if c.carried[index] > (MOST_CARRIED if mission_of(t).weapon[index].rate_of_fire else 0):
            return "a character carries too many of a weapon"
    if c.locker != NOBODY and not (
            c.status == STANDING and 0 <= c.locker < ZOMBIES and has(s.alive, c.locker)
            and not s.zombie[c.locker].stunned and s.zombie[c.locker].at == c.at + OFFSET[c.facing]
            and open_side(t, c.at, c.facing)):
        return "a locked character does not face an adjacent zombie that holds it"
    for index in range(<int>ZOMBIES if c.status == STANDING else 0):
        if has(s.face_down, index) and in_lof(t, c.at, s.zombie[index].at):
            return "a POG is face down in a character's LOF"
    return NULL


cdef inline bint _is_step(const Table* t, int square) noexcept nogil:
    """Whether a square is NOWHERE, or one to which the acting zombie can move."""
    cdef int start = state_of(t).zombie[state_of(t).actor].at
    return square == NOWHERE or (
        on_map(stage_of(t), square) and direction_to(start, square) >= 0
        and has(free_steps(t, start), direction_to(start, square)))


cdef inline const char* _decision_fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int other, who = s.head.seat, decision = s.head.decision
    if not has(s.standing, who):
        return "the character who is asked is not on the board"
    if D_DECLARE <= decision <= D_THROW and decision != D_SPREAD and who != s.active:
        return "the character who is asked is not active"
    if decision == D_GEAR and not has(characters_beside(t, s.character[who].at), s.subject):
        return "gear is passed to a character who is not adjacent"
    if decision == D_THROW and (readied(t, who).kind != GRENADE or s.subject >= SIDES):
        return "a throw has no grenade, or no side"
    if (decision == D_SPREAD) != (s.spread_dice > 0) or (s.spread_dice and not (
            who == s.shooter and readied(t, who).kind == FIREARM and on_map(stage_of(t), s.spread_from))):
        return "spread fire has no shooter, firearm or target"
    if decision == D_ORDER and s.phase != INITIATIVE:
        return "the order is chosen outside the initiative segment"
    if decision == D_COVER and s.character[who].covering == NOBODY:
        return "a covering attack has no token"
    if (decision == D_CHASE or decision == D_VICTIM) and s.actor == NOBODY:
        return "no zombie is active"
    for other in range(<int>CHARACTERS if decision == D_CHASE else 0):
        if not _is_step(t, s.toward[other]):
            return "the zombie cannot take its next step"
    return NULL


cdef const char* fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const char* found = _zombie_fault(t)
    cdef uint64_t squad[<int>LANES]
    cdef int index, finds = 0, escaped = 0
    memset(squad, 0, sizeof(squad))
    if s.shut & ~stage_of(t).board.all_doors or s.standing >> CHARACTERS or s.unactivated & ~s.standing:
        return "a set of doors or of characters holds one that is none"
    for index in range(<int>CHARACTERS):
        if found == NULL:
            found = _character_fault(t, index)
        if found == NULL and has(s.standing, index):
            flip(squad, s.character[index].at)
        escaped += s.character[index].status == ESCAPED
    if found != NULL:
        return found
    if memcmp(squad, s.squad, sizeof(squad)):
        return "the characters' squares do not match the characters"
    for index in range(<int>FINDS):
        finds += s.finds[index]
        if s.finds[index] > m.finds[index]:
            return "there are more finds than the scenario has"
    if s.searched >> m.searches or finds < m.searches - count(s.searched) or escaped != s.head.tally[<int>ESCAPES]:
        return "the searches or the escapes are miscounted"
    if not (0 <= s.phase < PHASES and 0 <= s.pace < PACES and 0 <= s.points <= RUNNING_POINTS
            and 0 <= s.second_turn | s.attacked | s.struggled <= 1 and 0 <= s.subject < CHARACTERS
            and 0 <= s.shooter < CHARACTERS and 0 <= s.spread_dice <= MOST_SPREAD and 0 <= s.moved <= D12
            and 0 <= s.to_spawn <= max(m.spawn_count, m.points)
            and -MOST_MODIFIER <= s.spread_modifier <= MOST_MODIFIER):
        return "the phase or a counter is out of range"
    if s.active != NOBODY and not (0 <= s.active < CHARACTERS and has(s.standing, s.active)
                                   and s.phase == PLAYER_ACTION):
        return "the active character is not on the board, or not in its turn"
    if s.actor != NOBODY and not (0 <= s.actor < ZOMBIES and has(s.alive, s.actor) and s.phase == ZOMBIE_ACTION):
        return "the active zombie is not on the board, or not in its turn"
    if s.actor != NOBODY and not _is_step(t, s.plan):
        return "the zombie cannot take its next step"
    if is_over(t):
        return NULL
    return _decision_fault(t)
