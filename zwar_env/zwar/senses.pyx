"""Whom an infected goes for, and which way it faces."""

from libc.stdint cimport uint64_t

from ..core.bits cimport bit, has, lowest, pop, several
from ..core.board cimport across, along, floor_of, floor_row
from ..core.grid cimport EAST, NORTH, NOWHERE, SIDES, SOUTH, STAIRS, WEST, column, size, span
from ..core.paths cimport FAR
from .distances cimport nearness_to, smells
from .figures cimport breed_of, detectable_heroes, is_active
from .flow cimport conclude, push, roll_die
from .line_of_sight cimport open_line
from .mission cimport DIRECTOR_GAME, Breed
from .routes cimport next_step
from .state cimport F_TIE, Frame, Hero, Infected, World

cdef enum:  # a lower rank outranks any nearness
    LURED, SENSED, UNSENSED

cdef enum:
    ROLL, ROLLED


cdef inline bint _senses(const World* w, const Breed* breed, int square, int hero, int nearness) noexcept nogil:
    cdef const Hero* quarry = &w.state.hero[hero]
    # A clear line is also a way as short as the span, and smell never takes a shorter way than nearness.
    return (breed.hears and quarry.noisy
            or nearness == span(square, quarry.at) and open_line(w, quarry.at, square)
            or nearness <= breed.smell and smells(w, square, hero, breed.smell))


cdef uint64_t best_targets(const World* w, int unit, int square, bint* sensed) noexcept nogil:
    """The heroes that tie as an infected's best target from a square, and whether it senses them."""
    cdef const Breed* breed = breed_of(w, unit)
    cdef uint64_t rest = detectable_heroes(w) if is_active(w, square) else 0, found = 0
    cdef int hero, nearness, score, best = (UNSENSED + 1) << 16
    while rest:
        hero = pop(&rest)
        nearness = nearness_to(w, w.state.hero[hero].at)[square]
        if nearness == FAR:
            continue
        if w.state.hero[hero].marked or breed.hears and has(w.state.unit[unit].provoked, hero):
            score = LURED << 16 | nearness
        elif (SENSED << 16 | nearness) <= best and _senses(w, breed, square, hero, nearness):
            score = SENSED << 16 | nearness
        else:
            score = UNSENSED << 16 | nearness
        found = (found if score >= best else 0) | <uint64_t>(score <= best) << hero
        best = min(best, score)
    sensed[0] = best < UNSENSED << 16
    return found


cdef int facing_towards(const World* w, int square, int other) noexcept nogil:
    """The axis on which the other square is further, east-west on a tie."""
    cdef int dx = column(other) - column(square), dy = floor_row(w.board, other) - floor_row(w.board, square)
    if size(dx) >= size(dy):
        return EAST if dx > 0 else WEST
    return SOUTH if dy > 0 else NORTH


cdef void face_step(World* w, int unit, int direction, int goal) noexcept nogil:
    """Face a step on the way to the square `goal`. Stairs leave the facing as it is."""
    cdef Infected* infected = &w.state.unit[unit]
    if direction < SIDES:
        infected.facing = direction
    elif direction != STAIRS:
        if facing_towards(w, infected.at, goal) & 1:
            infected.facing = across(direction)
        else:
            infected.facing = along(direction)


cdef void face_nearest_hero(World* w, int unit) noexcept nogil:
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


cdef bint director_chooses(const World* w) noexcept nogil:
    return w.mission.mode == DIRECTOR_GAME and not w.state.automatic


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
