"""Whom an infected goes for, and which way it faces."""

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport bit, lowest, pop, several
from zwar_env.core.geometry.board cimport floor_of, floor_row, nears_from, neighbour
from zwar_env.core.geometry.paths cimport BY_NEARNESS, FAR, Passage, flood, slopes
from zwar_env.core.grid cimport EAST, NORTH, NOWHERE, SOUTH, STAIRS, WEST, column, size
from ...board.distances cimport nearness_to
from ...board.figures cimport detectable_heroes, is_active
from ...engine.flow cimport conclude, push, roll_die
from ...engine.state cimport Frame, Infected, World
from ...enums cimport F_TIE, NOBODY
from .grappling cimport heroes_to_grab
from .hunting cimport nearnesses, start_hunt, weigh_heroes
from .routes cimport heading_for, next_step


cdef bint smells(const World* w, int square, int hero, int reach) noexcept nogil:
    """For a square whose nearness is within reach."""
    cdef const uint16_t* nearness = nearness_to(w, w.state.hero[hero].at)
    cdef int steps, nose = square
    while nearness[nose]:  # mostly a shortest way has no closed door, and settles it without a flood
        steps = slopes(w.board, nearness, nose, 1) & (nears_from(w.board, nose, w.state.closed) | 1 << STAIRS)
        if not steps:
            w.paths.queue[0] = w.state.hero[hero].at
            flood(w.board, Passage(BY_NEARNESS, reach, w.state.closed, ~(<uint64_t>0)),
                  w.paths.spare, w.paths.queue, 1)
            return w.paths.spare[square] != FAR
        nose = neighbour(w.board, nose, lowest(steps))
    return True


cdef uint64_t best_targets(const World* w, int unit, int square, int kept, bint* sensed) noexcept nogil:
    """The heroes that tie as an infected's best target from a square, and whether it senses them.

    `kept` is the hero that it is charging, or NOBODY. That hero counts as sensed, in sight or not.
    """
    cdef Hunt hunt
    start_hunt(w, &hunt)
    sensed[0] = False
    if not (hunt.detectable and is_active(w, square)):
        return 0
    return weigh_heroes(w, &hunt, unit, square, nearnesses(w, &hunt, square), kept, sensed)


cdef int facing_towards(const World* w, int square, int other) noexcept nogil:
    """The axis on which the other square is further, east-west on a tie."""
    cdef int dx = column(other) - column(square), dy = floor_row(w.board, other) - floor_row(w.board, square)
    if size(dx) >= size(dy):
        return EAST if dx > 0 else WEST
    return SOUTH if dy > 0 else NORTH


cdef void face_next_square(World* w, int unit) noexcept nogil:
    """For an infected that has just been placed. Of tied heroes, the first listed decides."""
    cdef bint sensed
    cdef int goal, direction, square = w.state.unit[unit].at
    cdef uint64_t heroes = heroes_to_grab(w, square)
    if heroes:
        goal = w.state.hero[lowest(heroes)].at
    else:
        heroes = best_targets(w, unit, square, NOBODY, &sensed)
        if not heroes:
            return
        goal = heading_for(w, square, lowest(heroes), sensed)
    direction = next_step(w, square, goal)
    if direction >= 0:
        face_step(w, unit, direction, goal)


cdef void face_nearest_hero(World* w, int unit) noexcept nogil:
    """For an infected that stands up."""
    cdef Infected* infected = &w.state.unit[unit]
    cdef uint64_t rest = detectable_heroes(w) if is_active(w, infected.at) else 0
    cdef int square, nearness, direction, best = FAR, nearest = NOWHERE
    while rest:
        square = w.state.hero[pop(&rest)].at
        nearness = nearness_to(w, square)[infected.at]
        if nearness < best:
            best, nearest = nearness, square
    if nearest == NOWHERE:
        return
    if floor_of(w.board, nearest) == floor_of(w.board, infected.at):
        infected.facing = facing_towards(w, infected.at, nearest)
    else:
        direction = next_step(w, infected.at, nearest)
        if direction >= 0:
            face_step(w, unit, direction, nearest)


cdef void break_tie(World* w, uint64_t heroes) noexcept nogil:
    """Each hero rolls, and the lowest is `found`; those level on the lowest roll again."""
    if several(heroes):
        push(w, F_TIE, 0).set = heroes
    else:
        w.state.found = lowest(heroes)


cdef void run_tie(World* w, Frame* f) noexcept nogil:
    """`set` are yet to roll; `value` are level on the lowest roll so far, which is `count`."""
    cdef int die = w.state.answer
    if f.step == ROLLED:
        if f.value == 0 or die <= f.count:
            f.value = bit(lowest(f.set)) | (f.value if die == f.count else 0)
            f.count = die
        f.set &= f.set - 1
    if not f.set:
        if not several(f.value):
            conclude(w, lowest(f.value))
            return
        f.set, f.value = f.value, 0
    f.step = ROLLED
    roll_die(w)
