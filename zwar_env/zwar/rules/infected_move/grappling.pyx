"""Grabbing, biting and grapples."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.grid cimport NOWHERE
from ...board.figures cimport breed_of, detectable_heroes, floor_hero, has_perk, one_step, vacate
from ...engine.actions cimport ASK_GRAPPLER, PICK
from ...engine.flow cimport ask_hero, conclude, finish, push, top
from ...engine.state cimport Frame, Infected, State, World, count_for
from ...enums cimport BITES, CAUSE_BITE, DODGY, FANGS, F_GRAB, F_GRAPPLER, GRIP
from ..equipment cimport bite_bonus
from ..infected_spawn.placing cimport put_infected
from ..infection_test cimport next_stage, settle_deaths, take_test


cdef uint64_t heroes_to_grab(const World* w, int square) noexcept nogil:
    cdef uint64_t rest = detectable_heroes(w), found = 0
    cdef int hero
    while rest:
        hero = pop(&rest)
        if one_step(w, square, w.state.hero[hero].at):
            found |= bit(hero)
    return found


cdef int grab_failure(const World* w, int hero, int unit) noexcept nogil:
    """The highest roll that fails a grab test."""
    return breed_of(w, unit).grab + w.state.effect[<int>GRIP] - has_perk(w, hero, DODGY)


cdef void take_down(World* w, int hero, int unit) noexcept nogil:
    """Lock an infected that stands on the board in a grapple with a hero."""
    cdef Infected* infected = &w.state.unit[unit]
    floor_hero(w, hero)
    vacate(w, infected.at)
    infected.at, infected.victim = w.state.hero[hero].at, hero
    w.state.on_board &= ~bit(unit)
    w.state.hero[hero].grapplers |= bit(unit)


cdef void grab(World* w, int hero, int unit) noexcept nogil:
    push(w, F_GRAB, hero).target = unit


cdef void bite(World* w, int hero, int unit) noexcept nogil:
    grab(w, hero, unit)
    top(w).step = BITE_TEST


cdef void run_grab(World* w, Frame* f) noexcept nogil:
    """The infected `target` attacks `hero`."""
    cdef State* s = w.state
    if f.step == GRAB_TEST:
        f.step = GRAB_TESTED
        s.found = False
        if not s.hero[f.hero].prone:
            take_test(w, f.hero, grab_failure(w, f.hero, f.target))
    elif f.step == GRAB_TESTED:
        if s.found:
            finish(w)
        else:
            take_down(w, f.hero, f.target)
            f.step = BITE_TEST
    elif f.step == BITE_TEST:
        f.step = BITE_TESTED
        take_test(w, f.hero, breed_of(w, f.target).bite + s.effect[<int>FANGS] - bite_bonus(w, f.hero))
    else:
        if not s.found:
            s.hero[f.hero].bitten = True
            count_for(w, f.hero, BITES, 1)
            next_stage(w, f.hero, CAUSE_BITE)
            settle_deaths(w)
        finish(w)


cdef uint32_t unlike_grapplers(const World* w, int hero) noexcept nogil:
    """The first of each sort among a hero's grapplers: a choice between two alike is no choice."""
    cdef uint64_t rest = w.state.hero[hero].grapplers, others, found = 0
    cdef const Infected* one
    cdef const Infected* other
    cdef int unit
    while rest:
        unit = pop(&rest)
        found |= bit(unit)
        one, others = &w.state.unit[unit], rest
        while others:
            unit = pop(&others)
            other = &w.state.unit[unit]
            if one.breed == other.breed and one.wounds == other.wounds and one.controller == other.controller:
                rest &= ~bit(unit)
    return found


cdef void choose_grappler(World* w, int hero, int sweep_to) noexcept nogil:
    """The hero picks one of their grapplers, which is `found`, and sweeps it unless to NOWHERE."""
    push(w, F_GRAPPLER, hero).square = sweep_to


cdef void run_grappler(World* w, Frame* f) noexcept nogil:
    if f.step == CHOOSE:
        f.step = CHOSEN
        ask_hero(w, f.hero, ASK_GRAPPLER)
        w.state.targets[<int>PICK] = unlike_grapplers(w, f.hero)
        return
    if f.square != NOWHERE:
        put_infected(w, w.state.answer_target, f.square, True)
    conclude(w, w.state.answer_target)
