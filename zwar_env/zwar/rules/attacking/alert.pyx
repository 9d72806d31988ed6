"""Alert: attacks on infected that move, and in Agent Z on a rival who acts."""

from zwar_env.core.bits cimport bit
from zwar_env.core.grid cimport in_arc, span
from ...board.figures cimport in_play, in_reach, rival_of, target_exists
from ...board.line_of_sight cimport sees, sees_past
from ...engine.actions cimport ASK_ALERT, A_OFFHAND, A_PASS, FIRE, MELEE, VOLLEY
from ...engine.flow cimport allow, ask_hero, finish, push
from ...engine.state cimport Activation, Frame, Hero, State, World
from ...enums cimport AGENT_TARGET, F_ALERT, MELEE_WEAPON, NOBODY, QUICK
from ..equipment cimport range_of, traits_of
from .shots cimport shoot
from .targets cimport fires_volleys, has_other_gun


cdef bint may_go_on_alert(const World* w, int hero) noexcept nogil:
    cdef const Hero* watcher = &w.state.hero[hero]
    cdef int traits = traits_of(w, watcher.weapon)
    return (traits & QUICK != 0) | (not watcher.prone) & ((watcher.weapon < 0) | (traits & MELEE_WEAPON != 0))


cdef void go_on_alert(World* w, int hero, int side) noexcept nogil:
    cdef Hero* watcher = &w.state.hero[hero]
    watcher.alert, watcher.melee_alert = side, not traits_of(w, watcher.weapon) & QUICK


cdef bint covers(World* w, int hero, int square, int ignored) noexcept nogil:
    """Whether a hero on alert could attack a square, were the infected `ignored` not in the way."""
    cdef const Hero* watcher = &w.state.hero[hero]
    if watcher.alert < 0 or not in_arc(watcher.at, watcher.alert, square):
        return False
    if watcher.melee_alert:
        return in_reach(w, watcher.at, square)
    return (traits_of(w, watcher.weapon) & QUICK and span(watcher.at, square) <= range_of(w, watcher.weapon)
            and sees_past(w, hero, square, ignored))


cdef void earn_shots(World* w, int square) noexcept nogil:
    """An infected has stepped onto a square. A melee alert gives one attempt, however it came."""
    cdef int hero
    for hero in range(w.mission.heroes):
        if w.state.hero[hero].alert >= 0 and covers(w, hero, square, NOBODY):
            w.state.owed_shots[hero] = 1 if w.state.hero[hero].melee_alert else w.state.owed_shots[hero] + 1


cdef void take_owed_shots(World* w, int target) noexcept nogil:
    cdef int hero
    for hero in range(w.mission.heroes):
        if w.state.owed_shots[hero]:
            push(w, F_ALERT, hero).target = target
            return


cdef void note_cover(World* w) noexcept nogil:
    """Agent Z: remember if the acting Agent stands where the rival's alert covers."""
    cdef Activation* acting = &w.state.acting
    cdef const Hero* agent = &w.state.hero[acting.hero]
    cdef int rival = rival_of(w, acting.hero)
    if rival != NOBODY and acting.draws_fire:
        acting.covered |= covers(w, rival, agent.at, agent.shield)


cdef void draw_rival_fire(World* w, bint steps_follow) noexcept nogil:
    """Agent Z: offer the one alert attack that the action in progress draws, if it has not drawn it yet.

    While steps of the action are still to come, only an attack from a covered square draws it.
    """
    cdef Activation* acting = &w.state.acting
    cdef const Hero* agent = &w.state.hero[acting.hero]
    cdef int rival = rival_of(w, acting.hero), target = AGENT_TARGET + acting.hero
    if rival != NOBODY and acting.draws_fire and in_play(w, acting.hero) and w.state.hero[rival].alert >= 0:
        if steps_follow and not covers(w, rival, agent.at, agent.shield):
            return
        note_cover(w)
        if acting.covered:
            if (agent.shield != NOBODY and not sees(w, rival, agent.at)
                    and sees_past(w, rival, agent.at, agent.shield)):
                target = agent.shield
            w.state.owed_shots[rival] = 1
            take_owed_shots(w, target)
    acting.draws_fire = acting.covered = False


cdef bint _offer_shots(World* w, int hero, int target) noexcept nogil:
    """An owed attack was earned where the target was covered, so it needs no sight now. A blow needs reach."""
    cdef State* s = w.state
    cdef const Hero* watcher = &s.hero[hero]
    if not watcher.melee_alert and not traits_of(w, watcher.weapon) & QUICK:
        return False
    if watcher.melee_alert and target == s.mover.unit and not in_reach(w, watcher.at, s.unit[target].at):
        return False
    ask_hero(w, hero, ASK_ALERT)
    s.targets[<int>MELEE if watcher.melee_alert else <int>FIRE] = bit(target)
    if s.offhand:
        return True
    allow(w, A_PASS)
    if not watcher.melee_alert and fires_volleys(w, hero):
        s.targets[<int>VOLLEY] = bit(target)
    if has_other_gun(w, hero):
        allow(w, A_OFFHAND)
    return True


cdef void run_alert(World* w, Frame* f) noexcept nogil:
    """Watchers from `hero` on take their owed attacks on `target`."""
    cdef State* s = w.state
    if f.step == ANSWERED:
        f.step = OFFER
        if s.answer == A_OFFHAND:
            s.offhand = True
        else:
            s.owed_shots[f.hero] -= 1
            if s.answer != A_PASS:
                shoot(w, f.hero, s.answer_verb, f.target)
        return
    while f.hero < w.mission.heroes:
        if s.owed_shots[f.hero] and target_exists(w, f.target) and _offer_shots(w, f.hero, f.target):
            f.step = ANSWERED
            return
        s.owed_shots[f.hero] = 0
        f.hero += 1
    finish(w)
