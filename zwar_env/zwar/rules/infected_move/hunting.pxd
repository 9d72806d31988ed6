# How an infected weighs the heroes. It does so at every step, so all four are weighed at once: each has a lane of
# 16 bits in one word, which holds a number or, in its top bit, whether the hero belongs to a set.

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport bit, has, lowest, pop
from zwar_env.core.geometry.board cimport Sights
from zwar_env.core.geometry.paths cimport BY_NEARNESS, BY_STEPS, FAR, entry_for, family_of, field_in
from zwar_env.core.geometry.sight cimport sights_from, walk_line
from zwar_env.core.grid cimport column, row
from ...board.distances cimport passage_for
from ...board.figures cimport breed_of, detectable_heroes
from ...engine.mission cimport Breed
from ...engine.state cimport Hero, World
from ...enums cimport MAX_HEROES
from .senses cimport Hunt, smells

cdef extern from * nogil:
    const uint64_t ONES "0x0001000100010001ULL"
    const uint64_t TOPS "0x8000800080008000ULL"

cdef enum:
    LANE = 16
    NO_WAY = 0x3FFF  # FAR, in a lane


cdef inline uint64_t _as_lanes(uint64_t heroes) noexcept nogil:
    return (heroes & 15) * 0x0000200040008001ULL << (LANE - 1) & TOPS


cdef inline uint64_t _as_heroes(uint64_t lanes) noexcept nogil:
    return lanes * 0x0000200040008001ULL >> 60


cdef inline uint64_t at_most(uint64_t numbers, uint64_t bounds) noexcept nogil:
    return ((bounds | TOPS) - numbers) & TOPS


cdef inline uint64_t least_of(uint64_t numbers, uint64_t lanes) noexcept nogil:
    """Above NO_WAY if there are no lanes."""
    numbers |= (lanes ^ TOPS) >> 1
    return min(min(numbers & 0xFFFF, numbers >> 16 & 0xFFFF), min(numbers >> 32 & 0xFFFF, numbers >> 48))


cdef inline void start_hunt(const World* w, Hunt* hunt) noexcept nogil:
    cdef const Hero* quarry
    cdef uint64_t heroes = detectable_heroes(w)
    cdef int hero, square
    hunt.by_nearness = family_of(w.board, passage_for(w, BY_NEARNESS))
    hunt.by_steps = family_of(w.board, passage_for(w, BY_STEPS))
    hunt.fills = w.paths.fills - 1
    hunt.detectable = _as_lanes(heroes)
    hunt.marked = hunt.noisy = hunt.x = hunt.y = hunt.watched = 0
    for hero in range(MAX_HEROES):
        quarry = &w.state.hero[hero]
        hunt.marked |= <uint64_t>(quarry.marked != 0) << (LANE * hero + LANE - 1)
        hunt.noisy |= <uint64_t>(quarry.noisy != 0) << (LANE * hero + LANE - 1)
        hunt.watched |= (quarry.alert >= 0) & (hero < w.mission.heroes)
        square = w.state.hero[hero if has(heroes, hero) else lowest(heroes)].at if heroes else 0
        hunt.square[hero] = square
        hunt.x |= <uint64_t>column(square) << LANE * hero
        hunt.y |= <uint64_t>row(square) << LANE * hero
        hunt.sights[hero] = NULL if w.board.sights == NULL else sights_from(w.board, square)


cdef inline uint64_t nearnesses(const World* w, Hunt* hunt, int square) noexcept nogil:
    """Of a square to each hero, of whom some must be detectable."""
    cdef uint64_t found = 0
    cdef int hero
    if hunt.fills == w.paths.fills:
        for hero in range(MAX_HEROES):
            found |= <uint64_t>hunt.nearness[hero][square] << LANE * hero
    else:
        hunt.fills = w.paths.fills
        for hero in range(MAX_HEROES):
            hunt.nearness[hero] = field_in(w.paths, w.board, &hunt.by_nearness, hunt.square[hero])
            found |= <uint64_t>hunt.nearness[hero][square] << LANE * hero
    return found & NO_WAY * ONES


