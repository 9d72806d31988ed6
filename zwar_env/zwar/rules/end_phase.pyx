"""The end phase: time advances, counters are removed, and the fallen get up."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport lowest, pop
from zwar_env.core.grid cimport NOWHERE
from ..engine.state cimport Hero, State, World
from ..enums cimport AGENT_Z, COOP, DEAD, DIRECTOR, MAX_INFECTED, NEWBORN, RISEN
from .infected_move.senses cimport face_nearest_hero, face_next_square
from .infected_spawn.placing cimport nearest_free_square, new_infected, put_infected, remove_infected
from .missions.goals cimport advance_timers
from .missions.victory cimport run_out_of_turns


cdef void stand_infected_up(World* w) noexcept nogil:
    cdef uint64_t rest = w.state.on_board
    cdef int unit
    while rest:
        unit = pop(&rest)
        if w.state.unit[unit].prone:
            put_infected(w, unit, w.state.unit[unit].at, False)
            face_nearest_hero(w, unit)


cdef void _rise(World* w, int hero) noexcept nogil:
    """A dead hero stands up as a Newborn, and their grapplers take the nearest free squares."""
    cdef Hero* body = &w.state.hero[hero]
    cdef int unit, square
    while body.grapplers:
        unit, square = lowest(body.grapplers), nearest_free_square(w, body.at)
        if square == NOWHERE:
            remove_infected(w, unit)
        else:
            put_infected(w, unit, square, False)
            face_next_square(w, unit)
    body.status = RISEN
    unit = new_infected(w, NEWBORN, body.at)
    put_infected(w, unit, body.at, False)
    face_nearest_hero(w, unit)
    w.state.unit[unit].controller = hero if w.mission.mode == AGENT_Z else DIRECTOR


cdef void _remove_counters(World* w) noexcept nogil:
    cdef State* s = w.state
    cdef Hero* hero
    cdef int index
    memset(s.effect, 0, sizeof(s.effect))
    for index in range(w.mission.heroes):
        hero = &s.hero[index]
        hero.alert = -1
        hero.hidden -= hero.hidden > 0
        hero.marked -= hero.marked > 0
        hero.extra_ap = hero.acted = hero.changes = hero.gave = hero.supported = hero.turned = 0
        hero.melee_alert = hero.noisy = hero.penalty = hero.powers = 0
    for index in range(s.cards):
        s.card[index].used = False
    for index in range(MAX_INFECTED):
        s.unit[index].provoked = 0


cdef void end_phase(World* w) noexcept nogil:
    cdef int hero
    advance_timers(w)
    _remove_counters(w)
    for hero in range(w.mission.heroes):
        if w.state.hero[hero].status == DEAD and w.mission.mode != COOP:
            _rise(w, hero)
    stand_infected_up(w)
    if w.state.turn >= w.mission.turn_limit:
        run_out_of_turns(w)
