"""Grab zones: the five squares in front of and beside a standing infected."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.grid cimport in_arc, span
from ...board.figures cimport at_large, first_in_reading_order, has_perk, in_play, in_reach
from ...engine.flow cimport finish, push
from ...engine.state cimport Frame, Infected, Sightlines, World
from ...enums cimport F_GRAB_ZONES, GREASED
from ..infection_test cimport take_test
from .grappling cimport grab_failure, take_down


cdef bint _in_grab_zone(const World* w, int unit, int square) noexcept nogil:
    cdef const Infected* infected = &w.state.unit[unit]
    return in_arc(infected.at, infected.facing, square) and in_reach(w, infected.at, square)


cdef uint32_t grab_tests_for(const World* w, int hero, int start, int end) noexcept nogil:
    """The infected whose zone holds both squares of a step."""
    cdef uint64_t rest = w.state.on_board, found = 0
    cdef const Sightlines* lines = &w.state.sightlines
    cdef int unit
    if has_perk(w, hero, GREASED) or w.state.hero[hero].hidden:
        return 0
    if lines.origin == start and lines.closed == w.state.closed:  # one that is not in line is not in reach
        rest &= lines.clear | ~lines.known
    while rest:
        unit = pop(&rest)
        if (span(w.state.unit[unit].at, start) == 1 and at_large(w, unit)
                and _in_grab_zone(w, unit, start) and _in_grab_zone(w, unit, end)):
            found |= bit(unit)
    return found


cdef void take_grab_tests(World* w, int hero, uint32_t units) noexcept nogil:
    if units:
        push(w, F_GRAB_ZONES, hero).set = units


cdef void run_grab_zones(World* w, Frame* f) noexcept nogil:
    """`hero` tests against each of `set` in reading order, until one takes them down."""
    if f.step == TESTED and not w.state.found:
        take_down(w, f.hero, f.target)
        finish(w)
        return
    while f.set and in_play(w, f.hero):
        f.target = first_in_reading_order(w, f.set)
        f.set &= ~bit(f.target)
        if at_large(w, f.target):  # a combined attack may have floored it
            f.step = TESTED
            take_test(w, f.hero, grab_failure(w, f.hero, f.target))
            return
    finish(w)
