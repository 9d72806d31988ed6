# How an infected would come at the heroes if nobody else moved. The observation and the director bot share it.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport lowest
from ..engine.mission cimport Breed
from ..engine.state cimport Infected, World
from ..enums cimport NOBODY
from ..rules.infected_move.senses cimport best_targets
from .distances cimport route_to
from .figures cimport breed_of
from .threats cimport gap_to_heroes


cdef struct Approach:
    int hero  # the first of its best targets
    int steps  # until it could grab
    int movement  # in its next move
    bint sensed


cdef inline bint approach_of(const World* w, int unit, Approach* found) noexcept nogil:
    """False if it is held, has no target, or is more than two charges from every hero."""
    cdef const Infected* infected = &w.state.unit[unit]
    cdef const Breed* breed = breed_of(w, unit)
    if gap_to_heroes(w, infected.at) > 2 * breed.charge + 1 or infected.holder != NOBODY:
        return False
    cdef uint64_t targets = best_targets(w, unit, infected.at, NOBODY, &found.sensed)
    if not targets:
        return False
    found.hero = lowest(targets)
    found.steps = route_to(w, w.state.hero[found.hero].at)[infected.at] - 1
    found.movement = breed.charge if found.sensed or infected.controller != NOBODY else breed.move
    return True
