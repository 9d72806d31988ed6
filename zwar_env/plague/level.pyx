"""A scenario of Zombie Plague, compiled for the engine, with its tables of routes and odds."""

from libc.stdint cimport int16_t, uint8_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from ..core.bits cimport bit, contains, insert
from ..core.grid cimport AROUND, COMPASS, OFFSET, SIDES
from ..core.rules cimport Rules, Table
from ..kit.engine cimport WALL, Engine, Stage, stage_of
from ..kit.level cimport KitLevel
from ..kit.table cimport fill_rules
from .bots.bots cimport scripted
from .bots.routes cimport fill_routes
from .engine.ground cimport edges_allow, gate_at, leads_on, next_to_car
from .engine.mission cimport (
    CAR, CAR_DOORS, DIRECTOR, GATES, MAX_CAR, MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_SEARCHES, MAX_ZOMBIES, MOST_BONUS,
    PARTS, ROWS, Ground, Spot,
)
from .engine.state cimport ACTIONS, CAUSES, DECISIONS, TALLIES, State
from .engine.validator cimport find_fault
from .observation.entities cimport Entities, describe
from .observation.focus cimport focus_of
from .observation.planes cimport PLANES, paint, paint_map
from .observation.potential cimport potential
from .observation.refine cimport refine
from .rules.items cimport odds_with
from .rules.steps cimport HUMAN_CLIMB, ZOMBIE_CLIMB, is_climb
from .rules.turns cimport act, begin, offer, redraw, set_up
from .text.move_details cimport quote

LIMITS = {
    "humans": MAX_HUMANS, "zombies": MAX_ZOMBIES, "items": MAX_ITEMS, "cards": MAX_CARDS, "searches": MAX_SEARCHES,
    "car": MAX_CAR, "car_doors": CAR_DOORS, "rows": ROWS, "parts": PARTS, "gates": GATES,
}
cdef Entities blank
STRUCT = blank


cdef Engine ENGINE = Engine(
    state_size=sizeof(State), actions=ACTIONS, seats=DIRECTOR + 1, planes=PLANES,
    entity_bytes=sizeof(Entities), tallies=TALLIES, decisions=DECISIONS, causes=CAUSES, lay_out=set_up, begin=begin,
    act=act, offer=offer, bot=scripted, describe=describe, refine=refine, paint_map=paint_map, paint=paint,
    potential=potential, redraw=redraw, fault=find_fault,
)
cdef Rules RULES
fill_rules(&RULES, &ENGINE)


cdef void fill_spot(const Table* t, int square, Spot* spot) noexcept nogil:
    cdef const Stage* stage = stage_of(t)
    cdef int index, side, onward, other
    for index in range(COMPASS + 1):
        if AROUND[index] >= 0 and edges_allow(t, square, AROUND[index]):
            spot.around |= 1 << index
            spot.directions |= 1 << AROUND[index]
    for side in range(SIDES):
        if not leads_on(t, square, side):
            continue
        other = square + OFFSET[side]
        spot.steps |= (stage.edge[square][side] != WALL and stage.terrain[other] != CAR) << side
        spot.climbs |= is_climb(stage, square, side) << side
        for onward in range(SIDES):
            if onward != side and stage.edge[other][onward] > WALL:
                spot.gates |= bit(gate_at(t, other, onward))


cdef class PlagueLevel(KitLevel):
    cdef Ground ground

    def __cinit__(self, scenario, ruleset):
        cdef Ground* ground = &self.ground
        cdef int16_t square
        cdef int place, item, bonus
        cdef State bare  # with no barricade or destroyed wall
        cdef Table table = Table(&bare, &self.stage, NULL, 0)
        memset(&bare, 0, sizeof(bare))
        ground.mission = scenario.mission
        self.set_stage(scenario, ruleset, &RULES, &ENGINE, ground)
        for item in range(MAX_ITEMS):
            for bonus in range(MOST_BONUS + 1):
                ground.odds[item][bonus] = odds_with(&table, item, bonus)
        squares = scenario.site.squares
        for place, square in enumerate(squares):
            ground.place[square] = place
            fill_spot(&table, square, &ground.spot[square])
            if next_to_car(&table, square):
                insert(ground.by_car, square)
            if contains(ground.mission.round_car, square):
                ground.car_gates |= ground.spot[square].gates
        ground.places = len(squares)
        ground.routes = <uint8_t*>malloc(2 * ground.places * ground.places)
        if ground.routes == NULL:
            raise MemoryError
        for place, square in enumerate(squares):
            fill_routes(&table, &square, 1, HUMAN_CLIMB, ground.routes + place * ground.places)
            fill_routes(&table, &square, 1, ZOMBIE_CLIMB, ground.routes + (ground.places + place) * ground.places)

    def __dealloc__(self):
        free(self.ground.routes)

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
        """The AP and the odds of a legal action in a game's state."""
        cdef State state = fields
        cdef Table table = Table(&state, self.data, NULL, 0)
        return quote(&table, action)
