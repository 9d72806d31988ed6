"""Normal fire, spread fire, hand to hand (H2H), and breaking a lock."""

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.kit.engine cimport count_for, count_one, roll, tell
from ..engine.geometry cimport Line, holds_a_side, trace, zombies_in_front
from ..engine.mission cimport D12, FIREARM, HIT_MARGIN, Zombie
from ..engine.state cimport (
    AMMO_LOST, ATTACK_DICE, E_AMMO, E_BREAK, E_FIRE, E_HOPELESS, E_MELEE, E_ROLL, E_SPREAD, E_STRAY, FRIENDLY_FIRE,
    State,
)
from .figures cimport hit, stun, unlock, wound


cdef Targets targets_of(const Table* t, int who) noexcept nogil:
    """The nearest zombies in the front arc and LOF, for each attack that the readied weapon can make on them."""
    cdef const Character* c = &state_of(t).character[who]
    cdef const Weapon* weapon = readied(t, who)
    cdef bint shoots = weapon.kind == FIREARM and c.ammo
    cdef uint64_t nearest = 0, rest
    cdef int zombie, distance, least = 1000
    cdef Targets targets = Targets(0, 0, 0, False)
    if not (shoots or h2h_range(weapon) > 1 or holds_a_side(state_of(t).horde, c.at)):
        return targets
    rest = zombies_in_front(t, c)
    while rest:
        zombie = pop(&rest)
        distance = blocks_apart(c.at, state_of(t).zombie[zombie].at)
        if distance <= least:
            nearest, least = bit(zombie) | (nearest if distance == least else 0), distance
    targets.engaged = least == 1
    if least <= h2h_range(weapon):
        targets.melee = nearest
    elif shoots:
        targets.fire = nearest
        targets.spread = nearest if weapon.rate_of_fire >= 2 else 0
    return targets


cdef Shot shot_at(const Table* t, int who, int zombie, bint h2h) noexcept nogil:
    cdef const Zombie* z = &state_of(t).zombie[zombie]
    cdef int start = state_of(t).character[who].at
    cdef Line line = trace(t, start, z.at)
    cdef int number = readied(t, who).h2h if h2h else ranged_number(readied(t, who), blocks_apart(start, z.at))
    number += own_modifier(t, who) + z.stunned * mission_of(t).modifiers.stunned_target + line.modifier
    return Shot(number, line.character)


cdef void resolve_die(const Table* t, int die, int number, int start, int end, int zombie) noexcept nogil:
    """Steps 5a to 5c, for a target on `end` that may be dead already, or NOBODY for one that is no zombie."""
    cdef int friend
    if zombie != NOBODY and has(state_of(t).alive, zombie):
        if die >= number + HIT_MARGIN:
            hit(t, zombie)
        elif die >= number:
            stun(t, zombie)
    friend = trace(t, start, end).character if die == 2 else NOBODY
    if friend != NOBODY:
        count_one(t, FRIENDLY_FIRE)
        tell(t, E_STRAY, friend, 0, 0)
        wound(t, friend)


cdef void _roll_dice(const Table* t, int who, int zombie, int dice, bint h2h) noexcept nogil:
    cdef Character* c = &state_of(t).character[who]
    cdef int die, _rolled, end = state_of(t).zombie[zombie].at, number = shot_at(t, who, zombie, h2h).number
    if number > D12:
        tell(t, E_HOPELESS, end, number, 0)
        return
    for _rolled in range(dice):
        die = roll(t, ATTACK_DICE, D12)
        tell(t, E_ROLL, end, number, die)
        resolve_die(t, die, number, c.at, end, zombie)
        if die == 1 and not h2h and c.ammo:
            c.ammo -= 1
            count_for(t, who, AMMO_LOST, 1)
            tell(t, E_AMMO, who, c.ammo, 0)


cdef void attack(const Table* t, int who, int zombie, bint h2h) noexcept nogil:
    tell(t, E_MELEE if h2h else E_FIRE, who, state_of(t).character[who].readied, state_of(t).zombie[zombie].at)
    _roll_dice(t, who, zombie, readied(t, who).rate_of_fire, h2h)


cdef void begin_spread(const Table* t, int who, int zombie) noexcept nogil:
    """The modifier is kept, since a covering token is gone after the first die."""
    cdef State* s = state_of(t)
    s.spread_modifier = own_modifier(t, who) - (s.character[who].locker != NOBODY) * mission_of(t).modifiers.locked
    s.shooter, s.spread_dice, s.spread_from = who, readied(t, who).rate_of_fire, s.zombie[zombie].at
    spread_to(t, zombie)


cdef uint64_t spread_targets(const Table* t, bint* may_stop) noexcept nogil:
    """Any but the last target that leave a die to roll. The shooter may stop only by turning to one that leaves none.

    After a kill, a zombie on the last target's square has come from the queue.
    """
    cdef const State* s = state_of(t)
    cdef uint64_t found = 0, rest = zombies_in_front(t, &s.character[s.shooter])
    cdef int zombie
    may_stop[0] = False
    while rest:
        zombie = pop(&rest)
        if s.zombie[zombie].at == s.spread_from and not s.subject:
            continue
        if squares_between(s.spread_from, s.zombie[zombie].at) < s.spread_dice:
            found |= bit(zombie)
        else:
            may_stop[0] = True
    may_stop[0] |= not found
    return found


cdef void spread_to(const Table* t, int zombie) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int square = s.zombie[zombie].at
    tell(t, E_SPREAD, s.shooter, s.character[s.shooter].readied, square)
    _roll_dice(t, s.shooter, zombie, 1, False)
    s.spread_dice -= 1 + squares_between(s.spread_from, square)
    s.spread_from, s.subject = square, not has(s.alive, zombie)


cdef void break_lock(const Table* t, int who) noexcept nogil:
    cdef int number = lock_number(t, who), die = roll(t, ATTACK_DICE, D12)
    tell(t, E_BREAK, who, number, die)
    if die >= number:
        unlock(t, who)
