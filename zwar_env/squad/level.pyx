"""A scenario compiled for the engine."""

from ..core.geometry.view cimport square_in_view
from ..core.grid cimport STRIDE
from ..core.rules cimport Rules, Table
from ..kit.engine cimport Engine
from ..kit.level cimport KitLevel
from ..kit.table cimport fill_rules
from .bots.bots cimport scripted
from .engine.actions cimport act
from .engine.ground cimport fill_ground
from .engine.masks cimport offer
from .engine.mission cimport (
    CHARACTERS, KINDS, MOST_CARRIED, NEVER, NO_ROUTE, ROUNDS, RUNNING_POINTS, SEARCH_SQUARES, SPAWN_POINTS,
    WALKING_POINTS, WEAPONS, ZOMBIES, Setting,
)
from .engine.state cimport (
    A_BREAK, A_FIRE, A_GEAR, A_MELEE, A_MOVE, A_SQUARE, A_THROW, ACTIONS, CAUSES, DECISIONS, TALLIES, State,
)
from .engine.validator cimport fault
from .observation.entities cimport MOST_GAIN, MOST_LEAD, MOST_ROUTE, Entities, describe
from .observation.potential cimport potential
from .observation.views cimport PLANES, paint, paint_map, refine
from .rules.attacks cimport Shot, lock_number, shot_at
from .rules.grenades cimport throw_centre, throw_number
from .rules.movement cimport cost_of
from .rules.rounds cimport begin, lay_out, zombie_initiative

LIMITS = {
    "characters": CHARACTERS,
    "zombies": ZOMBIES,
    "weapons": WEAPONS,
    "kinds": KINDS,
    "points": SPAWN_POINTS,
    "searches": SEARCH_SQUARES,
    "carried": MOST_CARRIED,
    "rounds": ROUNDS,
    "never": NEVER,
    "walking": WALKING_POINTS,
    "running": RUNNING_POINTS,
    "route": MOST_ROUTE,
    "gain": MOST_GAIN,
    "lead": MOST_LEAD,
}

cdef Entities blank
STRUCT = blank


cdef Engine ENGINE = Engine(
    state_size=sizeof(State), actions=ACTIONS, seats=CHARACTERS, planes=PLANES, entity_bytes=sizeof(Entities),
    tallies=TALLIES, decisions=DECISIONS, causes=CAUSES, lay_out=lay_out, begin=begin, act=act, offer=offer,
    bot=scripted, describe=describe, refine=refine, paint_map=paint_map, paint=paint, potential=potential,
    redraw=NULL, fault=fault,
)
cdef Rules RULES
fill_rules(&RULES, &ENGINE)


cdef class SquadLevel(KitLevel):
    cdef Setting setting

    def __cinit__(self, scenario, ruleset):
        self.setting.mission = scenario.mission
        self.set_stage(scenario, ruleset, &RULES, &ENGINE, &self.setting)
        cdef Table t = Table(NULL, &self.stage, NULL, 0)
        fill_ground(&t, &self.setting.ground)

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
