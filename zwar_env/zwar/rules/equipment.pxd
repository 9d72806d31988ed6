# Weapons, equipment, items and objects: what a card is, and what it gives its holder.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport has, pop
from ..engine.mission cimport Gear
from ..engine.state cimport World
from ..enums cimport ARMOUR, DARKNESS, MAX_GEAR, MAX_OBJECTS

cdef enum:
    NO_CARD = 255
    ANY_OBJECT = ((1 << MAX_OBJECTS) - 1) << MAX_GEAR


cdef inline const Gear* gear_of(const World* w, int card) noexcept nogil:
    return &w.mission.gear[w.state.card[card].kind]


cdef inline int traits_of(const World* w, int card) noexcept nogil:
    return 0 if card < 0 else gear_of(w, card).traits


cdef inline int range_of(const World* w, int card) noexcept nogil:
    cdef int reach = gear_of(w, card).range, darkness = w.state.effect[<int>DARKNESS]
    return min(reach, darkness) if darkness else reach


cdef inline bint can_use(const World* w, int hero, int kind) noexcept nogil:
    return has(w.mission.gear[kind].users, hero)


cdef inline int bite_bonus(const World* w, int hero) noexcept nogil:
    cdef uint64_t kinds = w.state.hero[hero].holds
    cdef int kind, bonus = 0
    while kinds:
        kind = pop(&kinds)
        if w.mission.gear[kind].use == ARMOUR and can_use(w, hero, kind):
            bonus += w.mission.gear[kind].amount
    return bonus


cdef inline void make_noise(World* w, int hero, int square) noexcept nogil:
    w.state.hero[hero].noisy = True
    w.state.last_noise = square
