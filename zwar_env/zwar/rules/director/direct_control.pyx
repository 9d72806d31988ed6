"""An infected under direct control: it moves freely through active squares, at its charge."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport door_at, neighbour, ways_from
from zwar_env.core.grid cimport OFFSET, SIDES
from ...board.figures cimport at_large, infected_on, is_active, is_free
from ...engine.actions cimport ASK_CONTROLLED, A_FACE, A_HERO, A_MOVE, A_OPEN, A_PASS
from ...engine.flow cimport allow, allow_each, allow_heroes, ask, hero_in_place
from ...engine.state cimport Frame, State, World
from ...enums cimport NOBODY
from ..infected_move.grappling cimport heroes_to_grab
from ..infected_move.moving cimport advance_mover, end_mover, movement_left, mover_grabs


cdef int _steps(const World* w, int square, int movement, uint32_t* passed, bint first_only) noexcept nogil:
    """The steps from which the mover can reach a free square, through infected if need be.

    `passed` holds the infected on the way here, which a longer way never needs to cross again.
    """
    cdef uint64_t rest = ways_from(w.board, square, w.state.closed) if movement > 0 else 0
    cdef int direction, other, unit, found = 0
    while rest and not (found and first_only):
        direction = pop(&rest)
        other = neighbour(w.board, square, direction)
        unit = infected_on(w, other)
        if is_free(w, other) or unit == w.state.mover.unit and not w.state.mover.passing:
            found |= 1 << direction
        elif unit != NOBODY and not has(passed[0], unit):
            passed[0] |= bit(unit)
            found |= (_steps(w, other, movement - 1, passed, True) != 0) << direction
            passed[0] &= ~bit(unit)
    return found


cdef void _offer(World* w, int seat) noexcept nogil:
    cdef const State* s = w.state
    cdef int side, door, square = s.unit[s.mover.unit].at, movement = movement_left(w)
    cdef uint32_t passed = 0
    ask(w, seat, ASK_CONTROLLED, square)
    allow_each(w, A_MOVE, _steps(w, square, movement, &passed, False))
    if s.mover.passing:
        return
    allow(w, A_PASS)
    allow_each(w, A_FACE, (bit(SIDES) - 1) & ~bit(s.unit[s.mover.unit].facing))
    allow_heroes(w, A_HERO, heroes_to_grab(w, square))
    for side in range(SIDES):
        door = door_at(w.board, square, side)
        if (movement > 0 and door >= 0 and has(s.closed & ~s.sealed, door)
                and is_active(w, square) and is_active(w, square + OFFSET[side])):
            allow(w, A_OPEN + side)


cdef void run_controlled(World* w, Frame* f) noexcept nogil:
    """The seat `hero` moves the mover, and ends with a grab, a turn to face a side, or `pass`."""
    cdef State* s = w.state
    cdef int direction, action = s.answer, unit = s.mover.unit
    if f.step == OFFER:
        if at_large(w, unit):
            f.step = ANSWERED
            _offer(w, f.hero)
        else:
            end_mover(w)
    elif action >= A_HERO:
        mover_grabs(w, hero_in_place(w, f.hero, action - A_HERO))
    elif action == A_PASS or action >= A_FACE:
        if action != A_PASS:
            s.unit[unit].facing = action - A_FACE
        end_mover(w)
    else:
        f.step, direction = OFFER, action - (A_OPEN if action >= A_OPEN else A_MOVE)
        advance_mover(w, direction, neighbour(w.board, s.unit[unit].at, direction))