cdef inline const uint16_t* route_of(const World* w, const Hunt* hunt, int goal) noexcept nogil:
    return field_in(w.paths, w.board, &hunt.by_steps, goal)


cdef inline size_t likely_route(const World* w, const Hunt* hunt, uint64_t near, int least) noexcept nogil:
    """The cache's entry for the route to the nearest hero, for whom an infected mostly makes."""
    cdef int hero = lowest(hunt.detectable & at_most(near, least * ONES)) // LANE
    return entry_for(w.paths, w.board, &hunt.by_steps, hunt.square[hero])


cdef inline uint64_t _sensed(
    const World* w, const Hunt* hunt, int smell, int square, uint64_t near, uint64_t among, uint64_t sure
) noexcept nogil:
    """`sure`, with the nearest of `among` that are seen or smelt, unless they are further than one of those.

    A clear line is also a way as short as the span, which only stairs can better, and smell never takes a shorter
    way than nearness.
    """
    cdef uint64_t x = column(square) * ONES, y = row(square) * ONES, doubtful, lane, always = 0, ever = 0
    cdef uint64_t smelt = among & at_most(near, smell * ONES)
    cdef uint64_t lined = among & (at_most(near + x, hunt.x) | at_most(near + hunt.x, x)
                                   | at_most(near + y, hunt.y) | at_most(near + hunt.y, y))
    cdef Sights known
    cdef int hero
    if hunt.sights[0] != NULL:
        for hero in range(MAX_HEROES):
            known = hunt.sights[hero][row(square)]
            always |= <uint64_t>(known.with_doors_shut >> column(square) & 1) << (LANE * hero + LANE - 1)
            ever |= <uint64_t>(known.with_doors_open >> column(square) & 1) << (LANE * hero + LANE - 1)
        sure |= lined & always
        lined &= ever
    doubtful = (lined | smelt) & ~sure & at_most(near, least_of(near, sure) * ONES)
    while doubtful:
        hero = lowest(doubtful & at_most(near, least_of(near, doubtful) * ONES)) // LANE
        lane = bit(LANE * hero + LANE - 1)
        doubtful ^= lane
        if (lined & lane and walk_line(w.board, square, hunt.square[hero], w.state.closed, NULL)
                or smelt & lane and smells(w, square, hero, smell)):
            sure |= lane
            doubtful &= at_most(near, (near >> LANE * hero & NO_WAY) * ONES)
    return sure


cdef inline uint64_t weigh_heroes(
    const World* w, const Hunt* hunt, int unit, int square, uint64_t near, int kept, bint* sensed
) noexcept nogil:
    """`best_targets`, from an active square whose `nearnesses` are known. A lure outranks the senses."""
    cdef const Breed* breed = breed_of(w, unit)
    cdef uint64_t hears = TOPS if breed.hears else 0, best, found, rest
    cdef uint64_t lured = hunt.marked | hears & _as_lanes(w.state.unit[unit].provoked)
    cdef uint64_t sure = hears & hunt.noisy | _as_lanes(bit(kept + 1) >> 1)
    cdef uint64_t among = hunt.detectable & at_most(near, (NO_WAY - 1) * ONES)
    cdef int hero
    while True:  # nearness can cut the corner of a closed room, where no route leads
        best = among & lured
        if not best:
            best = _sensed(w, hunt, breed.smell, square, near, among, among & sure)
        sensed[0] = best != 0
        best |= among & (<uint64_t>(best != 0) - 1)
        best &= at_most(near, least_of(near, best) * ONES)
        rest = found = _as_heroes(best)
        while rest:
            hero = pop(&rest)
            if route_of(w, hunt, hunt.square[hero])[square] == FAR:
                among &= ~bit(LANE * hero + LANE - 1)
        if not best & ~among:
            return found
