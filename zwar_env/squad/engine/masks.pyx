"""The legal ids of each decision, and the numbering of the zombies that they name."""

from libc.stdint cimport int16_t, uint64_t

from zwar_env.core.bits cimport bit, has
from zwar_env.core.grid cimport NOWHERE, SIDES
from zwar_env.kit.engine cimport END, PASS, allow, allow_each, blocks_apart
from ..rules.attacks cimport Targets, readied, spread_targets, targets_of
from ..rules.covering cimport ready_to_cover
from ..rules.grenades cimport offer_squares
from ..rules.movement cimport gear_to_pass, offer_movement, searchable
from ..rules.zombies cimport victims_of
from .geometry cimport free_steps
from .mission cimport CHARACTERS, GRENADE, NOBODY, RUNNING, SEARCHING, STATIONARY, WALKING, ZOMBIES, mission_of
from .state cimport (
    A_ACTIVATE, A_BREAK, A_CALL, A_CHOOSE, A_DECLARE, A_FIRE, A_GEAR, A_MELEE, A_ORDER, A_PUSH, A_SEARCH, A_SPREAD,
    A_THROW, D_ACTION, D_ACTIVATE, D_CHASE, D_COVER, D_DECLARE, D_GEAR, D_PUSH, D_SEARCH, D_SPREAD, D_THROW, D_VICTIM,
    State, state_of,
)

cdef enum:
    OUT_OF_PLAY = 255  # as a range, beyond any on a map


cdef void _list_zombies(const Table* t) noexcept nogil:
    """By range from the character who is asked, and then by slot. Counting ranks is vectorised, as a sort is not."""
    cdef State* s = state_of(t)
    cdef int16_t key[<int>ZOMBIES]
    cdef int16_t rank[<int>ZOMBIES]
    cdef int zombie, other, at, here = s.character[s.head.seat].at, slots = mission_of(t).all_pogs
    for zombie in range(<int>ZOMBIES):
        key[zombie], rank[zombie] = 0, 0
    for zombie in range(slots):
        at = s.zombie[zombie].at
        key[zombie] = (<int>OUT_OF_PLAY if at == NOWHERE else blocks_apart(here, at)) * ZOMBIES + zombie
    for other in range(slots):
        for zombie in range(<int>ZOMBIES):
            rank[zombie] += key[other] < key[zombie]
    for zombie in range(slots):
        s.listed[rank[zombie]] = zombie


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
    _list_zombies(t)
    if decision == D_ACTION:
        allow(t, END)
        offer_movement(t, who)
        if s.character[who].locker != NOBODY and not s.struggled:
            allow(t, A_BREAK)
        if not s.attacked:
            _offer_attacks(t, who, True)
        allow_each(t, A_CALL, ready_to_cover(t, NOWHERE, NOWHERE))
    elif decision == D_ACTIVATE:
        allow_each(t, A_ACTIVATE, s.unactivated)
        allow_each(t, A_CALL, ready_to_cover(t, NOWHERE, NOWHERE))
    elif decision == D_DECLARE:
        allow_each(t, A_DECLARE, bit(STATIONARY) | bit(WALKING) | bit(RUNNING))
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
        allow_each(t, A_CHOOSE, victims_of(t, s.actor))
    elif decision == D_GEAR:
        allow_each(t, A_GEAR, gear_to_pass(t, who, s.subject))
    elif decision == D_SEARCH:
        allow_each(t, A_SEARCH, searchable(t, who))
    elif decision == D_THROW:
        offer_squares(t, who, s.subject, False)
    elif decision == D_PUSH:
        allow_each(t, A_PUSH, free_steps(t, s.character[who].at))
    else:
        allow_each(t, A_ORDER, 3)
        allow_each(t, A_CALL, ready_to_cover(t, NOWHERE, NOWHERE))
    return False
