# How near the infected are, as the crow flies. The observation and the bots share these rough measures.

from libc.stdint cimport int16_t, uint64_t, uint8_t
from libc.string cimport memset

from zwar_env.core.bits cimport has, pop
from zwar_env.core.geometry.board cimport floor_of, steps_from
from zwar_env.core.grid cimport COMPASS, DIRECTIONS, DX, DY, MAX_WIDTH, OFFSET, column, in_arc, row, span
from zwar_env.core.lanes cimport Lanes, count_below, every_lane, lanes_above, lanes_of, put_lanes, spans_from
from ..engine.state cimport Infected, State, World
from ..enums cimport GREASED
from .figures cimport at_large, breed_of, has_perk, in_play, in_reach
from .line_of_sight cimport open_line


cdef inline int gap(const World* w, int square, int other) noexcept nogil:
    """The larger offset, with another floor counting as far."""
    if w.board.floors > 1 and floor_of(w.board, square) != floor_of(w.board, other):
        return MAX_WIDTH
    return span(square, other)


cdef inline int gap_to_heroes(const World* w, int square) noexcept nogil:
    cdef int hero, least = MAX_WIDTH
    for hero in range(w.mission.heroes):
        if in_play(w, hero):
            least = min(least, gap(w, square, w.state.hero[hero].at))
    return least


cdef struct Surroundings:  # by direction, for the square that a step would reach
    uint8_t grab_tests[DIRECTIONS]
    uint8_t beside[DIRECTIONS]  # standing infected within reach
    uint8_t threats[DIRECTIONS]  # standing infected, in line with the hero now, that could charge and grab
    uint8_t beside_here, threats_here  # the same without a step


cdef inline void _survey_beside(
    const World* w, int hero, int unit, uint64_t steps, Lanes spans, Surroundings* around
) noexcept nogil:
    cdef const Infected* infected = &w.state.unit[unit]
    cdef int direction, end, square = w.state.hero[hero].at
    cdef bint beside = in_reach(w, infected.at, square)
    cdef bint zoned = (beside and in_arc(infected.at, infected.facing, square)
                       and not has_perk(w, hero, GREASED) and not w.state.hero[hero].hidden)
    around.beside_here += beside
    steps &= lanes_above(every_lane(2), spans)
    while steps:
        direction = pop(&steps)
        end = square + OFFSET[direction]
        if in_reach(w, infected.at, end):
            around.beside[direction] += 1
            around.grab_tests[direction] += zoned and in_arc(infected.at, infected.facing, end)


cdef inline bint survey(World* w, int hero, Surroundings* around) noexcept nogil:
    """False if no infected is near, and all is zero. It reads the remembered sightlines, and adds to none."""
    cdef const State* s = w.state
    cdef int unit, direction, distance, at, steps, square = s.hero[hero].at
    cdef bint remembered = s.sightlines.origin == square and s.sightlines.closed == s.closed, found = False
    cdef uint64_t known = s.sightlines.known if remembered else 0
    cdef uint64_t rest = s.on_board & (s.sightlines.clear | ~known)
    cdef int reach
    cdef Lanes spans
    cdef int16_t threats[COMPASS]
    cdef Lanes step_x = lanes_of(<const int16_t*>DX), step_y = lanes_of(<const int16_t*>DY), counted = every_lane(0)
    memset(around, 0, sizeof(Surroundings))
    steps = steps_from(w.board, square, s.closed)
    while rest:
        unit = pop(&rest)
        at, reach = s.unit[unit].at, breed_of(w, unit).charge + 1
        distance = span(at, square)
        if distance > reach + 1 or not at_large(w, unit) or not (has(known, unit) or open_line(w, square, at)):
            continue
        found = True
        around.threats_here += distance <= reach
        spans = spans_from(step_x, step_y, column(at) - column(square), row(at) - row(square))
        counted = count_below(counted, spans, every_lane(reach + 1))
        if distance <= 2:
            _survey_beside(w, hero, unit, steps, spans, around)
    put_lanes(threats, counted)
    for direction in range(COMPASS if found else 0):
        around.threats[direction] = threats[direction] * has(steps, direction)
    return found
