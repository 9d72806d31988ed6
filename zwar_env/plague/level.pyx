"""A scenario of Zombie Plague, compiled for the engine, with its table of routes."""

from libc.stdint cimport int16_t, uint64_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ..core.bits cimport bit, contains, erase, insert, lowest, pop
from ..core.grid cimport AROUND, COMPASS, OFFSET, SIDES, opposite
from ..core.rules cimport Canvas, Rules, Table
from ..kit.engine cimport PASS, WALL, Engine, Stage
from ..kit.level cimport KitLevel
from ..kit.table cimport fill_rules, planes_on
from .attacks cimport lowest_hit
from .bots cimport scripted
from .ground cimport HUMAN_CLIMB, ZOMBIE_CLIMB, edges_allow, focus_of, gate_at, is_climb, leads_on, step_cost
from .mission cimport (
    CAR, CAR_DOORS, DIRECTOR, MAP_SQUARES, MAX_CAR, MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_SEARCHES, MAX_ZOMBIES, ROWS,
    UNREACHABLE, WEAPON, Plan, Spot, mission_of,
)
from .observation cimport PLANES, Features, describe, paint, potential
from .state cimport (
    ACTIONS, A_AIM, A_ATTACK, A_BARRICADE, A_BITE, A_BOARD, A_BREACH, A_DISCARD, A_GIVE, A_HELP, A_ITEM, A_LEAVE,
    A_LIFT, A_MOVE, A_SEARCH, A_START, A_THROW, A_UNBARRICADE, CAUSES, DECISIONS, D_HUMAN, D_ZOMBIE, TALLIES, Human,
    State, actor, among, search_cost, state_of,
)
from .stuff cimport Odds, items_for, odds_of
from .turns cimport act, begin, offer, redraw, set_up
from .validator cimport find_fault
from .victory cimport CAR_AP, start_bonus

LIMITS = {
    "humans": MAX_HUMANS, "zombies": MAX_ZOMBIES, "items": MAX_ITEMS, "cards": MAX_CARDS, "searches": MAX_SEARCHES,
    "car": MAX_CAR, "car_doors": CAR_DOORS, "rows": ROWS, "columns": 32,
}


