# Figures on the board. `occupied` and `standing` change only through `occupy` and `vacate`.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport contains, erase, has, insert, pop
from zwar_env.core.geometry.board cimport neighbour, steps_from
from zwar_env.core.grid cimport NOWHERE, STAIRS, direction_to
from ..engine.mission cimport Breed
from ..engine.state cimport CHARGE_TARGET, Hero, Infected, World
from ..enums cimport AGENT_TARGET, AGENT_Z, IN_PLAY, MAX_HEROES, NOBODY


cdef inline bint is_free(const World* w, int square) noexcept nogil:
    return not contains(w.state.occupied, square)


cdef inline bint is_active(const World* w, int square) noexcept nogil:
    return has(w.state.active, w.board.room[square])


cdef inline void occupy(World* w, int square, bint prone) noexcept nogil:
    insert(w.state.occupied, square)
    if prone:
        erase(w.state.standing, square)
    else:
        insert(w.state.standing, square)


cdef inline void vacate(World* w, int square) noexcept nogil:
    erase(w.state.occupied, square)
    erase(w.state.standing, square)


cdef inline bint in_play(const World* w, int hero) noexcept nogil:
    return w.state.hero[hero].status == IN_PLAY


cdef inline uint64_t heroes_in_play(const World* w) noexcept nogil:
    cdef int hero
    cdef uint64_t found = 0
    for hero in range(MAX_HEROES):
        found |= <uint64_t>in_play(w, hero) << hero
    return found


cdef inline uint64_t detectable_heroes(const World* w) noexcept nogil:
    cdef int hero
    cdef uint64_t found = 0
    for hero in range(MAX_HEROES):
        found |= <uint64_t>(in_play(w, hero) and not w.state.hero[hero].hidden) << hero
    return found


cdef inline int hero_on(const World* w, int square) noexcept nogil:
    """The living hero on a square, or NOBODY."""
    cdef int hero
    for hero in range(w.mission.heroes):
        if w.state.hero[hero].at == square and in_play(w, hero):
            return hero
    return NOBODY


cdef inline int infected_on(const World* w, int square) noexcept nogil:
    cdef uint64_t rest = 0 if is_free(w, square) else w.state.on_board
    cdef int unit
    while rest:
        unit = pop(&rest)
        if w.state.unit[unit].at == square:
            return unit
    return NOBODY


cdef inline bint has_perk(const World* w, int hero, int perk) noexcept nogil:
    return has(w.state.hero[hero].perks, perk)


cdef inline int rival_of(const World* w, int hero) noexcept nogil:
    """The other Agent if they are on the board, or NOBODY."""
    return 1 - hero if w.mission.mode == AGENT_Z and in_play(w, 1 - hero) else NOBODY


cdef inline const Breed* breed_of(const World* w, int unit) noexcept nogil:
    return &w.mission.breed[w.state.unit[unit].breed]


cdef inline bint at_large(const World* w, int unit) noexcept nogil:
    """Standing on a square of its own, and not held: it can move, grab and be assassinated."""
    cdef const Infected* infected = &w.state.unit[unit]
    return has(w.state.on_board, unit) and not infected.prone and infected.holder == NOBODY


cdef inline int target_square(const World* w, int target) noexcept nogil:
    if target < AGENT_TARGET:
        return w.state.unit[target].at
    if target < CHARGE_TARGET:
        return w.state.hero[target - AGENT_TARGET].at
    return w.state.hero[target - CHARGE_TARGET].charge_at


cdef inline bint target_exists(const World* w, int target) noexcept nogil:
    if target < AGENT_TARGET:
        return has(w.state.present, target)
    if target < CHARGE_TARGET:
        return in_play(w, target - AGENT_TARGET)
    return target_square(w, target) != NOWHERE


cdef inline int first_in_reading_order(const World* w, uint64_t targets) noexcept nogil:
    cdef int target, first = pop(&targets)
    while targets:
        target = pop(&targets)
        if target_square(w, target) < target_square(w, first):
            first = target
    return first


cdef inline bint in_reach(const World* w, int square, int other) noexcept nogil:
    """Whether a blow could pass between two squares: a step, but not up or down stairs."""
    cdef int direction = direction_to(square, other)
    return direction >= 0 and has(steps_from(w.board, square, w.state.closed), direction)


cdef inline bint one_step(const World* w, int square, int other) noexcept nogil:
    return in_reach(w, square, other) or (
        w.board.stairs[square] != 0 and neighbour(w.board, square, STAIRS) == other)


cdef inline void set_prone(World* w, int hero, bint prone) noexcept nogil:
    w.state.hero[hero].prone = prone
    occupy(w, w.state.hero[hero].at, prone)


cdef inline void release_shield(World* w, int hero) noexcept nogil:
    cdef Hero* holder = &w.state.hero[hero]
    if holder.shield != NOBODY:
        w.state.unit[holder.shield].holder = NOBODY
        holder.shield = NOBODY


cdef inline void floor_hero(World* w, int hero) noexcept nogil:
    set_prone(w, hero, True)
    w.state.hero[hero].alert = -1
    release_shield(w, hero)
