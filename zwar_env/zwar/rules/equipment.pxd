# Weapons, equipment, items and objects: who holds which card.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, erase, has, insert, pop
from zwar_env.core.grid cimport NOWHERE
from ..engine.mission cimport (
    ARMOUR, DARKNESS, DISCARDED, LYING, MAX_GEAR, MAX_OBJECTS, NOBODY, SILENT, THROWN, Card, Gear,
)
from ..engine.state cimport ROUNDS, Hero, World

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


cdef inline int card_held(const World* w, int hero, int kind) noexcept nogil:
    """The hero's first card of a kind, or -1."""
    cdef int card
    for card in range(w.state.cards):
        if w.state.card[card].holder == hero and w.state.card[card].kind == kind:
            return card
    return -1


cdef inline void hand_over(World* w, int card, int holder) noexcept nogil:
    """Move a card to a hero, or make it DISCARDED or LYING."""
    cdef Card* moved = &w.state.card[card]
    cdef int former = moved.holder
    cdef Hero* hero
    moved.holder = holder
    if former >= 0:
        hero = &w.state.hero[former]
        erase(hero.cards, card)
        if hero.weapon == card:
            hero.weapon, hero.offhand = hero.offhand, -1
        elif hero.offhand == card:
            hero.offhand = -1
        if card_held(w, former, moved.kind) < 0:
            hero.holds &= ~bit(moved.kind)
    if w.state.acting.aim_card == card:
        w.state.acting.aim_target = NOBODY
    if holder >= 0:
        w.state.hero[holder].holds |= bit(moved.kind)
        insert(w.state.hero[holder].cards, card)


cdef inline void lay_down(World* w, int card, int square) noexcept nogil:
    hand_over(w, card, LYING)
    w.state.card[card].at = square


cdef inline void deal_gear(World* w, int hero, int kind) noexcept nogil:
    cdef int card = w.state.cards
    w.state.cards += 1
    w.state.card[card] = Card(NOWHERE, DISCARDED, kind, w.mission.gear[kind].rounds, False, False, False)
    hand_over(w, card, hero)


cdef inline void pick_up(World* w, int hero) noexcept nogil:
    """Take the items on the hero's square, and an object if they carry none."""
    cdef int card
    cdef const Card* lying
    for card in range(w.state.cards):
        lying = &w.state.card[card]
        if lying.at == w.state.hero[hero].at and lying.holder == LYING and not (
                lying.kind >= MAX_GEAR and w.state.hero[hero].holds & ANY_OBJECT):
            hand_over(w, card, hero)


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


cdef inline void spend_rounds(World* w, int hero, int card, int rounds, int target) noexcept nogil:
    """Fire or throw a card at the square `target`. An emptied one is discarded."""
    cdef Card* spent = &w.state.card[card]
    cdef const Gear* gear = gear_of(w, card)
    spent.used = spent.fired = True
    if not gear.traits & SILENT:
        make_noise(w, hero, w.state.hero[hero].at)
    if gear.traits & THROWN:
        lay_down(w, card, target)
    elif gear.rounds:
        spent.rounds -= rounds
        w.state.tally[<int>ROUNDS] += rounds
        if spent.rounds == 0:
            hand_over(w, card, DISCARDED)