cdef int board_planes(Canvas canvas) noexcept nogil:
    return planes_on(canvas, PLANES, sizeof(Features) // sizeof(float))


cdef Engine ENGINE = Engine(
    state_size=sizeof(State), actions=ACTIONS, seats=DIRECTOR + 1, planes=PLANES,
    features=sizeof(Features) // sizeof(float), tallies=TALLIES, decisions=DECISIONS, causes=CAUSES, lay_out=set_up,
    begin=begin, act=act, offer=offer, bot=scripted, describe=describe, paint=paint, potential=potential,
    redraw=redraw, fault=find_fault,
)
cdef Rules RULES
fill_rules(&RULES, &ENGINE, board_planes)


cdef void fill_routes(const Stage* stage, const Plan* plan, int goal, int climb, uint8_t* ap) noexcept nogil:
    """The AP from every square to the goal. A route may begin or end in the car, but not cross it."""
    cdef int16_t queue[MAP_SQUARES]  # a ring, in which a square waits at most once
    cdef uint64_t waiting[ROWS]
    cdef int square, side, other, total, taken = 0, added = 1
    memset(ap, UNREACHABLE, plan.places)
    memset(waiting, 0, sizeof(waiting))
    ap[plan.place[goal]], queue[0] = 0, goal
    while taken < added:
        square = queue[taken % MAP_SQUARES]
        taken += 1
        erase(waiting, square)
        for side in range(SIDES if stage.terrain[square] != CAR or stage.terrain[goal] == CAR else 0):
            if stage.edge[square][side] == WALL:
                continue
            other = square + OFFSET[side]
            total = ap[plan.place[square]] + (climb if is_climb(stage, other, opposite(side)) else 1)
            if total < ap[plan.place[other]]:
                ap[plan.place[other]] = total
                if not contains(waiting, other):
                    insert(waiting, other)
                    queue[added % MAP_SQUARES] = other
                    added += 1


cdef void fill_spot(const Stage* stage, int square, Spot* spot) noexcept nogil:
    cdef State bare
    cdef Table table = Table(&bare, stage, NULL, 0)
    cdef int index, side, onward, other
    memset(&bare, 0, sizeof(bare))
    for index in range(COMPASS + 1):
        if AROUND[index] >= 0 and edges_allow(&table, square, AROUND[index]):
            spot.around |= 1 << index
            spot.directions |= 1 << AROUND[index]
    for side in range(SIDES):
        if not leads_on(&table, square, side):
            continue
        other = square + OFFSET[side]
        spot.steps |= (stage.edge[square][side] != WALL and stage.terrain[other] != CAR) << side
        spot.climbs |= is_climb(stage, square, side) << side
        for onward in range(SIDES):
            if onward != side and stage.edge[other][onward] > WALL:
                spot.gates |= bit(gate_at(&table, other, onward))


cdef int cost_of(const Table* t, int action) noexcept nogil:
    """In AP. An action that takes an item costs what the item does, and is asked for by that."""
    cdef const State* s = state_of(t)
    if among(action, A_MOVE, SIDES):
        return step_cost(t, s.head.decision == D_ZOMBIE, focus_of(t), action - A_MOVE)
    if among(action, A_ITEM, MAX_ITEMS):
        if s.pending == A_DISCARD or among(s.pending, A_GIVE, MAX_HUMANS):
            return s.pending != A_DISCARD
        return mission_of(t).item[action - A_ITEM].ap
    if action == A_SEARCH:
        return search_cost(t, s.active)
    if action == A_BOARD or among(action, A_LEAVE, CAR_DOORS):
        return CAR_AP
    if among(action, A_BITE, MAX_HUMANS):
        return not s.charging
    return (action == A_AIM or among(action, A_UNBARRICADE, SIDES) or among(action, A_LIFT, MAX_HUMANS)
            or among(action, A_HELP, MAX_HUMANS))


cdef bint takes_item(int action) noexcept nogil:
    return (among(action, A_BARRICADE, SIDES) or among(action, A_BREACH, SIDES) or among(action, A_GIVE, 2 * MAX_HUMANS)
            or among(action, A_ATTACK, MAX_ZOMBIES) or action == A_THROW or action == A_DISCARD)


cdef dict odds_for(const Table* t, int action):
    cdef const State* s = state_of(t)
    cdef const Human* victim = NULL
    cdef int item = action - A_ITEM if among(action, A_ITEM, MAX_ITEMS) else s.item
    cdef Odds odds
    if action == A_START:
        return {"start": min(6, 1 + start_bonus(t)) / 6.0}
    if among(action, A_BITE, MAX_HUMANS):
        victim = &s.human[action - A_BITE]
    elif among(action, A_MOVE, SIDES) and s.head.decision == D_HUMAN:
        victim = actor(t) if contains(s.horde, actor(t).at + OFFSET[action - A_MOVE]) else NULL
    if victim != NULL:
        return {"wound": (7 - lowest_hit(t, victim)) / 6.0} if victim.lives else {"kill": 1.0}
    if (not s.pending or action == PASS or s.pending == A_DISCARD or among(s.pending, A_GIVE, MAX_HUMANS)
            or among(s.pending, A_BARRICADE, SIDES)):
        return {}
    odds = odds_of(t, item)
    return {"kill" if mission_of(t).item[item].use == WEAPON else "success": odds.success, "push": odds.push,
            "miss": 1 - odds.success - odds.push - odds.oops, "oops": odds.oops}


cdef class PlagueLevel(KitLevel):
    cdef Plan plan

    def __cinit__(self, scenario, ruleset):
        cdef Plan* plan = &self.plan
        cdef int square, place
        plan.mission = scenario.mission
        self.set_stage(scenario, ruleset, &RULES, &ENGINE, plan)
        squares = scenario.site.squares
        for place, square in enumerate(squares):
            plan.place[square] = place
            fill_spot(&self.stage, square, &plan.spot[square])
        plan.places = len(squares)
        plan.routes = <uint8_t*>malloc(2 * plan.places * plan.places)
        if plan.routes == NULL:
            raise MemoryError
        for place, square in enumerate(squares):
            fill_routes(&self.stage, plan, square, HUMAN_CLIMB, plan.routes + place * plan.places)
            fill_routes(&self.stage, plan, square, ZOMBIE_CLIMB, plan.routes + (plan.places + place) * plan.places)

    def __dealloc__(self):
        free(self.plan.routes)

    def warm_up(self):
        """Nothing to tabulate: walls fall, so sight is walked."""

    cdef object state_fields(self, const void* state):
        return (<State*>state)[0]

    cdef int fill_state(self, void* state, fields) except -1:
        (<State*>state)[0] = fields
        return 0

    def focus(self, fields):
        """The centre of the view in a game's state."""
        cdef State state = fields
        cdef Table table = Table(&state, self.data, NULL, 0)
        return focus_of(&table)

    def quote(self, fields, int action):
        """The AP and the odds of a legal action in a game's state; with the likeliest item, if it takes one."""
        cdef State state = fields
        cdef Table table = Table(&state, self.data, NULL, 0)
        cdef uint64_t rest
        cdef int item, best
        if takes_item(action):
            rest = items_for(&table, action)
            best = lowest(rest)
            while rest:
                item = pop(&rest)
                if odds_of(&table, item).success > odds_of(&table, best).success:
                    best = item
            state.pending, action = action, A_ITEM + best
        odds = {name: chance for name, chance in odds_for(&table, action).items() if chance > 1e-9}
        return cost_of(&table, action), odds
