"""The infected's miniatures: choosing a square for one, putting it there, and taking it off."""

from libc.stdint cimport uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, count, lowest, nth, pop
from zwar_env.core.geometry.paths cimport BY_NEARNESS, FAR, Passage, Paths, flood_ring, start_flood
from zwar_env.core.geometry.view cimport area_centre, area_of, index_in_view, square_in_view
from zwar_env.core.grid cimport NOWHERE, SOUTH, STRIDE
from ...board.figures cimport first_in_reading_order, is_free, occupy, release_shield, vacate
from ...engine.actions cimport ASK_AREA, ASK_PLACE, A_SQUARE
from ...engine.flow cimport allow, ask, finish, push
from ...engine.state cimport Frame, Infected, State, World
from ...enums cimport COOP, DIRECTOR, DIRECTOR_GAME, F_PLACE, MAX_INFECTED, NOBODY, RISEN
from ..infected_move.order cimport measure_nearness
from ..infected_move.senses cimport face_next_square


cdef int placer_for(const World* w, int hero) noexcept nogil:
    """The seat that places what a hero finds in a room."""
    if w.mission.mode == COOP:
        return hero
    return DIRECTOR if w.mission.mode == DIRECTOR_GAME else 1 - hero


cdef int _furthest(World* w, int breed) noexcept nogil:
    """The infected of a breed that would be dropped off, or NOBODY."""
    cdef uint16_t nearness[MAX_INFECTED]
    cdef uint64_t rest = w.state.on_board, furthest = 0
    cdef int unit, most = -1
    measure_nearness(w, nearness)
    while rest:
        unit = pop(&rest)
        if w.state.unit[unit].breed == breed and _may_drop_off(w, unit) and nearness[unit] >= most:
            furthest = bit(unit) | (furthest if nearness[unit] == most else 0)
            most = nearness[unit]
    return first_in_reading_order(w, furthest) if furthest else NOBODY


cdef bint _may_drop_off(const World* w, int unit) noexcept nogil:
    """A meat shield stays, and so does an infected that an Agent controls."""
    cdef const Infected* infected = &w.state.unit[unit]
    return infected.holder == NOBODY and (infected.controller == NOBODY or infected.controller == DIRECTOR)


cdef void place_infected(World* w, int seat, int subject, int breed, int focus) noexcept nogil:
    """Have a seat place an infected on one of `choices`, dropping one off if the box is empty."""
    cdef Frame* f
    cdef int dropped
    if nth(w.state.choices, w.board.rows, 0) < 0:
        return
    if not miniatures_left(w, breed):
        dropped = _furthest(w, breed)
        if dropped == NOBODY:
            memset(w.state.choices, 0, w.board.rows * sizeof(uint64_t))
            return
        remove_infected(w, dropped)
    f = push(w, F_PLACE, seat)
    f.value, f.square, w.state.subject = breed, focus, subject


cdef bint _offer_squares(World* w, int seat, int centre, int area) noexcept nogil:
    """Allow the choices of an area, or all if it is -1; false if one of them is out of view."""
    cdef int line, square, index
    cdef uint64_t rest
    ask(w, seat, ASK_PLACE, centre)
    for line in range(w.board.rows):
        rest = w.state.choices[line]
        while rest:
            square = line * STRIDE + pop(&rest)
            if area < 0 or area_of(w.board, square) == area:
                index = index_in_view(w.board, centre, square)
                if index < 0:
                    return False
                allow(w, A_SQUARE + index)
    return True


cdef void _offer_areas(World* w, int seat, int focus) noexcept nogil:
    cdef int line
    cdef uint64_t rest
    ask(w, seat, ASK_AREA, focus)
    for line in range(w.board.rows):
        rest = w.state.choices[line]
        while rest:
            allow(w, A_SQUARE + area_of(w.board, line * STRIDE + pop(&rest)))


