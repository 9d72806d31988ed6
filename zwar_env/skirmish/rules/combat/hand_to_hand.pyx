"""The hand-to-hand combat sequence."""

from zwar_env.core.bits cimport bit, has
from zwar_env.kit.engine cimport PASS, allow, count_for, tell
from ...engine.mission cimport BY_HAND, DODGE, IN_THE_OPEN, PARRY, Figure, Weapon
from ...engine.state cimport (
    A_DODGE, A_PARRY, E_DODGES, E_PARRIES, E_STRIKES, FOR_COMBAT, T_BLOWS, Activation, active, figure_of, is_zombie,
    roll_dice, state_of, weapon_of,
)
from ..noise cimport make_noise
from .damage cimport bite, inflict, mishap
from .modifiers cimport HIT, MISHAP, defence_number, hand_to_hand_number, passes, roll_to_hit


cdef inline void _land_blow(const Table* t) noexcept nogil:
    cdef const Activation* now = &state_of(t).now
    cdef const Weapon* weapon = weapon_of(t, now.weapon)
    if is_zombie(active(t)):
        bite(t, now.target)
    else:
        inflict(t, now.target, roll_dice(t, FOR_COMBAT, weapon.damage), weapon.pierce, IN_THE_OPEN, BY_HAND)


cdef bint strike(const Table* t, int target, int weapon) noexcept nogil:
    """Step 1. It returns whether a survivor is hit, and must now choose a defence."""
    cdef Activation* now = &state_of(t).now
    cdef int result, number = hand_to_hand_number(t, now.figure, target, now.aim)
    now.target, now.weapon, now.blows = target, weapon, now.blows + 1
    count_for(t, active(t).seat, T_BLOWS, 1)
    tell(t, E_STRIKES, now.figure, target, 0)
    result = roll_to_hit(t, number)
    if not is_zombie(active(t)):
        make_noise(t, active(t), weapon_of(t, weapon).volume)
    if result == MISHAP:
        mishap(t, weapon)
    if result != HIT:
        return False
    if not is_zombie(figure_of(t, target)):
        return True
    _land_blow(t)
    return False


cdef void offer_defences(const Table* t) noexcept nogil:
    """Only one of the two skills may be used in the attacker's activation."""
    cdef const Activation* now = &state_of(t).now
    allow(t, PASS)
    if not has(now.dodging, now.target):
        allow(t, A_PARRY)
    if not has(now.parrying, now.target):
        allow(t, A_DODGE)


cdef void defend(const Table* t, int action) noexcept nogil:
    """Step 2."""
    cdef Activation* now = &state_of(t).now
    cdef Figure* f = figure_of(t, now.target)
    f.may_leave = False
    if action == A_PARRY:
        now.parrying |= bit(now.target)
        tell(t, E_PARRIES, now.target, 0, 0)
        if passes(t, FOR_COMBAT, defence_number(t, f, PARRY)):
            return
    elif action == A_DODGE:
        now.dodging |= bit(now.target)
        tell(t, E_DODGES, now.target, 0, 0)
        if passes(t, FOR_COMBAT, defence_number(t, f, DODGE)):
            now.evaded |= bit(now.target)
            f.dodged = f.may_leave = True
            return
    _land_blow(t)
