# The three tables of modifiers. Each function gives the number to roll at or under on a d20.

from zwar_env.core.bits cimport bit, count
from zwar_env.core.grid cimport NOWHERE, span
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport roll, tell
from ...engine.ground cimport combatants, square_of
from ...engine.mission cimport (
    ANIMAL, BY_A_BITE_SEEN, BY_BLAST, BY_LMG, GONE_FIRM, MORALE, NO_MISHAP, PARRY, PINNED, RETREATED, RUNNING,
    STATIONARY, UNARMED, VEHICLE, Figure,
)
from ...engine.state cimport (
    E_FAILURE, E_SUCCESS, FOR_COMBAT, active, figure_of, is_zombie, profile_of, state_of, weapon_of,
)

cdef enum:
    SERIOUS_WOUND = 7  # damage, as is the next
    FATAL = 13
    MOST_AIM = 2  # AP
    POINT_BLANK = 4  # inches
    DREAD = 6

cdef enum:  # of a roll to hit
    MISS, HIT
    MISHAP = 20


cdef inline int hitting_faces(const Table* t, const Figure* f, int weapon, int number) noexcept nogil:
    """A 1 always hits, and a 20 never where it is the weapon's mishap."""
    return max(1, min(number, MISHAP - (weapon_of(t, weapon).mishap != NO_MISHAP and not is_zombie(f))))


cdef inline bint passes(const Table* t, int purpose, int number) noexcept nogil:
    """Any d20 but a roll to hit."""
    cdef int die = roll(t, purpose, 20)
    tell(t, E_SUCCESS if die <= number else E_FAILURE, die, number, 0)
    return die <= number


cdef inline int roll_to_hit(const Table* t, int number) noexcept nogil:
    """Of the active figure's attack: HIT, MISS or MISHAP."""
    cdef int weapon = state_of(t).now.weapon, die = roll(t, FOR_COMBAT, 20)
    cdef bint hit = die <= hitting_faces(t, active(t), weapon, number)
    tell(t, E_SUCCESS if hit else E_FAILURE, die, number, 0)
    return HIT if hit else MISHAP if die == MISHAP and not is_zombie(active(t)) else MISS


cdef inline int combat_skill(const Figure* f, int skill) noexcept nogil:
    cdef int serious = f.damage >= SERIOUS_WOUND  # halved, rounding up; a lesser wound is -4
    return ((skill + serious) >> serious) - 4 * ((f.damage > 0) - serious) - 4 * (f.infection > 0)


cdef inline int in_hand(const Figure* f) noexcept nogil:
    return f.hand if f.dropped_at == NOWHERE else UNARMED


cdef inline int shooting_number(
    const Table* t, const Figure* f, const Figure* target, int weapon, int cover, int aim
) noexcept nogil:
    cdef int number = combat_skill(f, profile_of(t, f).skill[weapon_of(t, weapon).skill]) + 2 * aim - 2 * cover
    number += 2 * (square_of(t, f.at).storey - square_of(t, target.at).storey)
    number += 6 if span(f.at, target.at) <= POINT_BLANK else 4 * (f.prone - target.prone)
    number -= 4 * (target.pace != STATIONARY) + 4 * (f.pace == RUNNING)
    number -= 4 * (f.mount == ANIMAL or (f.mount == VEHICLE and f.pace != STATIONARY))
    return number - 2 * (target.nerve == GONE_FIRM or target.nerve == PINNED) - 10 * (f.nerve == GONE_FIRM)


cdef inline int hand_to_hand_number(const Table* t, int attacker, int defender, int aim) noexcept nogil:
    cdef const Figure* f = figure_of(t, attacker)
    cdef const Figure* target = figure_of(t, defender)
    cdef int number = combat_skill(f, profile_of(t, f).hand_to_hand[target.profile]) + 2 * aim
    number += 4 * (target.prone - f.prone) - 2 * (target.pace == RUNNING) - 2 * (f.pace == RUNNING)
    number += 2 * count(combatants(t, target) & ~bit(attacker)) - 2 * count(combatants(t, f) & ~bit(defender))
    return number - 10 * (f.nerve == GONE_FIRM)


cdef inline int defence_number(const Table* t, const Figure* f, int skill) noexcept nogil:
    return combat_skill(f, profile_of(t, f).skill[skill]) + (weapon_of(t, in_hand(f)).parry if skill == PARRY else 0)


cdef inline int own_morale(const Table* t, const Figure* f) noexcept nogil:
    """With the modifiers that do not depend on where it stands."""
    cdef int number = profile_of(t, f).skill[<int>MORALE] - 4 * (f.damage > 0) - 4 * (f.damage >= SERIOUS_WOUND)
    number -= 3 * (f.owes & BY_LMG != 0) + 10 * (f.owes & BY_BLAST != 0) + 8 * (f.owes & BY_A_BITE_SEEN != 0)
    return number - 4 * (f.infection > 0) - 5 * f.failed - 4 * (f.nerve == RETREATED)