cdef void run_place(World* w, Frame* f) noexcept nogil:
    """The seat `hero` places one of the breed `value`, looking from `square`."""
    cdef State* s = w.state
    cdef int square, unit
    if f.step == BEGIN:
        f.step = SQUARE_CHOSEN
        if not _offer_squares(w, f.hero, f.square, -1):
            f.step = AREA_CHOSEN
            _offer_areas(w, f.hero, f.square)
    elif f.step == AREA_CHOSEN:
        f.step, f.square = SQUARE_CHOSEN, area_centre(w.board, s.answer - A_SQUARE)
        _offer_squares(w, f.hero, f.square, s.answer - A_SQUARE)
    else:
        square = square_in_view(w.board, f.square, s.answer - A_SQUARE)
        memset(s.choices, 0, w.board.rows * sizeof(uint64_t))
        unit = new_infected(w, f.value, square)
        put_infected(w, unit, square, False)
        face_next_square(w, unit)
        finish(w)


cdef int nearest_free_square(const World* w, int square) noexcept nogil:
    """Not through a closed door; among equals the first in reading order; NOWHERE if there is none."""
    cdef Paths* paths = w.paths
    cdef Passage passage = Passage(BY_NEARNESS, FAR - 1, w.state.closed, w.state.active)
    cdef int index, other, head = 0, tail = 1, best = NOWHERE
    if is_free(w, square):
        return square
    paths.queue[0] = square
    start_flood(w.board, paths.spare, paths.queue, 1)
    while head < tail and best == NOWHERE:
        head, tail = tail, flood_ring(w.board, passage, paths.spare, paths.queue, head, tail)
        for index in range(head, tail):
            other = paths.queue[index]
            if is_free(w, other) and (best == NOWHERE or other < best):
                best = other
    return best


cdef int miniatures_left(const World* w, int breed) noexcept nogil:
    """How many more of a breed may come into play. Outside co-op, each hero's Newborn has a place kept."""
    cdef uint64_t rest = w.state.present
    cdef int hero, left = w.mission.breed[breed].miniatures, places = MAX_INFECTED - count(rest)
    while rest:
        left -= w.state.unit[pop(&rest)].breed == breed
    if w.mission.mode != COOP:
        for hero in range(w.mission.heroes):
            places -= w.state.hero[hero].status != RISEN
    return max(0, min(left, places))


cdef int new_infected(World* w, int breed, int square) noexcept nogil:
    """Bring an infected into play, not yet occupying its square."""
    cdef int unit = lowest(~(<uint64_t>w.state.present))
    w.state.unit[unit] = Infected(square, breed, SOUTH, False, 0, NOBODY, NOBODY, NOBODY, 0)
    w.state.present |= bit(unit)
    w.state.on_board |= bit(unit)
    w.state.sightlines.known &= ~bit(unit)
    return unit


cdef void put_infected(World* w, int unit, int square, bint prone) noexcept nogil:
    """Put an infected that occupies no square on a free one."""
    cdef Infected* infected = &w.state.unit[unit]
    if infected.victim != NOBODY:
        w.state.hero[infected.victim].grapplers &= ~bit(unit)
        infected.victim = NOBODY
    infected.at, infected.prone = square, prone
    w.state.on_board |= bit(unit)
    w.state.sightlines.known &= ~bit(unit)
    occupy(w, square, prone)


cdef void forget_infected(World* w, int unit) noexcept nogil:
    """Take an infected that occupies no square out of play, leaving nothing for its successor to inherit."""
    cdef State* s = w.state
    cdef uint32_t others = ~bit(unit)
    s.present &= others
    s.on_board &= others
    s.yet_to_move &= others
    s.acting.seen_by &= others
    s.acting.owed_tests &= others
    if s.acting.aim_target == unit:
        s.acting.aim_target = NOBODY
    memset(&s.unit[unit], 0, sizeof(Infected))


cdef void remove_infected(World* w, int unit) noexcept nogil:
    cdef Infected* infected = &w.state.unit[unit]
    if infected.victim != NOBODY:
        w.state.hero[infected.victim].grapplers &= ~bit(unit)
    else:
        vacate(w, infected.at)
    if infected.holder != NOBODY:
        release_shield(w, infected.holder)
    forget_infected(w, unit)
