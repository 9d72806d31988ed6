# Noise markers, and what a zombie knows. The sheet gives the volumes; what they do is designed.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.grid cimport COMPASS, NOWHERE, OFFSET, span
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport tell
from ..bots.detours cimport is_barred, ways_round
from ..engine.ground cimport cover_from, has_spotted, in_contact, route
from ..engine.mission cimport SILENT, Figure
from ..engine.state cimport E_NOISE, State, active, enemies_of, figure_of, is_zombie, mission_of, state_of


cdef inline void leave_marker(const Table* t, int square, int volume) noexcept nogil:
    """A square holds one, its loudest."""
    cdef State* s = state_of(t)
    cdef int marker = 0
    if volume == SILENT or mission_of(t).versus:
        return
    while marker < s.noises and s.noise[marker] != square:
        marker += 1
    if marker == s.noises:
        s.noise[marker], s.volume[marker], s.noises = square, SILENT, s.noises + 1
    s.volume[marker] = max(<int>s.volume[marker], volume)
    tell(t, E_NOISE, square, volume, 0)


cdef inline void make_noise(const Table* t, Figure* f, int volume) noexcept nogil:
    """It also gives the figure away until it moves."""
    if volume != SILENT:
        f.spotted_by |= enemies_of(t, f)
        leave_marker(t, f.at, volume)


cdef inline int lure_of(const Table* t, int square) noexcept nogil:
    """The loudest marker that is heard there, and of those the nearest. One within an inch has been reached."""
    cdef const State* s = state_of(t)
    cdef int marker, distance, pull, best = 0, lure = NOWHERE
    for marker in range(s.noises):
        distance = span(square, s.noise[marker])
        pull = 64 * s.volume[marker] - distance
        if 1 < distance <= mission_of(t).heard_within[s.volume[marker]] and pull > best:
            best, lure = pull, s.noise[marker]
    return lure


cdef inline bint _senses_prey(const Table* t, int zombie) noexcept nogil:
    cdef const Figure* f = figure_of(t, zombie)
    cdef const Figure* prey
    cdef uint64_t rest = enemies_of(t, f)
    while rest:
        prey = figure_of(t, pop(&rest))
        if has_spotted(t, zombie, prey, cover_from(t, f.at, prey.at)):
            return True
    return not mission_of(t).senses or in_contact(t, f.at, enemies_of(t, f)) != 0


cdef inline void look_for_prey(const Table* t) noexcept nogil:
    """An active zombie that has once sensed a survivor hunts for the rest of its activation."""
    cdef State* s = state_of(t)
    if is_zombie(active(t)) and not s.now.hunting:
        s.now.hunting = _senses_prey(t, s.now.figure)


cdef inline int lured_ways(const Table* t, int square, int directions) noexcept nogil:
    """Those of the directions that the active figure may take.

    A zombie that only hears must near the noise, or go round what bars its route there.
    """
    cdef const State* s = state_of(t)
    cdef int direction, here, round = 0
    if s.now.lure == NOWHERE or s.now.hunting:
        return directions
    here = route(t, square, s.now.lure, True)
    if is_barred(t, square, s.now.lure):
        round = directions & ways_round(t)
    for direction in range(COMPASS):
        if has(directions, direction) and route(t, square + OFFSET[direction], s.now.lure, True) >= here:
            directions &= ~(1 << direction)
    return directions | round
