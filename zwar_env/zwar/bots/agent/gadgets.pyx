"""When a scripted Agent uses C4, pheromone, a stink bomb or a meat shield."""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.geometry.board cimport BY_DOOR
from zwar_env.core.grid cimport NOWHERE, SIDES
from ...board.figures cimport at_large, rival_of
from ...board.goal_routes cimport way_to
from ...board.threats cimport Surroundings, gap, survey
from ...engine.actions cimport A_CARD, A_DETONATE, A_KICK, A_SHIELD, A_WAIT
from ...engine.flow cimport allowed_in
from ...engine.state cimport Hero, State, World
from ...enums cimport AGENT_TARGET, CHARGE, MAX_GEAR, NOBODY, PHEROMONE, STINK
from ...rules.attacking.explosives cimport caught_in_blast
from ...rules.infected_move.senses cimport facing_towards
from ...rules.missions.victory cimport prey_of
from ..hero.fighting cimport blast_worth
from ..scoring cimport Choice, Style, chance_of, consider
from .duelling cimport in_sights
from .tactics cimport Tactics, is_gun


cdef int _infected_near(const World* w, int square, int reach) noexcept nogil:
    cdef uint64_t rest = w.state.on_board
    cdef int unit, found = 0
    while rest:
        unit = pop(&rest)
        found += at_large(w, unit) and gap(w, square, w.state.unit[unit].at) <= reach
    return found


cdef float _detonation(const World* w, const Style* style, const Tactics* tactics, int hero) noexcept nogil:
    cdef const Hero* agent = &w.state.hero[hero]
    cdef uint32_t caught = caught_in_blast(w, agent.charge_at)
    cdef float wound = tactics.wound * chance_of(w.mission.gear[agent.charge_kind].odds.kill)
    return (blast_worth(w, style, agent.charge_kind, agent.charge_at) - style.near
            + wound * (has(caught, AGENT_TARGET + 1 - hero) - 2 * has(caught, AGENT_TARGET + hero)))


cdef float _use_worth(World* w, const Style* style, const Tactics* tactics, int hero, int use) noexcept nogil:
    cdef const Hero* agent = &w.state.hero[hero]
    cdef int threats, rival = rival_of(w, hero)
    cdef Surroundings around
    if use == PHEROMONE:
        threats = _infected_near(w, w.state.hero[rival].at, 9)
        return style.near * threats / 2 if threats >= tactics.lure else 0
    if use == STINK and not agent.hidden:  # once the fighting is done, for what is still standing
        survey(w, hero, &around)
        threats = around.threats_here + 2 * (agent.marked != 0) + (not is_gun(w, agent.weapon))
        return style.near * threats / 2 if around.threats_here and threats >= 2 and (
            agent.ap <= 2 or prey_of(w) == hero) else 0
    if use == CHARGE and tactics.traps and rival != NOBODY and w.board.flags[agent.at] & BY_DOOR:
        return style.near / 2 if agent.ap >= 3 and 3 < way_to(w, w.state.hero[rival].at)[agent.at] <= 12 else 0
    return 0


cdef bint _shields(const World* w, int hero, int side) noexcept nogil:
    """Whether a meat shield on that side would stand between the Agent and a rival with a gun."""
    cdef int rival = rival_of(w, hero), square = w.state.hero[hero].at
    return (rival != NOBODY and in_sights(w, rival, square)
            and facing_towards(w, square, w.state.hero[rival].at) == side)


cdef Choice gadget_choice(World* w, const Style* style, const Tactics* tactics, int hero) noexcept nogil:
    """The best use of these, each of which costs 1 AP; A_WAIT if none is worth it."""
    cdef const State* s = w.state
    cdef const Hero* agent = &s.hero[hero]
    cdef uint64_t rest = allowed_in(s, A_CARD, MAX_GEAR)
    cdef Choice best = Choice(A_WAIT, 0)
    cdef int kind, side
    while rest:
        kind = pop(&rest)
        consider(w, &best, A_CARD + kind, _use_worth(w, style, tactics, hero, w.mission.gear[kind].use))
    if agent.charge_at != NOWHERE:
        consider(w, &best, A_DETONATE, _detonation(w, style, tactics, hero))
    rest = allowed_in(s, A_SHIELD, SIDES) if tactics.traps else 0
    while rest:
        side = pop(&rest)
        consider(w, &best, A_SHIELD + side, tactics.wound * _shields(w, hero, side))
    if agent.shield != NOBODY and not _shields(w, hero, s.unit[agent.shield].facing):
        consider(w, &best, A_KICK, style.near)
    return best
