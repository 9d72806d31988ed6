"""The heroes' routes to their goals: by steps, through any door that is not sealed."""

from libc.stdint cimport int16_t, uint16_t, uint64_t
from libc.string cimport memcpy

from zwar_env.core.batch.prefetch cimport prefetch
from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.paths cimport BY_STEPS, FAR, MARGIN, Passage, cached_field, field_from, fill_field, sloping
from zwar_env.core.grid cimport MAX_SQUARES, NOWHERE, STRIDE
from ..engine.mission cimport Goal, Mission
from ..engine.state cimport Hero, State, World
from ..enums cimport AGENT_Z, IN_PLAY, LYING, MAX_DEPOTS, MAX_GEAR, MAX_GOALS, MAX_SEALINGS, SEARCH_GOAL
from ..rules.equipment cimport ANY_OBJECT
from ..rules.missions.goals cimport open_goals, still_needs

cdef enum:
    STAFFED = 1000  # what a teammate at the place adds to a goal's distance


cdef Passage _passage(uint64_t sealed) noexcept nogil:
    return Passage(BY_STEPS, FAR - 1, sealed, ~(<uint64_t>0))


cdef void _flood_from_goal(
    const Mission* mission, int goal, uint64_t sealed, uint16_t* field, int16_t* queue
) noexcept nogil:
    cdef int group, square, sources = 0
    cdef uint64_t eight
    for group in range(mission.board.squares // 8):
        memcpy(&eight, mission.goals_at + 8 * group, 8)
        for square in range(8 * group, 8 * group + 8 if eight & 0x0101010101010101ULL << goal else 0):
            if has(mission.goals_at[square], goal):
                queue[sources] = square
                sources += 1
    fill_field(&mission.board, _passage(sealed), field, queue, sources)


cdef inline int _stock(const Mission* mission, uint64_t sealed) noexcept nogil:
    """The first of the mission's own fields for a set of sealed doors, or -1."""
    cdef int index
    for index in range(mission.sealings):
        if mission.seals[index] == sealed:
            return index * (mission.goals + mission.depots)
    return -1


cdef inline void _prefetch_round(const uint16_t* here) noexcept nogil:
    prefetch(here - STRIDE)
    prefetch(here)
    prefetch(here + STRIDE)


cdef void prefetch_routes(const World* w, int square) noexcept nogil:
    """The stocked routes that bearings from a square are likely to read."""
    cdef int index, first = _stock(w.mission, w.state.sealed)
    cdef uint64_t rest = w.mission.sealed_off if w.state.sealed else 0
    for index in range(w.mission.goals + w.mission.depots if first >= 0 else 0):
        _prefetch_round(stocked(w.mission, first + index) + square)
    while rest:
        _prefetch_round(stocked(w.mission, pop(&rest)) + square)


cdef int plan_stock(Mission* mission) noexcept nogil:
    """Choose the routes that every observation needs, and return how many numbers they take."""
    cdef uint64_t sealed = mission.sealed
    cdef int index, known
    mission.sealings = 1
    for index in range(mission.events + 1):
        known = 0
        while known < mission.sealings and mission.seals[known] != sealed:
            known += 1
        if known == mission.sealings < MAX_SEALINGS:
            mission.seals[known] = sealed
            mission.sealings += 1
        if index < mission.events:
            sealed |= mission.event[index].seals
            sealed &= ~(mission.event[index].unseals | mission.event[index].opens)
    for index in range(mission.cards):
        if mission.card[index].kind >= MAX_GEAR and mission.card[index].holder == LYING and mission.depots < MAX_DEPOTS:
            mission.depot[mission.depots] = mission.card[index].at
            mission.depots += 1
    cdef int fields = mission.sealings * (mission.goals + mission.depots), abreast = fields_abreast(&mission.board)
    return (fields + abreast - 1) // abreast * mission.board.squares


cdef void fill_stock(Mission* mission, int16_t* queue) noexcept nogil:
    cdef uint16_t field[MAX_SQUARES + 2 * MARGIN]
    cdef uint16_t* found = &field[<int>MARGIN]
    cdef uint16_t* kept
    cdef int sealing, index, y, fields = mission.goals + mission.depots, start = mission.hero[0].at
    mission.sealed_off = 0
    for sealing in range(mission.sealings):
        for index in range(fields):
            if index < mission.goals:
                _flood_from_goal(mission, index, mission.seals[sealing], found, queue)
                mission.sealed_off |= (start != NOWHERE and found[start] == FAR) << index
            else:
                queue[0] = mission.depot[index - mission.goals]
                fill_field(&mission.board, _passage(mission.seals[sealing]), found, queue, 1)
            kept = stocked(mission, sealing * fields + index)
            for y in range(mission.board.rows):
                memcpy(kept + y * STRIDE, found + y * STRIDE, mission.board.width * sizeof(uint16_t))


cdef const uint16_t* way_to(const World* w, int square) noexcept nogil:
    cdef int index, first = _stock(w.mission, w.state.sealed)
    for index in range(w.mission.depots if first >= 0 else 0):
        if w.mission.depot[index] == square:
            return stocked(w.mission, first + w.mission.goals + index)
    return field_from(w.paths, w.board, _passage(w.state.sealed), square)


cdef inline const uint16_t* _route_to_place(const World* w, int goal, int start) noexcept nogil:
    """All FAR for a goal with no place. Where the way from `start` is sealed, it leads to the seal."""
    cdef int first = _stock(w.mission, w.state.sealed)
    cdef uint16_t* field
    cdef bint stale
    if first >= 0:
        field = stocked(w.mission, first + goal)
    else:
        field = cached_field(w.paths, w.board, _passage(w.state.sealed), MAX_SQUARES + goal, &stale)
        if stale:
            _flood_from_goal(w.mission, goal, w.state.sealed, field, w.paths.queue)
    return field if field[start] != FAR else stocked(w.mission, goal)


cdef int object_to_fetch(const World* w, int goal, int hero) noexcept nogil:
    """The square of the nearest object that the hero needs for a goal and could pick up, or NOWHERE."""
    cdef const Hero* walker = &w.state.hero[hero]
    cdef int card, distance, kind = w.mission.goal[goal].needs, best = NOWHERE, least = FAR
    for card in range(w.state.cards if still_needs(w, goal) and not walker.holds & ANY_OBJECT else 0):
        if w.state.card[card].kind == kind and w.state.card[card].holder == LYING:
            distance = way_to(w, w.state.card[card].at)[walker.at]
            if distance < least:
                best, least = w.state.card[card].at, distance
    return best


cdef const uint16_t* route_to_goal(const World* w, int goal, int hero) noexcept nogil:
    """To the object that the hero still needs for a goal, else to its place."""
    cdef int square = object_to_fetch(w, goal, hero)
    return _route_to_place(w, goal, w.state.hero[hero].at) if square == NOWHERE else way_to(w, square)


cdef uint64_t _staffed_goals(const World* w, int hero) noexcept nogil:
    """The searches and tasks for which a teammate, and not the hero, is in place."""
    cdef const Hero* worker
    cdef const Goal* goal
    cdef int other, index
    cdef uint64_t rest, own = 0, theirs = 0
    for other in range(w.mission.heroes if w.mission.mode != AGENT_Z else 0):
        worker = &w.state.hero[other]
        rest = w.mission.goals_at[worker.at] if worker.status == IN_PLAY else 0
        while rest:
            index = pop(&rest)
            goal = &w.mission.goal[index]
            if goal.kind <= SEARCH_GOAL and (goal.needs < 0 or has(worker.holds, goal.needs)):
                own |= <uint64_t>(other == hero) << index
                theirs |= bit(index)
    return theirs & ~own


cdef bint is_staffed(const World* w, int goal, int hero) noexcept nogil:
    return has(_staffed_goals(w, hero), goal)


cdef inline void _take_bearings(const World* w, int hero, Bearings* bearings, bint with_directions) noexcept nogil:
    """The lead goal is the nearest open one that no teammate has reached, else any open, else one to come."""
    cdef const State* s = w.state
    cdef uint64_t rest = (bit(w.mission.goals) - 1) & ~s.goals_done
    cdef int goal, cost, least = FAR * MAX_GOALS, square = s.hero[hero].at
    cdef const uint16_t* route
    cdef const uint16_t* routes[MAX_GOALS]
    cdef uint64_t fills = w.paths.fills
    bearings.open, bearings.staffed = open_goals(w), _staffed_goals(w, hero)
    while rest:
        goal = pop(&rest)
        if w.mission.goal[goal].needs >= 0:
            route = route_to_goal(w, goal, hero)
        else:
            route = _route_to_place(w, goal, square) if s.sealed else stocked(w.mission, goal)
        if with_directions:
            routes[goal] = route
            bearings.distance[goal], bearings.nearer[goal] = route[square], sloping(w.board, route, square, s.sealed, 1)
        cost = route[square] + STAFFED * (<int>has(bearings.staffed, goal) if has(bearings.open, goal) else 10)
        if not has(s.goals_started, goal):
            least = min(least, cost * MAX_GOALS + goal)  # which takes no branch, and the first of equals
    bearings.lead = least % MAX_GOALS if least < FAR * MAX_GOALS else -1
    if with_directions and bearings.lead >= 0:
        bearings.route = routes[bearings.lead] if w.paths.fills == fills else route_to_goal(w, bearings.lead, hero)


cdef void take_bearings(const World* w, int hero, Bearings* bearings) noexcept nogil:
    _take_bearings(w, hero, bearings, True)


cdef int lead_goal(const World* w, int hero) noexcept nogil:
    cdef Bearings bearings
    _take_bearings(w, hero, &bearings, False)
    return bearings.lead


cdef int nearer_steps(const World* w, const uint16_t* route, int square, int* further) noexcept nogil:
    """The directions that shorten a route, closed doors or not, and those that lengthen it."""
    further[0] = sloping(w.board, route, square, w.state.sealed, -1)
    return sloping(w.board, route, square, w.state.sealed, 1)
