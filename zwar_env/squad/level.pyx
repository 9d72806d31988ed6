"""A scenario compiled for the engine, with the tables that its map gives."""

from ..core.bits cimport has
from ..core.board cimport across, along, door_at
from ..core.features cimport share
from ..core.grid cimport COMPASS, OFFSET, SIDES, STRIDE
from ..core.rules cimport Canvas, Rules, Table
from ..core.view cimport square_in_view
from ..kit.engine cimport Engine, stage_of
from ..kit.level cimport KitLevel
from ..kit.table cimport fill_rules, planes_on
from .attacks cimport Shot, lock_number, shot_at
from .bots cimport scripted
from .geometry cimport flip, obstructive
from .grenades cimport throw_centre, throw_number
from .mission cimport (
    CHARACTERS, DOOR, EXIT, KINDS, MAX_SIDE, MOST_CARRIED, NEVER, NO_ROUTE, PACES, ROUNDS, SEARCH_SQUARES,
    SPAWN_POINTS, WALKING, WEAPONS, ZOMBIES, Ground, Setting, mission_of,
)
from .movement cimport cost_of, kind_of_step, step_cost, turn_cost
from .observation cimport FEATURES, PLANES, describe, paint, potential
from .rounds cimport act, begin, lay_out, offer, zombie_initiative
from .state cimport (
    A_BREAK, A_FIRE, A_GEAR, A_MELEE, A_MOVE, A_SQUARE, A_THROW, ACTIONS, CAUSES, DECISIONS, TALLIES, State,
)
from .validation cimport fault

LIMITS = {
    "side": MAX_SIDE,
    "characters": CHARACTERS,
    "zombies": ZOMBIES,
    "weapons": WEAPONS,
    "kinds": KINDS,
    "points": SPAWN_POINTS,
    "searches": SEARCH_SQUARES,
    "carried": MOST_CARRIED,
    "rounds": ROUNDS,
    "never": NEVER,
}


cdef int board_planes(Canvas canvas) noexcept nogil:
    return planes_on(canvas, PLANES, FEATURES)


cdef Engine ENGINE = Engine(
    state_size=sizeof(State), actions=ACTIONS, seats=CHARACTERS, planes=PLANES, features=FEATURES, tallies=TALLIES,
    decisions=DECISIONS, causes=CAUSES, lay_out=lay_out, begin=begin, act=act, offer=offer, bot=scripted,
    describe=describe, paint=paint, potential=potential, redraw=NULL, fault=fault,
)
cdef Rules RULES
fill_rules(&RULES, &ENGINE, board_planes)


cdef void find_steps(const Table* t, Ground* ground) noexcept:
    """No step enters an obstacle, and no diagonal cuts the corner of one."""
    cdef int square, way, pace, facing
    for pace in range(<int>PACES):
        for facing in range(SIDES):
            for way in range(COMPASS):
                ground.step_cost[pace][facing][way] = mission_of(t).cost[pace][kind_of_step(facing, way)]
    for square in range(stage_of(t).height * STRIDE):
        for way in range(0 if obstructive(t, square) else COMPASS):
            if not has(stage_of(t).board.steps[square], way) or obstructive(t, square + OFFSET[way]):
                continue
            if way < SIDES or not (obstructive(t, square + OFFSET[across(way)])
                                   or obstructive(t, square + OFFSET[along(way)])):
                ground.steps[square] |= 1 << way
                flip(ground.ways[way], square)


cdef int shortest_route(const Table* t, const Ground* ground, int square, int facing) noexcept:
    cdef int way, cost, least = ground.route[square][facing]
    for way in range(COMPASS):
        if has(ground.steps[square], way):
            cost = step_cost(t, WALKING, square, facing, way)
            if way < SIDES and door_at(stage_of(t).board, square, way) >= 0:
                cost += mission_of(t).cost[<int>WALKING][<int>DOOR]
            least = min(least, cost + ground.route[square + OFFSET[way]][facing])
        if way < SIDES:
            least = min(least, turn_cost(t, WALKING, facing, way) + ground.route[square][way])
    return least


cdef void find_routes(const Table* t, Ground* ground) noexcept:
    cdef int square, facing, least, who, squares = stage_of(t).height * STRIDE
    cdef bint changed = False
    ground.longest = 1
    for square in range(squares):
        changed |= stage_of(t).terrain[square] == EXIT
    for square in range(squares if changed else 0):
        for facing in range(SIDES):
            ground.route[square][facing] = 0 if stage_of(t).terrain[square] == EXIT else NO_ROUTE
    while changed:
        changed = False
        for square in range(squares):
            for facing in range(SIDES if ground.steps[square] else 0):
                least = shortest_route(t, ground, square, facing)
                changed |= least < ground.route[square][facing]
                ground.route[square][facing] = least
    for who in range(<int>CHARACTERS):
        least = ground.route[mission_of(t).character[who].at][mission_of(t).character[who].facing]
        if least < NO_ROUTE:
            ground.longest = max(ground.longest, least)


cdef void describe_kinds(const Table* t, Ground* ground) noexcept:
    cdef int kind
    ground.kind_features[0][:] = [-1, share(1, 4), 0]
    for kind in range(<int>KINDS):
        ground.kind_features[kind + 1][:] = [
            share(kind, KINDS), share(mission_of(t).kind[kind].move, 4), share(mission_of(t).kind[kind].hits, 6)
        ]


cdef class SquadLevel(KitLevel):
    cdef Setting setting

    def __cinit__(self, scenario, ruleset):
        self.setting.mission = scenario.mission
        self.set_stage(scenario, ruleset, &RULES, &ENGINE, &self.setting)
        cdef Table t = Table(NULL, &self.stage, NULL, 0)
        find_steps(&t, &self.setting.ground)
        find_routes(&t, &self.setting.ground)
        describe_kinds(&t, &self.setting.ground)

    cdef object state_fields(self, const void* state):
        return (<State*>state)[0]

    cdef int fill_state(self, void* state, fields) except -1:
        (<State*>state)[0] = fields
        return 0

    def reaches_exit(self, int square):
        """Whether a character could get from this square of the map to an exit."""
        if not 0 <= square < self.stage.height * STRIDE:
            raise ValueError(f"{square} is not a square of the map")
        return self.setting.ground.route[square][0] < NO_ROUTE

    def _initiative(self, fields):
        """The modifier to the zombies' roll, in a state of this level's own."""
        cdef State state = fields
        cdef Table t = Table(&state, &self.stage, NULL, 0)
        return zombie_initiative(&t)

    def _target_square(self, fields, int index):
        """The square that an id of the view names while a grenade is aimed, or -1."""
        cdef State state = fields
        cdef Table t = Table(&state, &self.stage, NULL, 0)
        return square_in_view(self.stage.board, throw_centre(&t, state.active, state.subject), index)

    def _weigh(self, fields, int action):
        """A legal id's MPs, its hit number or None, and the character whom a 2 wounds or -1."""
        cdef State state = fields
        cdef Table t = Table(&state, &self.stage, NULL, 0)
        cdef int who = state.head.seat
        cdef Shot shot
        if A_MOVE <= action < A_GEAR:
            return cost_of(&t, who, action), None, -1
        if A_FIRE <= action < A_THROW:
            shot = shot_at(&t, who, state.listed[(action - A_FIRE) % ZOMBIES], action >= A_MELEE)
            return 0, shot.number, shot.endangered
        if action >= A_SQUARE:
            return 0, throw_number(&t, who, self._target_square(fields, action - A_SQUARE)), -1
        return 0, lock_number(&t, who) if action == A_BREAK else None, -1
