"""The skirmish as the kit sees it, and the numbers that `move_details` needs."""

from libc.stdlib cimport free

from ..core.grid cimport MAX_WIDTH
from ..core.rules cimport Position, Rules, Table
from ..kit.engine cimport Engine
from ..kit.level cimport KitLevel
from ..kit.table cimport fill_rules
from .bots.bots cimport scripted
from .engine.ground cimport NO_ROUTE, combatants, cover_from, survey
from .engine.mission cimport (
    DODGE, EXITS, FIGURES, FIRST_AID, GRENADE, MOST_AP, PARRY, PLACES, PROFILES, SEATS, SPOT, SUPPLIES, SURVIVORS,
    WEAPONS, WIDEST_TEMPLATE, Figure, Ground,
)
from .engine.state cimport (
    A_ACTIVATE, A_AID, A_DODGE, A_FIRE, A_MELEE, A_PARRY, A_PLACE, A_SPOT, A_THROW, ACTIONS, CAUSES, D_ACTION,
    DECISIONS, TALLIES, State, active, figure_of, profile_of, state_of,
)
from .engine.validator cimport fault
from .observation.entities cimport Entities, describe
from .observation.features cimport refine
from .observation.planes cimport PLANES, paint, paint_doors
from .observation.potential cimport potential
from .rules.action_points cimport cost_of, offer
from .rules.combat.modifiers cimport defence_number, hand_to_hand_number, shooting_number
from .rules.turn cimport act, begin_turn, lay_out

LIMITS = {
    "survivors": SURVIVORS, "figures": FIGURES, "profiles": PROFILES, "weapons": WEAPONS, "supplies": SUPPLIES,
    "exits": EXITS, "places": PLACES, "template": WIDEST_TEMPLATE, "ap": MOST_AP, "inches": MAX_WIDTH,
}

cdef Entities NO_ENTITIES
cdef Figure NO_FIGURE
BLANK_ENTITIES, BLANK_FIGURE = NO_ENTITIES, NO_FIGURE


cdef Engine ENGINE = Engine(
    state_size=sizeof(State), actions=ACTIONS, seats=SEATS, planes=PLANES, entity_bytes=sizeof(Entities),
    tallies=TALLIES, decisions=DECISIONS, causes=CAUSES, lay_out=lay_out, begin=begin_turn, act=act, offer=offer,
    bot=scripted, describe=describe, refine=refine, paint_map=paint_doors, paint=paint, potential=potential,
    redraw=NULL, fault=fault,
)
cdef Rules RULES
fill_rules(&RULES, &ENGINE)


cdef class SkirmishLevel(KitLevel):
    cdef Ground ground

    def __cinit__(self, scenario, ruleset):
        self.ground.mission = scenario.mission
        self.set_stage(scenario, ruleset, &RULES, &ENGINE, &self.ground)
        survey(&self.ground, &self.stage)

    def __dealloc__(self):
        free(self.ground.sight)
        free(self.ground.route[0])
        free(self.ground.route[1])
        free(self.ground.zed_route)

    def warm_up(self):
        """The survey has tabulated sight already, where the map is small enough."""

    def connects(self, int square, int other):
        """Whether a survivor has a route between two squares of the map."""
        cdef const Ground* ground = &self.ground
        return ground.route[0][ground.square[square].cell * ground.cells + ground.square[other].cell] < NO_ROUTE

    cdef object state_fields(self, const void* state):
        return (<State*>state)[0]

    cdef int fill_state(self, void* state, fields) except -1:
        (<State*>state)[0] = fields
        return 0


def cost(Position game, int action):
    """The AP of a legal action."""
    return cost_of(&game.table, action) if state_of(&game.table).head.decision == D_ACTION else 0


def number_to_roll(Position game, int action):
    """What the d20 of a legal action must not exceed, or None if it rolls none."""
    cdef const Table* t = &game.table
    cdef const Figure* f = active(t)
    cdef int aim = state_of(t).now.aim, target = (action - A_FIRE) % FIGURES
    if A_FIRE <= action < A_MELEE:
        return shooting_number(t, f, figure_of(t, target), f.missile if action < A_THROW else GRENADE,
                               cover_from(t, f.at, figure_of(t, target).at), aim)
    if A_MELEE <= action < A_SPOT:
        return hand_to_hand_number(t, state_of(t).now.figure, target, aim)
    if A_SPOT <= action < A_ACTIVATE:
        return profile_of(t, f).skill[<int>SPOT] + 2 * aim
    if A_AID <= action < A_PLACE:
        return profile_of(t, f).skill[<int>FIRST_AID]
    if action == A_PARRY or action == A_DODGE:
        return defence_number(t, figure_of(t, state_of(t).now.target), PARRY if action == A_PARRY else DODGE)
    return None


def cover(Position game, int viewer, int target):
    """Of one square of the map from another: 0 in the open to 3 for hard cover, and 4 out of sight."""
    return cover_from(&game.table, viewer, target)


def engaged(Position game):
    """Whether the active figure is in hand-to-hand combat."""
    return combatants(&game.table, active(&game.table)) != 0
