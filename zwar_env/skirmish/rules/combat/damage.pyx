"""Saves, the survivor and zombie damage tables, the infection table, and each weapon's mishap."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.grid cimport span
from zwar_env.kit.engine cimport count_for, roll, tell
from ...engine.ground cimport cover_from
from ...engine.mission cimport (
    A_TEST, ABSENT, BONE_BREAKS, BY_A_BITE_SEEN, BY_HAND, DEAD, DROPPED, DUD, NO_MISHAP, OUT_OF_AMMUNITION, RAGER,
    STATIONARY, STRING_BREAKS, UNARMED, UNSEEN, Figure,
)
from ...engine.state cimport (
    E_ARMOUR_SAVE, E_BITTEN, E_COVER_SAVE, E_DAMAGE, E_DROPS_SUPPLIES, E_INFECTED, E_KILLED, E_KNOCKED_PRONE, E_MISHAP,
    E_REANIMATES, E_SERIOUSLY_WOUNDED, E_WOUNDED, FOR_COMBAT, T_CASUALTIES, T_INFECTIONS, T_KILLS, T_MISHAPS,
    T_SUPPLIES, T_WOUNDS, State, active, figure_of, is_zombie, mission_of, profile_of, raise_zombie, state_of,
    survivors, take_off_board, weapon_of,
)
from .modifiers cimport FATAL, SERIOUS_WOUND, passes

cdef enum:
    WITNESSED_WITHIN = 12  # inches
    CRITICAL = 2  # the highest roll of that row of the infection table, as is the next
    INFECTED = 10
    INCUBATION = 2  # combat phases


cdef void _shock_witnesses(const Table* t, int victim, int causes) noexcept nogil:
    cdef uint64_t others = survivors(t) & ~bit(victim)
    cdef int square = figure_of(t, victim).at
    cdef Figure* witness
    while others:
        witness = figure_of(t, pop(&others))
        if span(witness.at, square) <= WITNESSED_WITHIN and cover_from(t, witness.at, square) != UNSEEN:
            witness.owes |= A_TEST | causes


cdef void _drop_supplies(const Table* t, int survivor) noexcept nogil:
    """They count as taken again only when another survivor picks them up."""
    cdef State* s = state_of(t)
    cdef uint64_t rest = s.carried[survivor]
    cdef int supply, square = s.figure[survivor].at
    if rest:
        tell(t, E_DROPS_SUPPLIES, survivor, square, 0)
    s.supplies, s.carried[survivor] = s.supplies | rest, 0
    while rest:
        supply = pop(&rest)
        s.moved[supply] = square - mission_of(t).supply[supply]
        count_for(t, s.figure[survivor].seat, T_SUPPLIES, -1)


cdef void remove_casualty(const Table* t, int survivor, int status) noexcept nogil:
    _drop_supplies(t, survivor)
    take_off_board(t, survivor, status)
    count_for(t, figure_of(t, survivor).seat, T_CASUALTIES, 1)
    state_of(t).score[1 - figure_of(t, survivor).seat] += figure_of(t, survivor).points
    if status == DEAD:
        _shock_witnesses(t, survivor, 0)


cdef void _wound(const Table* t, int survivor, int damage, int causes) noexcept nogil:
    """Damage adds up on the survivor's sheet, and the total is read on the table."""
    cdef Figure* f = figure_of(t, survivor)
    f.damage, f.owes = min(f.damage + damage, <int>FATAL), f.owes | A_TEST | causes
    count_for(t, f.seat, T_WOUNDS, 1)
    if f.damage < FATAL:
        tell(t, E_SERIOUSLY_WOUNDED if f.damage >= SERIOUS_WOUND else E_WOUNDED, survivor, f.damage, 0)
    else:
        tell(t, E_KILLED, survivor, 0, 0)
        remove_casualty(t, survivor, DEAD)


cdef bint _saved(const Table* t, int survivor, int event, int save) noexcept nogil:
    if save <= 0:
        return False
    tell(t, event, survivor, 0, 0)
    return passes(t, FOR_COMBAT, save)


cdef void inflict(const Table* t, int victim, int damage, int pierce, int cover, int causes) noexcept nogil:
    cdef Figure* f = figure_of(t, victim)
    if not damage:  # its share of a sawn-off's
        return
    tell(t, E_DAMAGE, victim, damage, 0)
    if not is_zombie(f):
        if not (_saved(t, victim, E_ARMOUR_SAVE, f.armour - pierce)
                or _saved(t, victim, E_COVER_SAVE, mission_of(t).cover_save[cover])):
            _wound(t, victim, damage, causes)
    elif damage >= profile_of(t, f).killed_by:
        tell(t, E_KILLED, victim, 0, 0)
        take_off_board(t, victim, ABSENT)
        count_for(t, active(t).seat, T_KILLS, 1)
    else:
        tell(t, E_KNOCKED_PRONE, victim, 0, 0)
        f.prone, f.pace, f.window = True, STATIONARY, 0


cdef void reanimate(const Table* t, int survivor) noexcept nogil:
    """The host dies, and the Rager lies where it fell. The controller may use it at once."""
    cdef Figure* f = figure_of(t, survivor)
    tell(t, E_REANIMATES, survivor, 0, 0)
    remove_casualty(t, survivor, DEAD)
    raise_zombie(t, survivor, RAGER, f.at)
    f.prone = True


cdef void bite(const Table* t, int survivor) noexcept nogil:
    """A zombie's hit that was neither parried nor dodged."""
    cdef Figure* f = figure_of(t, survivor)
    cdef int die
    if _saved(t, survivor, E_ARMOUR_SAVE, f.armour):
        return
    die = roll(t, FOR_COMBAT, 20)
    tell(t, E_BITTEN, survivor, die, 0)
    if die > INFECTED:
        die = roll(t, FOR_COMBAT, 10)
        tell(t, E_DAMAGE, survivor, die, 0)
        _wound(t, survivor, die, BY_HAND)
        return
    count_for(t, f.seat, T_INFECTIONS, 1)
    if die <= CRITICAL:
        reanimate(t, survivor)
        return
    f.owes |= A_TEST | BY_HAND
    if not f.infection:
        f.infection = INCUBATION
    tell(t, E_INFECTED, survivor, f.infection, 0)
    _shock_witnesses(t, survivor, BY_A_BITE_SEEN)


cdef void mishap(const Table* t, int weapon) noexcept nogil:
    """The active survivor rolled a 20 to hit."""
    cdef Figure* f = active(t)
    cdef int damage, kind = weapon_of(t, weapon).mishap, figure = state_of(t).now.figure
    if kind == NO_MISHAP:
        return
    tell(t, E_MISHAP, figure, weapon, kind)
    count_for(t, f.seat, T_MISHAPS, 1)
    if kind == OUT_OF_AMMUNITION or kind == STRING_BREAKS:
        f.loaded = False
    elif kind == BONE_BREAKS:
        damage = (roll(t, FOR_COMBAT, 6) + 1) // 2
        tell(t, E_DAMAGE, figure, damage, 0)
        _wound(t, figure, damage, BY_HAND)
    elif kind == DROPPED:
        f.dropped_at = f.at
    elif kind != DUD:  # out of fuel, broken or stuck
        f.hand = UNARMED
