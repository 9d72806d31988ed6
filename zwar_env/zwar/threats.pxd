# How near the infected are, as the crow flies. The observation and the bots share these rough measures.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from ..core.bits cimport pop
from ..core.board cimport floor_of, steps_from
from ..core.grid cimport DIRECTIONS, MAX_WIDTH, OFFSET, in_arc, span
from .figures cimport at_large, breed_of, has_perk, in_play, in_reach
from .grab_zones cimport in_grab_zone
from .line_of_sight cimport open_line
from .mission cimport GREASED
from .state cimport State, World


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


cdef inline void survey(World* w, int hero, Surroundings* around) noexcept nogil:
    cdef const State* s = w.state
    cdef int unit, direction, end, distance, reach, at, square = s.hero[hero].at
    cdef uint64_t steps = steps_from(w.board, square, s.closed), rest = s.on_board, ways
    cdef bint tested = not has_perk(w, hero, GREASED) and not s.hero[hero].hidden, zoned
    memset(around, 0, sizeof(Surroundings))
    while rest:
        unit = pop(&rest)
        at, reach = s.unit[unit].at, breed_of(w, unit).charge + 1
        if span(at, square) > reach + 1 or not at_large(w, unit) or not open_line(w, square, at):
            continue
        zoned = tested and span(at, square) == 1 and in_grab_zone(w, unit, square)
        around.threats_here += span(at, square) <= reach
        around.beside_here += in_reach(w, at, square)
        ways = steps
        while ways:
            direction = pop(&ways)
            end = square + OFFSET[direction]
            distance = span(at, end)
            around.threats[direction] += distance <= reach
            if distance == 1 and in_reach(w, at, end):
                around.beside[direction] += 1
                around.grab_tests[direction] += zoned and in_arc(at, s.unit[unit].facing, end)
