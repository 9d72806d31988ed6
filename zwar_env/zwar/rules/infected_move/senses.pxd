# Whom an infected goes for, and which way it faces.

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.geometry.board cimport Sights, floor_row
from zwar_env.core.geometry.paths cimport Family
from zwar_env.core.grid cimport DX, DY, STAIRS, column, size
from ...engine.state cimport Frame, Infected, World
from ...enums cimport DIRECTOR_GAME, MAX_HEROES

cdef enum:  # the steps of run_tie
    ROLL, ROLLED


cdef struct Hunt:  # the heroes as the infected find them, which holds until a rule other than their moving runs
    uint64_t detectable, marked, noisy, x, y  # in the lanes of hunting.pxd
    bint watched  # a hero is on alert
    int square[MAX_HEROES]  # one who is not detectable has the square of one who is
    const Sights* sights[MAX_HEROES]
    Family by_nearness, by_steps
    const uint16_t* nearness[MAX_HEROES]  # valid while `fills` is the cache's
    uint64_t fills

cdef bint smells(const World* w, int square, int hero, int reach) noexcept nogil
cdef uint64_t best_targets(const World* w, int unit, int square, int kept, bint* sensed) noexcept nogil
cdef int facing_towards(const World* w, int square, int other) noexcept nogil
cdef void face_next_square(World* w, int unit) noexcept nogil
cdef void face_nearest_hero(World* w, int unit) noexcept nogil
cdef void break_tie(World* w, uint64_t heroes) noexcept nogil
cdef void run_tie(World* w, Frame* f) noexcept nogil


cdef inline bint director_chooses(const World* w) noexcept nogil:
    return w.mission.mode == DIRECTOR_GAME and not w.state.automatic


cdef inline void face_step(World* w, int unit, int direction, int goal) noexcept nogil:
    """Face a step on the way to the square `goal`: for a diagonal, its part along the axis of `facing_towards`."""
    cdef Infected* infected = &w.state.unit[unit]
    cdef int dx = column(goal) - column(infected.at), dy = floor_row(w.board, goal) - floor_row(w.board, infected.at)
    cdef int sideways = (DX[direction] != 0) & ((DY[direction] == 0) | (size(dx) >= size(dy)))
    if direction != STAIRS:  # stairs leave the facing as it is
        infected.facing = sideways * (2 - DX[direction]) + (1 - sideways) * (1 + DY[direction])
