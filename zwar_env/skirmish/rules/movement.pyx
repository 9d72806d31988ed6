"""Moving a figure, an inch at a time."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport erase, has, pop
from zwar_env.core.grid cimport NOWHERE, OFFSET
from zwar_env.kit.engine cimport count_for, stage_of, tell
from ..engine.ground cimport combatants
from ..engine.mission cimport ESCAPED, EXIT, PRESENT, Figure
from ..engine.state cimport (
    E_ESCAPES, E_MOVES, E_TAKES_SUPPLIES, T_ESCAPES, T_SUPPLIES, State, active, is_zombie, mission_of, profile_of,
    put_on_board, state_of, supply_at, take_off_board,
)
from .noise cimport look_for_prey

cdef enum:
    WOUND_SLOWS = 4  # inches off a run, which stays as long as a walk


cdef int inches_of(const Table* t, const Figure* f, bint running) noexcept nogil:
    """Of the active figure's move for 1 AP."""
    cdef int inches = profile_of(t, f).move
    if is_zombie(f):
        return inches if state_of(t).now.hunting or state_of(t).now.lure != NOWHERE else 1
    if f.mount:
        return mission_of(t).mounted_move
    if running:
        inches = max(inches, 2 * inches - (WOUND_SLOWS if f.damage else 0))
    return (inches + 1) // 2 if f.infection else inches


cdef void move_to(const Table* t, int figure, int square) noexcept nogil:
    """A survivor takes any supplies there, and leaves by an exit, with what it carries, while none lie about."""
    cdef State* s = state_of(t)
    cdef Figure* f = &s.figure[figure]
    cdef uint64_t rest
    cdef int supply
    erase(s.occupied, f.at)
    f.at, f.spotted_by, f.window = square, 0, 0
    put_on_board(t, figure)
    tell(t, E_MOVES, figure, square, 0)
    if is_zombie(f) or mission_of(t).versus:
        return
    for supply in range(mission_of(t).supplies):
        if has(s.supplies, supply) and supply_at(t, supply) == square:
            s.supplies &= ~(1 << supply)
            s.carried[figure] |= 1 << supply
            count_for(t, f.seat, T_SUPPLIES, 1)
            tell(t, E_TAKES_SUPPLIES, figure, 0, 0)
    rest = 0 if s.supplies else s.side[f.seat]  # some may have waited on an exit
    while rest:
        figure = pop(&rest)
        if stage_of(t).terrain[s.figure[figure].at] == EXIT:
            take_off_board(t, figure, ESCAPED)
            s.carried[figure] = 0
            s.escaped += 1
            count_for(t, f.seat, T_ESCAPES, 1)
            tell(t, E_ESCAPES, figure, 0, 0)


cdef bint step(const Table* t, int direction) noexcept nogil:
    """One inch. It returns whether the move goes on: hand-to-hand combat ends it, unless the figure is leaving one."""
    cdef State* s = state_of(t)
    cdef Figure* f = active(t)
    cdef bint held
    f.facing, s.now.inches = direction, s.now.inches - 1
    move_to(t, s.now.figure, f.at + OFFSET[direction])
    held = combatants(t, f) != 0
    f.may_leave &= held
    if not s.now.inches or f.status != PRESENT or (held and not f.may_leave):
        return False
    look_for_prey(t)
    return True
