from libc.stdint cimport uint64_t

from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport blocks_apart
from ..engine.mission cimport NOBODY, SPECIALISED, Character, Weapon, mission_of
from ..engine.state cimport state_of


cdef struct Targets:  # the zombies at which each type of attack may begin
    uint64_t fire, spread, melee
    bint engaged  # a zombie is adjacent in the front arc, so the attack must be H2H


cdef struct Shot:
    int number  # the final hit number
    int endangered  # the first intervening character, or NOBODY


cdef Targets targets_of(const Table* t, int who) noexcept nogil
cdef Shot shot_at(const Table* t, int who, int zombie, bint h2h) noexcept nogil
cdef void attack(const Table* t, int who, int zombie, bint h2h) noexcept nogil
cdef void begin_spread(const Table* t, int who, int zombie) noexcept nogil
cdef uint64_t spread_targets(const Table* t, bint* may_stop) noexcept nogil
cdef void spread_to(const Table* t, int zombie) noexcept nogil
cdef void resolve_die(const Table* t, int die, int number, int start, int end, int zombie) noexcept nogil
cdef void break_lock(const Table* t, int who) noexcept nogil


cdef inline const Weapon* readied(const Table* t, int who) noexcept nogil:
    return &mission_of(t).weapon[state_of(t).character[who].readied]


cdef inline int h2h_range(const Weapon* weapon) noexcept nogil:
    return weapon.point_blank if weapon.kind == SPECIALISED else 1


cdef inline int ranged_number(const Weapon* weapon, int distance) noexcept nogil:
    """The primary hit number, and 1 for each range modifier, or part of one, beyond point blank."""
    return weapon.hit + (max(0, distance - weapon.point_blank) + weapon.range_modifier - 1) // weapon.range_modifier


cdef inline int own_modifier(const Table* t, int who) noexcept nogil:
    """The attack modifiers that do not depend on the target. A covering token stands in for the activation."""
    cdef const Character* c = &state_of(t).character[who]
    if state_of(t).spread_dice and who == state_of(t).shooter:
        return state_of(t).spread_modifier + (c.locker != NOBODY) * mission_of(t).modifiers.locked
    return (c.locker != NOBODY) * mission_of(t).modifiers.locked + (
        mission_of(t).modifiers.covering[c.covering] if c.covering != NOBODY
        else mission_of(t).modifiers.pace[state_of(t).pace] if who == state_of(t).active else 0)


cdef inline int lock_number(const Table* t, int who) noexcept nogil:
    return readied(t, who).h2h + own_modifier(t, who)


cdef inline int squares_between(int square, int other) noexcept nogil:
    return max(0, blocks_apart(square, other) - 1)
