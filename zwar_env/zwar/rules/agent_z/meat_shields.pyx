"""Agent Z: meat shields. A shield faces away from its holder, so its facing is also its offset."""

from zwar_env.core.geometry.board cimport shut
from zwar_env.core.grid cimport OFFSET, SIDES
from ...board.figures cimport infected_on, is_free, release_shield, vacate
from ...engine.state cimport Hero, World
from ...enums cimport NOBODY, ZOMBIE
from ..attacking.assassination cimport is_behind
from ..infected_spawn.placing cimport put_infected

cdef enum:
    KICK_SQUARES = 4


cdef int shields_to_take(const World* w, int hero) noexcept nogil:
    """The sides on which the hero could take a zombie from behind."""
    cdef int side, unit, found = 0, square = w.state.hero[hero].at
    for side in range(SIDES):
        if not shut(w.board, square, side, w.state.closed):
            unit = infected_on(w, square + OFFSET[side])
            if unit != NOBODY and w.state.unit[unit].breed == ZOMBIE and is_behind(w, hero, unit):
                found |= 1 << side
    return found


cdef void take_shield(World* w, int hero, int side) noexcept nogil:
    cdef int unit = infected_on(w, w.state.hero[hero].at + OFFSET[side])
    w.state.hero[hero].shield, w.state.unit[unit].holder = unit, hero


cdef int shield_turns(const World* w, int hero) noexcept nogil:
    cdef int side, found = 0, square = w.state.hero[hero].at
    if not w.state.hero[hero].turned:
        for side in range(SIDES):
            if not shut(w.board, square, side, w.state.closed) and is_free(w, square + OFFSET[side]):
                found |= 1 << side
    return found


cdef void turn_shield(World* w, int hero, int side) noexcept nogil:
    cdef Hero* holder = &w.state.hero[hero]
    holder.turned = True
    vacate(w, w.state.unit[holder.shield].at)
    w.state.unit[holder.shield].facing = side
    put_infected(w, holder.shield, holder.at + OFFSET[side], False)


cdef void kick_shield(World* w, int hero) noexcept nogil:
    cdef int _pushed, unit = w.state.hero[hero].shield
    cdef int square = w.state.unit[unit].at, side = w.state.unit[unit].facing
    release_shield(w, hero)
    vacate(w, square)
    for _pushed in range(KICK_SQUARES):
        if shut(w.board, square, side, w.state.closed) or not is_free(w, square + OFFSET[side]):
            break
        square += OFFSET[side]
    put_infected(w, unit, square, False)
