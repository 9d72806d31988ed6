"""An explosion: a roll against everything in the blast, and then the doors."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport door_at
from zwar_env.core.grid cimport NOWHERE, SIDES, span
from ...board.figures cimport first_in_reading_order, in_play, target_exists, target_square
from ...board.line_of_sight cimport open_line
from ...engine.actions cimport THROW
from ...engine.flow cimport finish, push
from ...engine.state cimport Frame, Hero, Shot, State, World
from ...enums cimport AGENT_TARGET, AGENT_Z, F_BLAST
from ..equipment cimport NO_CARD
from ..hero_move.doors cimport reveal_rooms
from ..infection_test cimport settle_deaths
from .shots cimport roll_shot


cdef uint32_t caught_in_blast(const World* w, int centre) noexcept nogil:
    cdef uint64_t rest = w.state.present, found = 0
    cdef int target
    if w.mission.mode == AGENT_Z:
        rest |= <uint64_t>15 << AGENT_TARGET
    while rest:
        target = pop(&rest)
        if target_exists(w, target) and in_blast(w, centre, target_square(w, target)):
            found |= bit(target)
    return found


cdef void _destroy_doors(World* w, int hero, int centre) noexcept nogil:
    cdef int side, door
    cdef uint64_t doors = 0
    for side in range(SIDES):
        door = door_at(w.board, centre, side)
        if door >= 0 and not has(w.state.sealed, door):
            doors |= bit(door)
    w.state.destroyed |= doors
    w.state.closed &= ~doors
    reveal_rooms(w, hero, doors)


cdef void run_blast(World* w, Frame* f) noexcept nogil:
    """`hero` set off a card of the kind `value` on `square`, and is unharmed if `count`."""
    cdef State* s = w.state
    cdef int target, hero = f.hero, centre = f.square
    cdef Shot shot
    if f.step == BEGIN:
        f.step, f.set = NEXT_TARGET, caught_in_blast(w, centre)
        if f.count and w.mission.mode == AGENT_Z:
            f.set &= ~bit(AGENT_TARGET + hero)
        s.simultaneous += 1
    f.set &= caught_in_blast(w, centre)  # C4 in the blast may have gone off first
    if f.set:
        target = first_in_reading_order(w, f.set)
        f.set &= ~bit(target)
        memset(&shot, 0, sizeof(Shot))
        shot.dice, shot.bonus = 1, -s.hero[hero].penalty
        shot.card[0], shot.odds[0] = NO_CARD, w.mission.gear[f.value].odds
        roll_shot(w, hero, THROW, target, shot)
        return
    finish(w)
    s.simultaneous -= 1
    settle_deaths(w)
    _destroy_doors(w, hero, centre)


cdef bint in_blast(const World* w, int centre, int square) noexcept nogil:
    """Nine squares, less those behind a wall or closed door."""
    return span(centre, square) <= 1 and open_line(w, centre, square)


cdef bint endangers_hero(const World* w, int thrower, int centre) noexcept nogil:
    """Whether a blast would catch a hero other than `thrower`, which only Agent Z allows."""
    cdef int hero
    if w.mission.mode != AGENT_Z:
        for hero in range(w.mission.heroes):
            if hero != thrower and in_play(w, hero) and in_blast(w, centre, w.state.hero[hero].at):
                return True
    return False


cdef void explode(World* w, int hero, int kind, int centre, bint spares_hero) noexcept nogil:
    """Start the blast of a kind of card."""
    cdef Frame* f = push(w, F_BLAST, hero)
    f.value, f.square, f.count = kind, centre, spares_hero


cdef void detonate(World* w, int owner, int hero) noexcept nogil:
    """`hero` sets off the C4 that `owner` planted."""
    cdef Hero* planter = &w.state.hero[owner]
    explode(w, hero, planter.charge_kind, planter.charge_at, False)
    w.state.last_noise = planter.charge_at
    planter.charge_at = NOWHERE
