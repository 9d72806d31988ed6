"""The throw, its deviation, and the blast."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.geometry.view cimport index_in_view
from zwar_env.core.grid cimport opposite
from zwar_env.kit.engine cimport allow, blocks_apart, count_for, roll, tell
from ..engine.geometry cimport character_at, in_front_arc, in_lof, obstructive, trace, zombie_at
from ..engine.mission cimport (
    BLIND_THROW, CHARACTERS, D12, HIT_MARGIN, NOBODY, SIDE_ARC_THROW, THROW_RANGE, UNARMED, ZOMBIES, Character, Weapon,
    mission_of,
)
from ..engine.state cimport A_SQUARE, ATTACK_DICE, E_DEVIATE, E_LAND, E_ROLL, E_THROW, E_THROW_ROLL, GRENADES, State
from .attacks cimport own_modifier, ranged_number, readied, resolve_die
from .figures cimport turn_up, wound

cdef enum:
    MOST_DEVIATIONS = 20  # then it lands where it was aimed, so that a throw always ends


cdef struct Victim:
    int order, square, number


cdef bint offer_squares(const Table* t, int who, int way, bint only_look) noexcept nogil:
    """Allow each target square of the arc that lies that way, and say whether there is one."""
    cdef const Character* c = &state_of(t).character[who]
    cdef int ahead, aside, spread, x, y, centre = throw_centre(t, who, way)
    cdef bint found = False
    if way == opposite(c.facing):
        return False
    for ahead in range(1, THROW_RANGE + 1):
        spread = min(ahead - (way != c.facing), THROW_RANGE - ahead)
        for aside in range(-spread, spread + 1):
            x, y = column(c.at) + ahead * DX[way] + aside * DY[way], row(c.at) + ahead * DY[way] + aside * DX[way]
            if 0 <= x < stage_of(t).width and not obstructive(t, y * STRIDE + x):
                if only_look:
                    return True
                found = True
                allow(t, A_SQUARE + index_in_view(stage_of(t).board, centre, y * STRIDE + x))
    return found


cdef int throw_number(const Table* t, int who, int square) noexcept nogil:
    cdef const Character* c = &state_of(t).character[who]
    return (blocks_apart(c.at, square) + own_modifier(t, who)
            + (0 if in_front_arc(c.at, c.facing, square) else SIDE_ARC_THROW)
            + (trace(t, c.at, square).modifier if in_lof(t, c.at, square) else BLIND_THROW))


cdef int _deviate(const Table* t, int aim) noexcept nogil:
    cdef int die, _tries, square = aim
    for _tries in range(<int>MOST_DEVIATIONS):
        die = roll(t, ATTACK_DICE, D12)
        square = shifted(t, square, mission_of(t).deviation[die - 1][0], mission_of(t).deviation[die - 1][1])
        tell(t, E_DEVIATE, die, square, 0)
        if not obstructive(t, square):
            return square
    return aim


cdef int _add_victim(const Table* t, const Weapon* grenade, int centre, int square, Victim* victims,
                     int count) noexcept nogil:
    """Keep them nearest first, and then in reading order. The range includes the grenade's own square."""
    cdef int number, place = count, distance = blocks_apart(centre, square) + 1, order = distance << 16 | square
    if not in_lof(t, centre, square):
        return count
    number = ranged_number(grenade, distance) + trace(t, centre, square).modifier
    if number > D12:
        return count
    while place and victims[place - 1].order > order:
        victims[place] = victims[place - 1]
        place -= 1
    victims[place] = Victim(order, square, number)
    return count + 1


cdef void _blast(const Table* t, const Weapon* grenade, int centre) noexcept nogil:
    """Every number is fixed before the first die, so a figure shields those behind it even if it falls."""
    cdef State* s = state_of(t)
    cdef Victim victims[<int>(CHARACTERS + ZOMBIES)]
    cdef Victim victim
    cdef uint64_t rest = s.alive
    cdef int index, die, who, zombie, count = 0
    while rest:
        count = _add_victim(t, grenade, centre, s.zombie[pop(&rest)].at, victims, count)
    rest = s.standing
    while rest:
        count = _add_victim(t, grenade, centre, s.character[pop(&rest)].at, victims, count)
    for index in range(count):
        victim = victims[index]
        who, zombie = character_at(s, victim.square), zombie_at(s, victim.square)
        if zombie != NOBODY and has(s.face_down, zombie):
            turn_up(t, zombie)
        die = roll(t, ATTACK_DICE, D12)
        tell(t, E_ROLL, victim.square, victim.number, die)
        if who != NOBODY and die >= victim.number + HIT_MARGIN:
            wound(t, who)
        resolve_die(t, die, victim.number, centre, victim.square, zombie)


cdef void throw(const Table* t, int who, int square) noexcept nogil:
    cdef Character* c = &state_of(t).character[who]
    cdef const Weapon* grenade = readied(t, who)
    cdef int number = throw_number(t, who, square), die = roll(t, ATTACK_DICE, D12)
    tell(t, E_THROW, who, c.readied, square)
    tell(t, E_THROW_ROLL, number, die, 0)
    count_for(t, who, GRENADES, 1)
    c.carried[c.readied] -= 1
    if not c.carried[c.readied]:
        c.readied = UNARMED
    if die < number:
        square = _deviate(t, square)
    tell(t, E_LAND, square, 0, 0)
    _blast(t, grenade, square)
