"""Grab, bite and infection tests, the stages of infection, and death."""

from zwar_env.core.bits cimport lowest
from ..board.figures cimport floor_hero, in_play
from ..engine.actions cimport ASK_REROLL, A_PASS
from ..engine.flow cimport ask_perk, conclude, finish, push, roll_die
from ..engine.state cimport FULL_AP, Frame, Hero, World, count_for
from ..enums cimport BLESSED, CAUSE_INFECTION, DEAD, DEATHS, FACES, FEVER, F_TEST, NO_CAUSE, STAGES
from .equipment cimport ANY_OBJECT
from .equipment_actions cimport card_held, lay_down
from .missions.victory cimport judge
from .perks cimport power_uses_left, use_power

cdef enum:
    INFECTION_FAILS = 2


cdef int _allowance_at(int stage) noexcept nogil:
    return FULL_AP - (stage >= 3) - (stage >= 5)


cdef void refresh_ap(World* w, int hero) noexcept nogil:
    cdef Hero* actor = &w.state.hero[hero]
    actor.allowance = _allowance_at(actor.stage)
    actor.ap = max(0, actor.allowance + actor.extra_ap)


cdef void take_test(World* w, int hero, int highest_failure) noexcept nogil:
    """Roll a test; `found` says whether it was passed."""
    push(w, F_TEST, hero).count = max(0, min(highest_failure, <int>FACES))


cdef void run_test(World* w, Frame* f) noexcept nogil:
    """`count` is the highest roll that fails."""
    if f.step == ROLL:
        f.step = READ
        roll_die(w)
    elif f.step == READ:
        if w.state.answer > f.count or not power_uses_left(w, f.hero, BLESSED):
            conclude(w, w.state.answer > f.count)
        else:
            f.step = REROLL
            ask_perk(w, f.hero, ASK_REROLL, BLESSED)
    elif w.state.answer == A_PASS:
        conclude(w, False)
    else:
        use_power(w, f.hero, BLESSED)
        f.step = ROLL


cdef void next_stage(World* w, int hero, int cause) noexcept nogil:
    """Bites and wounds share one track. The caller settles any death."""
    cdef Hero* hurt = &w.state.hero[hero]
    if hurt.stage <= STAGES:
        hurt.stage += 1
        hurt.cause = cause
    if not hurt.acted:
        refresh_ap(w, hero)


cdef void settle_deaths(World* w) noexcept nogil:
    """Heroes past the last stage die, unless an attack made at the same moment is still to be rolled."""
    cdef int index, cause = NO_CAUSE
    cdef Hero* hero
    if w.state.simultaneous:
        return
    for index in range(w.mission.heroes):
        hero = &w.state.hero[index]
        if hero.stage > STAGES:
            floor_hero(w, index)
            hero.stage, hero.status, hero.ap, cause = STAGES, DEAD, 0, hero.cause
            count_for(w, index, DEATHS, 1)
            if hero.holds & ANY_OBJECT:
                lay_down(w, card_held(w, index, lowest(hero.holds & ANY_OBJECT)), hero.at)
    if cause != NO_CAUSE:
        judge(w, cause)


cdef void run_infection(World* w, Frame* f) noexcept nogil:
    """The infection test phase; `hero` is the one being tested."""
    if f.step == TESTED:
        if not w.state.found:
            next_stage(w, f.hero, CAUSE_INFECTION)
            settle_deaths(w)
        f.hero += 1
        f.step = NEXT_HERO
        return
    while f.hero < w.mission.heroes and not (in_play(w, f.hero) and w.state.hero[f.hero].bitten):
        f.hero += 1
    if f.hero == w.mission.heroes:
        finish(w)
    else:
        f.step = TESTED
        take_test(w, f.hero, INFECTION_FAILS + w.state.effect[<int>FEVER])
