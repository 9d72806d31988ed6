"""The invariants of a state. The checks are safe on any bytes, since they guard restored games."""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from zwar_env.core.bits cimport bit, contains, count, has, insert
from zwar_env.core.grid cimport COMPASS, MAX_HEIGHT, NOWHERE, SIDES
from zwar_env.kit.engine cimport is_over, on_map, stage_of
from ..rules.action_points cimport HALF_CIRCLE
from ..rules.combat.modifiers cimport FATAL, MOST_AIM
from .mission cimport (
    ANIMAL, BROKEN, ESCAPED, FIGURES, LOUD, MOST_AP, PLACES, PRESENT, RAGER, RUNNING, SEATS, SURVIVORS, VERY_LOUD,
    WIDEST_TEMPLATE, Figure, Mission,
)
from .state cimport (
    CONTROLLER, D_ACTIVATE, D_DEFEND, D_ENTER, D_FLEE, D_GO_FIRM, D_MOVE, D_TEMPLATE, LANES, T_SUPPLIES, State,
    active, everyone, is_zombie, mission_of, spare_zombies, state_of, supply_at, survivors, within,
)

cdef enum:  # that a scenario can give a survivor
    MOST_GRENADES = 9
    BEST_SAVE = 20
    MOST_POINTS = 2600


cdef inline const char* _figure_fault(const Table* t, int figure) noexcept nogil:
    cdef const Figure* f = &state_of(t).figure[figure]
    cdef const Mission* m = mission_of(t)
    if f.status > ESCAPED or f.seat >= SEATS or f.profile >= m.profiles or max(f.missile, f.hand) >= m.weapons:
        return "a figure's status, seat, profile or weapon is unknown"
    if not on_map(stage_of(t), f.at) or not (f.dropped_at == NOWHERE or on_map(stage_of(t), f.dropped_at)):
        return "a figure or its weapon is off the map"
    if (f.facing >= COMPASS or f.pace > RUNNING or f.mount > ANIMAL or f.nerve > BROKEN or f.window > SIDES
            or f.infection > 3 or (f.prone | f.loaded | f.aided | f.failed | f.dodged | f.may_leave) > 1):
        return "a figure's state is out of range"
    if f.grenades > MOST_GRENADES or f.armour > BEST_SAVE or not 0 <= f.points <= MOST_POINTS:
        return "a figure's grenades, armour or points are out of range"
    if f.status != PRESENT:
        return NULL
    if is_zombie(f) != (f.seat == CONTROLLER and not m.versus) or (figure >= m.survivors and not is_zombie(f)):
        return "a figure is on the wrong side"
    if is_zombie(f) and (f.damage or f.infection or f.nerve or f.owes or f.may_leave):
        return "a zombie is wounded or afraid, or has dodged"
    if f.damage >= FATAL or (f.mount and f.prone):
        return "a survivor is dead and on the board, or mounted and prone"
    return NULL


cdef inline const char* _supplies_fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int index, placed = s.supplies
    for index in range(SURVIVORS):
        if s.carried[index] and (s.carried[index] & placed or not has(survivors(t), index)):
            return "supplies are in two places, or are carried by no survivor on the board"
        placed |= s.carried[index]
    for index in range(mission_of(t).supplies):
        if not on_map(stage_of(t), supply_at(t, index)):
            return "supplies are off the map"
    if placed >> mission_of(t).supplies or s.head.tally[<int>T_SUPPLIES] != mission_of(t).supplies - count(s.supplies):
        return "the supplies are miscounted"
    return NULL


cdef inline const char* _decision_fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int choice, decision = s.head.decision
    if s.head.seat != s.phase ^ (decision == D_DEFEND) or s.untested & ~(s.side[s.phase] & survivors(t)):
        return "the wrong seat is asked, or owes a test"
    if decision == D_FLEE or decision == D_ENTER:
        for choice in range(s.choices):
            if not on_map(stage_of(t), s.place[choice]) or (contains(s.occupied, s.place[choice]) and (
                    decision == D_ENTER or s.place[choice] != active(t).at)):
                return "a square on offer is not free"
    if decision == D_ENTER and not (
            s.phase == CONTROLLER and mission_of(t).entries and s.arrivals and spare_zombies(t)):
        return "no zombie can enter"
    if decision == D_ACTIVATE or decision == D_ENTER:
        return NULL
    if not has(s.side[s.phase], s.now.figure) or s.now.spent + s.pool > MOST_AP:
        return "the active figure is not on the board, or has overspent"
    if (decision == D_MOVE or decision == D_GO_FIRM) and not s.now.inches:
        return "a move has no inches left"
    if decision == D_DEFEND and not has(s.side[1 - s.phase] & survivors(t), s.now.target):
        return "the defender is no survivor"
    if decision == D_TEMPLATE:
        if s.choices > WIDEST_TEMPLATE or is_zombie(active(t)):
            return "there is no such template"
        for choice in range(s.choices):
            if s.caught[choice] & ~everyone(t) or not has(s.caught[choice], s.now.target):
                return "a template covers a figure that is not there, or misses its target"
    return NULL


cdef const char* fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const char* found
    cdef uint64_t occupied[MAX_HEIGHT]
    cdef uint64_t sides[SEATS]
    cdef int index
    memset(occupied, 0, sizeof(occupied))
    sides[0] = sides[1] = 0
    for index in range(LANES):  # a larger byte would carry into its neighbour's in `within`
        if (s.columns[index] | s.rows[index]) & 0xC0C0C0C0C0C0C0C0ULL:
            return "a figure's column or row is off the map"
    for index in range(FIGURES):
        found = _figure_fault(t, index)
        if found != NULL:
            return found
        if s.figure[index].status == PRESENT:
            if contains(occupied, s.figure[index].at):
                return "two figures share a square"
            if not within(t, s.figure[index].at, 0, bit(index)):
                return "a figure's column or row disagrees with its square"
            insert(occupied, s.figure[index].at)
            sides[s.figure[index].seat] |= bit(index)
    if memcmp(occupied, s.occupied, sizeof(occupied)) or sides[0] != s.side[0] or sides[1] != s.side[1]:
        return "the sets of figures disagree with the figures"
    if (s.phase >= SEATS or s.second > 1 or s.pool > MOST_AP or s.choices > PLACES or s.arriving > RAGER
            or s.supplies >> m.supplies or s.escaped > m.survivors or s.open_doors & ~stage_of(t).board.all_doors):
        return "the phase, the pool, the supplies or the doors are out of range"
    found = _supplies_fault(t)
    if found != NULL:
        return found
    if not (0 <= s.score[0] < 1 << 20 and 0 <= s.score[1] < 1 << 20):
        return "a score is out of range"
    if (max(s.now.figure, s.now.target) >= FIGURES or s.now.weapon >= m.weapons or s.now.aim > MOST_AIM
            or s.now.turned > HALF_CIRCLE or s.now.hunting > 1
            or not (s.now.lure == NOWHERE or on_map(stage_of(t), s.now.lure))):
        return "the activation is out of range"
    # Each AP that the survivors have left may still make a marker, as may a shot that is paid for.
    if s.noises + (s.pool + (s.head.decision == D_TEMPLATE) if s.phase != CONTROLLER and not m.versus else 0) > MOST_AP:
        return "there are too many noise markers"
    if s.noises and (m.versus or s.second != s.phase):
        return "there is a noise marker out of turn"
    for index in range(s.noises):
        if not on_map(stage_of(t), s.noise[index]) or not LOUD <= s.volume[index] <= VERY_LOUD:
            return "a noise marker is off the map, or has no volume"
    if is_over(t):
        return NULL
    return _decision_fault(t)
