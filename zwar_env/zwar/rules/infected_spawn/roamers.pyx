"""Roamers, and the sinkholes of Agent Z."""

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memcpy, memset

from zwar_env.core.bits cimport bit, erase, insert, lowest, nth, pop
from zwar_env.core.geometry.paths cimport BY_NEARNESS, FAR, Passage, Paths, field_from, flood_ring, start_flood
from zwar_env.core.geometry.sight cimport cast_sight
from zwar_env.core.geometry.wavefront cimport ground_of_rooms
from zwar_env.core.grid cimport MAX_ROWS, MAX_SQUARES, NOWHERE, STRIDE
from ...board.distances cimport nearness_to
from ...board.figures cimport heroes_in_play, is_active, is_free
from ...board.line_of_sight cimport sees
from ...engine.flow cimport finish, push
from ...engine.state cimport FOR_ROAMER, FOR_SINKHOLE, Frame, Hero, State, World
from ...enums cimport AGENT_Z, DIGGER, DIRECTOR, DIRECTOR_GAME, F_ROAMER, NOBODY, ZOMBIE
from ..infected_move.senses cimport break_tie
from .placing cimport nearest_free_square, place_infected


cdef bint _unseen(World* w, int square) noexcept nogil:
    cdef uint64_t rest = heroes_in_play(w)
    if not is_free(w, square) or not is_active(w, square):
        return False
    while rest:
        if sees(w, pop(&rest), square):
            return False
    return True


cdef void _choose_any_unseen(World* w) noexcept nogil:
    cdef State* s = w.state
    cdef uint64_t seen[MAX_ROWS]
    cdef uint64_t blockers[MAX_ROWS]
    cdef uint64_t heroes = heroes_in_play(w)
    cdef const Hero* watcher
    cdef int y
    memcpy(seen, s.occupied, w.board.rows * sizeof(uint64_t))
    while heroes:
        watcher = &s.hero[pop(&heroes)]
        memcpy(blockers, s.standing, w.board.rows * sizeof(uint64_t))
        if watcher.shield != NOBODY:
            erase(blockers, s.unit[watcher.shield].at)
        cast_sight(w.board, watcher.at, s.closed, blockers, seen)
    ground_of_rooms(w.board, s.active, s.choices)
    for y in range(w.board.rows):
        s.choices[y] &= ~seen[y]


cdef inline Passage _through_closed_rooms(const World* w) noexcept nogil:
    return Passage(BY_NEARNESS, FAR - 1, w.state.sealed, ~(<uint64_t>0))


cdef int _closeness(const World* w, int hero, int square) noexcept nogil:
    """Nearness or, to an active square that closed rooms cut off, the same count through them."""
    cdef int start = w.state.hero[hero].at, nearness = nearness_to(w, start)[square]
    return nearness if nearness != FAR else field_from(w.paths, w.board, _through_closed_rooms(w), start)[square]


cdef int _choose_nearest_unseen(World* w, uint64_t heroes) noexcept nogil:
    """Set `choices` to the unseen squares closest to these heroes, and return how close they are."""
    cdef Paths* paths = w.paths
    cdef int16_t squares[MAX_SQUARES + 1]  # a field that is not cached would overwrite `paths.queue`
    cdef int index, square, closeness, ring = 0, head = 0, tail = 0, least = FAR
    cdef uint64_t rest = heroes
    while rest:
        squares[tail] = w.state.hero[pop(&rest)].at
        tail += 1
    start_flood(w.board, paths.spare, squares, tail)
    while head < tail and ring < least:  # no square is closer than the way through closed rooms
        head, tail = tail, flood_ring(w.board, _through_closed_rooms(w), paths.spare, squares, head, tail)
        ring += 1
        for index in range(head, tail):
            square = squares[index]
            if not _unseen(w, square):
                continue
            rest, closeness = heroes, FAR
            while rest:
                closeness = min(closeness, _closeness(w, pop(&rest), square))
            if closeness < least:
                least = closeness
                memset(w.state.choices, 0, w.board.rows * sizeof(uint64_t))
            if closeness == least:
                insert(w.state.choices, square)
    return least


cdef uint64_t _choices_near(const World* w, int hero, int line, int nearness) noexcept nogil:
    cdef uint64_t rest = w.state.choices[line], found = 0
    cdef int x
    while rest:
        x = pop(&rest)
        if _closeness(w, hero, line * STRIDE + x) == nearness:
            found |= bit(x)
    return found


cdef uint64_t _heroes_near_choices(const World* w, int nearness) noexcept nogil:
    cdef uint64_t rest = heroes_in_play(w), found = 0
    cdef int hero, line
    while rest:
        hero = pop(&rest)
        for line in range(w.board.rows):
            if _choices_near(w, hero, line, nearness):
                found |= bit(hero)
    return found


cdef int home_square(const World* w, int seat) noexcept nogil:
    """Where a seat looks from when no figure is in question."""
    cdef uint64_t heroes = heroes_in_play(w)
    if seat != DIRECTOR and w.state.hero[seat].at != NOWHERE:
        return w.state.hero[seat].at
    if heroes:
        return w.state.hero[lowest(heroes)].at
    return w.mission.role[0].at if w.mission.roles else w.state.hero[0].at


cdef void place_roamer(World* w, int seat) noexcept nogil:
    """A director or an Agent places a roamer on any unseen square."""
    _choose_any_unseen(w)
    place_infected(w, seat, FOR_ROAMER, ZOMBIE, home_square(w, seat))


cdef void spawn_roamer(World* w) noexcept nogil:
    if w.mission.mode == DIRECTOR_GAME:
        place_roamer(w, DIRECTOR)
    else:
        push(w, F_ROAMER, NOBODY)


cdef void open_sinkhole(World* w) noexcept nogil:
    """Designed: a Digger climbs out by the last gunfire or, before any, where a co-op roamer would stand."""
    cdef int square = w.state.last_noise
    if square == NOWHERE:
        _choose_nearest_unseen(w, heroes_in_play(w))
        square = nth(w.state.choices, w.board.rows, 0)
        memset(w.state.choices, 0, w.board.rows * sizeof(uint64_t))
    else:
        square = nearest_free_square(w, square)
    if square != NOWHERE:
        insert(w.state.choices, square)
        place_infected(w, 0, FOR_SINKHOLE, DIGGER, square)


cdef void run_roamer(World* w, Frame* f) noexcept nogil:
    """In co-op, `value` is the nearness of the choices; in Agent Z, `count` Agents have placed theirs."""
    cdef State* s = w.state
    cdef int line, hero, nearness = f.value
    if w.mission.mode == AGENT_Z:
        f.count += 1
        if f.count > 2:
            finish(w)
        else:
            place_roamer(w, s.first ^ (f.count - 1))
    elif f.step == BEGIN:
        f.step, nearness = HERO_CHOSEN, _choose_nearest_unseen(w, heroes_in_play(w))
        if nearness == FAR:
            finish(w)
        else:
            f.value = nearness
            break_tie(w, _heroes_near_choices(w, nearness))
    else:
        hero = s.found
        for line in range(w.board.rows):
            s.choices[line] = _choices_near(w, hero, line, nearness)
        finish(w)
        place_infected(w, hero, FOR_ROAMER, ZOMBIE, s.hero[hero].at)
