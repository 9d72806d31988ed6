"""The infected move: grapplers bite, and then the rest act, nearest first."""

from libc.stdint cimport int32_t, uint64_t
from libc.string cimport memset

from zwar_env.core.batch.prefetch cimport prefetch
from zwar_env.core.bits cimport bit, lowest, pop, several
from zwar_env.core.geometry.paths cimport FAR, entry_for
from zwar_env.core.geometry.wavefront cimport prefetch_lanes
from zwar_env.core.grid cimport STRIDE, column, row
from ...board.figures cimport at_large, in_play, is_active
from ...engine.actions cimport ASK_ORDER, A_AUTO, PICK
from ...engine.flow cimport allow, ask, finish, top
from ...engine.state cimport Frame, State, World
from ...enums cimport DIRECTOR, F_MOVER, MAX_HEROES, MAX_INFECTED, NOBODY
from .grappling cimport bite
from .hunting cimport NO_WAY, least_of, likely_route, nearnesses, start_hunt
from .moving cimport drive_mover, start_mover
from .senses cimport Hunt, director_chooses

cdef enum:  # a place in the queue holds the nearness, then the square, then the infected
    UNIT_BITS = 5
    SQUARE_BITS = 13
    GONE = 0x7FFFFFFF


cdef bint _next_bite(World* w, Frame* f) noexcept nogil:
    cdef int hero, unit
    for hero in range(w.mission.heroes):
        if f.set & w.state.hero[hero].grapplers and in_play(w, hero):
            unit = lowest(f.set & w.state.hero[hero].grapplers)
            f.set &= ~bit(unit)
            bite(w, hero, unit)
            return True
    return False


cdef void _measure(const World* w, Hunt* hunt, uint16_t* nearness) noexcept nogil:
    cdef uint64_t near, rest = w.state.on_board if hunt.detectable else 0
    cdef int unit, square, least, line, other
    cdef size_t entry
    memset(nearness, 0xFF, MAX_INFECTED * sizeof(uint16_t))
    while rest:
        unit = pop(&rest)
        square = w.state.unit[unit].at
        near = nearnesses(w, hunt, square)
        least = least_of(near, hunt.detectable)
        entry = likely_route(w, hunt, near, least)
        prefetch(&w.paths.keys[entry])  # what its move will read, which would otherwise wait on memory at each step
        for line in range(-2, 3):
            other = min(max(row(square) + line, 0), w.board.rows - 1) * STRIDE + column(square)
            prefetch(w.paths.fields + entry * w.paths.squares + other)
            prefetch(w.board.openings + other)
            prefetch(w.board.room + other)
        if least != NO_WAY and is_active(w, square):
            nearness[unit] = least


cdef void measure_nearness(const World* w, uint16_t* nearness) noexcept nogil:
    """Each infected's nearness to the nearest detectable hero, or FAR."""
    cdef Hunt hunt
    start_hunt(w, &hunt)
    _measure(w, &hunt, nearness)


cdef void _fix_order(World* w, Hunt* hunt) noexcept nogil:
    cdef State* s = w.state
    cdef uint64_t rest = s.on_board
    cdef int unit, hero
    if w.board.sights == NULL:  # the board is one of many, so its fields are seldom in the cache
        for hero in range(MAX_HEROES):
            prefetch(&w.paths.keys[entry_for(w.paths, w.board, &hunt.by_nearness, hunt.square[hero])])
        prefetch_lanes(w.board)
    _measure(w, hunt, s.order)
    while rest:
        unit = pop(&rest)
        if at_large(w, unit) and (s.order[unit] != FAR or s.unit[unit].controller != NOBODY):
            s.yet_to_move |= bit(unit)


cdef void _queue_up(const State* s, int32_t* places) noexcept nogil:
    cdef uint64_t rest = s.yet_to_move
    cdef int unit, nearness
    for unit in range(MAX_INFECTED):
        places[unit] = GONE
    while rest:
        unit = pop(&rest)
        nearness = min(<int>s.order[unit], (GONE >> SQUARE_BITS >> UNIT_BITS) - 1)
        places[unit] = (nearness << SQUARE_BITS | s.unit[unit].at) << UNIT_BITS | unit


cdef inline int _first(const int32_t* places) noexcept nogil:
    """The nearest infected, and of those the first in reading order."""
    cdef int32_t least = GONE
    cdef int unit
    for unit in range(MAX_INFECTED):
        least = min(least, places[unit])
    return least & (bit(UNIT_BITS) - 1)


cdef uint64_t _level_with(const State* s, int first) noexcept nogil:
    cdef uint64_t rest = s.yet_to_move, found = 0
    cdef int unit
    while rest:
        unit = pop(&rest)
        found |= <uint64_t>(s.order[unit] == s.order[first]) << unit
    return found


cdef void _move(World* w, int unit) noexcept nogil:
    w.state.yet_to_move &= ~bit(unit)
    start_mover(w, unit, False)


cdef void run_infected_move(World* w, Frame* f) noexcept nogil:
    """`set` holds the grapplers yet to bite."""
    cdef State* s = w.state
    cdef Hunt hunt
    cdef int32_t places[MAX_INFECTED]
    cdef uint64_t tied
    cdef int unit
    start_hunt(w, &hunt)
    if f.step == BEGIN:
        f.step, f.set = BITING, s.present & ~s.on_board
        _fix_order(w, &hunt)
    if f.step == BITING and _next_bite(w, f):
        return
    if f.step == ORDER_ANSWERED:
        f.step = NEXT_MOVER
        if s.answer != A_AUTO:
            _move(w, s.answer_target)
            return
        s.automatic = True
    f.step = NEXT_MOVER
    _queue_up(s, places)
    while s.yet_to_move:
        unit = _first(places)
        tied = _level_with(s, unit) if director_chooses(w) else 0
        if several(tied):
            f.step = ORDER_ANSWERED
            ask(w, DIRECTOR, ASK_ORDER, s.unit[unit].at)
            s.targets[<int>PICK] = tied
            allow(w, A_AUTO)
            return
        places[unit] = GONE
        _move(w, unit)
        if top(w).kind == F_MOVER:
            drive_mover(w, top(w), &hunt)
        if top(w) != f:
            return
    finish(w)
