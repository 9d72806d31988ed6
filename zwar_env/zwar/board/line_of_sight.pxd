# Who sees what. Standing figures block a hero's sight; infected and grenades ignore figures.

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport contains, erase, insert, pop
from zwar_env.core.geometry.board cimport Sights
from zwar_env.core.geometry.sight cimport clear_lines, line_clear, sights_from
from zwar_env.core.grid cimport column, row
from ..engine.state cimport Infected, Sightlines, State, World
from ..enums cimport NOBODY


cdef inline bint open_line(const World* w, int square, int other) noexcept nogil:
    return line_clear(w.board, square, other, w.state.closed, NULL)


cdef inline bint sees_past(World* w, int hero, int square, int ignored) noexcept nogil:
    """A hero's sight, which neither their own meat shield nor the infected `ignored` blocks."""
    cdef State* s = w.state
    cdef int shield = s.hero[hero].shield
    cdef bint clear
    if ignored != NOBODY and not contains(s.standing, s.unit[ignored].at):
        ignored = NOBODY  # it is passing over a prone figure, which must not be stood up below
    if shield != NOBODY:
        erase(s.standing, s.unit[shield].at)
    if ignored != NOBODY:
        erase(s.standing, s.unit[ignored].at)
    clear = line_clear(w.board, s.hero[hero].at, square, s.closed, s.standing)
    if shield != NOBODY:
        insert(s.standing, s.unit[shield].at)
    if ignored != NOBODY:
        insert(s.standing, s.unit[ignored].at)
    return clear


cdef inline bint sees(World* w, int hero, int square) noexcept nogil:
    return sees_past(w, hero, square, NOBODY)


cdef inline uint32_t infected_in_line(World* w, int square) noexcept nogil:
    """The infected on the board that could see a square."""
    cdef State* s = w.state
    cdef Sightlines* lines = &s.sightlines
    cdef const Sights* table
    cdef Sights known
    cdef uint64_t rest, tabled
    cdef int unit, x
    if lines.origin != square or lines.closed != s.closed:
        lines.origin, lines.closed, lines.known = square, s.closed, 0
    rest = s.on_board & ~lines.known
    lines.clear &= lines.known
    lines.known |= rest
    if w.board.sights != NULL:  # only a line through a doorway needs a walk
        table = sights_from(w.board, square)
        tabled, rest = rest, 0
        while tabled:
            unit = pop(&tabled)
            known, x = table[row(s.unit[unit].at)], column(s.unit[unit].at)
            lines.clear |= (known.with_doors_shut >> x & 1) << unit
            rest |= ((known.with_doors_open ^ known.with_doors_shut) >> x & 1) << unit
    if rest:
        lines.clear |= clear_lines(w.board, square, s.closed, &s.unit[0].at, sizeof(Infected), rest)
    return lines.clear & s.on_board
