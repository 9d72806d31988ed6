"""The infected move: grapplers bite, and then the rest act, nearest first."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, lowest, pop, several
from zwar_env.core.geometry.paths cimport FAR
from ...board.distances cimport nearness_to
from ...board.figures cimport at_large, detectable_heroes, first_in_reading_order, in_play, is_active
from ...engine.actions cimport ASK_ORDER, A_AUTO, PICK
from ...engine.flow cimport allow, ask, finish
from ...engine.state cimport Frame, State, World
from ...enums cimport DIRECTOR, MAX_INFECTED, NOBODY
from .grappling cimport bite
from .moving cimport start_mover
from .senses cimport director_chooses


cdef bint _next_bite(World* w, Frame* f) noexcept nogil:
    cdef int hero, unit
    for hero in range(w.mission.heroes):
        if f.set & w.state.hero[hero].grapplers and in_play(w, hero):
            unit = lowest(f.set & w.state.hero[hero].grapplers)
            f.set &= ~bit(unit)
            bite(w, hero, unit)
            return True
    return False


cdef void _fix_order(World* w) noexcept nogil:
    cdef State* s = w.state
    cdef uint64_t rest = s.on_board
    cdef int unit
    measure_nearness(w, s.order)
    while rest:
        unit = pop(&rest)
        if at_large(w, unit) and (s.order[unit] != FAR or s.unit[unit].controller != NOBODY):
            s.yet_to_move |= bit(unit)


cdef uint64_t _nearest_yet_to_move(const State* s) noexcept nogil:
    cdef uint64_t rest = s.yet_to_move, found = 0
    cdef int unit, least = FAR
    while rest:
        unit = pop(&rest)
        found = (found if s.order[unit] >= least else 0) | <uint64_t>(s.order[unit] <= least) << unit
        least = min(least, <int>s.order[unit])
    return found


cdef void _move(World* w, int unit) noexcept nogil:
    w.state.yet_to_move &= ~bit(unit)
    start_mover(w, unit, False)


cdef void run_infected_move(World* w, Frame* f) noexcept nogil:
    """`set` holds the grapplers yet to bite."""
    cdef State* s = w.state
    cdef uint64_t nearest
    if f.step == BEGIN:
        f.step, f.set = BITING, s.present & ~s.on_board
        _fix_order(w)
    if f.step == BITING and _next_bite(w, f):
        return
    if f.step == ORDER_ANSWERED:
        f.step = NEXT_MOVER
        if s.answer != A_AUTO:
            _move(w, s.answer_target)
            return
        s.automatic = True
    f.step, nearest = NEXT_MOVER, _nearest_yet_to_move(s)
    if not nearest:
        finish(w)
    elif several(nearest) and director_chooses(w):
        f.step = ORDER_ANSWERED
        ask(w, DIRECTOR, ASK_ORDER, s.unit[first_in_reading_order(w, nearest)].at)
        s.targets[<int>PICK] = nearest
        allow(w, A_AUTO)
    else:
        _move(w, first_in_reading_order(w, nearest))


cdef void measure_nearness(const World* w, uint16_t* nearness) noexcept nogil:
    """Each infected's nearness to the nearest detectable hero, or FAR."""
    cdef uint64_t rest, heroes = detectable_heroes(w)
    cdef const uint16_t* field
    cdef int unit, square
    memset(nearness, 0xFF, MAX_INFECTED * sizeof(uint16_t))
    while heroes and w.state.on_board:
        field = nearness_to(w, w.state.hero[pop(&heroes)].at)
        rest = w.state.on_board
        while rest:
            unit = pop(&rest)
            square = w.state.unit[unit].at
            if field[square] < nearness[unit] and is_active(w, square):
                nearness[unit] = field[square]
