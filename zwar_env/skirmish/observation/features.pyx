"""The float features that no one column of the entity view gives."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport has, pop
from zwar_env.core.features cimport large, share
from zwar_env.core.grid cimport span
from zwar_env.kit.engine cimport tabled
from ..engine.ground cimport cover_from, nearest
from ..engine.mission cimport GRENADE, SUPPLIES, UNARMED, WIDEST_TEMPLATE, Figure
from ..engine.state cimport (
    D_ACTIVATE, D_DEFEND, D_ENTER, D_FLEE, D_TEMPLATE, State, active, everyone, figure_of, is_zombie, state_of,
    survivors,
)
from ..rules.combat.modifiers cimport hitting_faces, in_hand, shooting_number
from .bearings cimport active_goal, goal_of, route_from_place
from .entities cimport CONTACT_BIT, FAR, Entities


cdef inline void _refine_candidates(const Table* t, int seat, const Entities* seen, Features* out) noexcept nogil:
    """For one that may be activated, `sight` is the nearness of an enemy, and `odds` whether one is in contact."""
    cdef uint64_t rest = state_of(t).side[seat], enemies = state_of(t).side[1 - seat]
    cdef const Figure* f
    cdef int figure
    while rest:
        figure = pop(&rest)
        f = figure_of(t, figure)
        out.figures[figure].odds = has(seen.figures[figure].state, CONTACT_BIT)
        if seen.figures[figure].route == FAR:
            out.figures[figure].route = route_share(goal_of(t, f).length)
        if enemies:
            out.figures[figure].sight = 1 - tabled(span(f.at, figure_of(t, nearest(t, f.at, enemies)).at))


cdef inline void _refine_odds(const Table* t, const Figure* viewer, const Entities* seen, Features* out) noexcept nogil:
    """They are a blow's in contact, and otherwise a shot's; or a throw's, for a survivor with no missile weapon."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.side[1 - viewer.seat]
    cdef bint throws = viewer.missile == UNARMED and not is_zombie(viewer)
    cdef int figure, number, aim = s.now.aim * (s.phase == viewer.seat)
    while rest:
        figure = pop(&rest)
        if seen.figures[figure].melee:
            out.figures[figure].odds = share(hitting_faces(t, viewer, in_hand(viewer), seen.figures[figure].melee), 20)
        elif throws and seen.figures[figure].sight:
            number = shooting_number(
                t, viewer, &s.figure[figure], GRENADE, cover_from(t, viewer.at, s.figure[figure].at), aim)
            out.figures[figure].odds = share(hitting_faces(t, viewer, GRENADE, number), 20)


cdef inline void _refine_involved(const Table* t, FigureFeatures* lines) noexcept nogil:
    """The figure that acts, who last shot at it, the defences chosen against it, and its target."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = (s.now.parrying | s.now.dodging) & survivors(t)
    cdef int figure, threat = active(t).threat
    if not has(everyone(t), s.now.figure):
        return
    if threat < FIGURES and has(s.side[1 - s.phase], threat):
        lines[threat].involved = 0.5
    while rest:
        figure = pop(&rest)
        lines[figure].involved = -0.5 if has(s.now.parrying, figure) else -0.25
    lines[s.now.figure].involved = 1
    if s.head.decision == D_DEFEND or s.head.decision == D_TEMPLATE:
        lines[s.now.target].involved = -1


cdef void _refine_places(const Table* t, const Entities* seen, PlaceFeatures* lines) noexcept nogil:
    """A place is worth its nearness to the goal, and a template its enemies less its friends."""
    cdef int choice, length
    for choice in range(state_of(t).choices):
        length = seen.places[choice].route
        if seen.game.decision == D_TEMPLATE:
            lines[choice].worth = share(seen.places[choice].caught, WIDEST_TEMPLATE)
        else:
            lines[choice].worth = 1 - 2 * route_share(route_from_place(t, choice) if length == FAR else length)


cdef void refine(const Table* t, int seat, const void* entities, float* features) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Entities* seen = <const Entities*>entities
    cdef Features* out = <Features*>features
    cdef uint64_t rest = survivors(t)
    cdef int figure, decision = seen.game.decision, focus = seen.game.focus - 1
    out.game.turns_left = tabled(large(&seen.game.turns_left))
    out.game.lead = lead_share(large(&seen.game.lead) + 10000 * seen.game.lead_ten_thousands)
    while rest:
        figure = pop(&rest)
        out.survivors[figure].points = share(large(&seen.survivors[figure].points), 256)
        out.figures[figure].kind = share(-seen.survivors[figure].supplies, SUPPLIES)
    if decision == D_ACTIVATE:
        _refine_candidates(t, seat, seen, out)
    elif decision != D_ENTER:
        _refine_involved(t, out.figures)
    if focus >= 0:
        out.focus.points = share(large(&seen.focus.points), 256)
        _refine_odds(t, &s.figure[focus], seen, out)
        if seen.game.goal_route == FAR:
            out.game.goal_route = route_share(active_goal(t, &s.figure[focus]).length)
    if decision == D_FLEE or decision == D_ENTER or decision == D_TEMPLATE:
        _refine_places(t, seen, out.places)
