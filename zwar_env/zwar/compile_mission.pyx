"""Fills a Mission from a loaded scenario, whose rows are dicts with the fields of the structs."""

from libc.stdint cimport int16_t, uint16_t, uint8_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ..core.batch.prefetch cimport LINE, line_from
from ..core.geometry.board cimport BoardData, describe_board, free_board
from ..core.geometry.paths cimport MARGIN
from ..core.geometry.sight cimport tabulate_sights
from ..core.grid cimport MAX_SQUARES
from .board.goal_routes cimport fill_stock, plan_stock
from .enums cimport (
    CARD_KINDS, MAX_BREEDS, MAX_CARDS, MAX_DIRECTOR_CARDS, MAX_EVENTS, MAX_FINDS, MAX_GOALS, MAX_HEROES, MAX_INFECTED,
    MAX_SPAWN_POINTS, MAX_SPAWN_TABLES,
)
from .observation.planes cimport draw_terrain, terrain_size
from .rules.equipment_actions cimport sort_gear


cdef class MissionData:
    """A scenario as the engine reads it. With `shopping`, every hero may buy perks, as in a campaign.

    With no scenario it is blank, for the generator to fill.
    """

    def __cinit__(self, scenario=None, bint shopping=False):
        cdef Mission* mission = &self.mission
        cdef int hero
        if scenario is None:
            return
        cdef BoardData built = <BoardData?>scenario.plan.board()
        mission.board = built.board
        memset(&built.board, 0, sizeof(built.board))  # the mission has taken its memory over
        if not add_layers(mission):
            raise MemoryError
        fill_terms(mission, scenario.tables)
        fill_figures(mission, scenario.tables)
        fill_cards(mission, scenario.tables)
        fill_script(mission, scenario.tables)
        for hero in range(mission.heroes):
            mission.hero[hero].shops |= shopping
        if not derive_tables(mission):
            raise MemoryError

    def tabulate_sight(self):
        """Give the board a table of sights, unless it has one or is too large."""
        tabulate_sights(&self.mission.board)

    def __dealloc__(self):
        free_mission(&self.mission)

    def describe(self):
        """Every field of the mission as plain data, read back from the struct."""
        cdef Mission* mission = &self.mission
        cdef int index
        return {
            "board": describe_board(&mission.board),
            "mode": mission.mode,
            "victory": mission.victory,
            "fatal_deaths": mission.fatal_deaths,
            "director_hand": mission.director_hand,
            "turn_limit": mission.turn_limit,
            "active": mission.active,
            "closed": mission.closed,
            "sealed": mission.sealed,
            "first_role": mission.first_role,
            "hero": [mission.hero[index] for index in range(mission.heroes)],
            "role": [mission.role[index] for index in range(mission.roles)],
            "placement": [mission.placement[index] for index in range(mission.placements)],
            "card": [mission.card[index] for index in range(mission.cards)],
            "gear": [mission.gear[index] for index in range(CARD_KINDS)],
            "breed": [mission.breed[index] for index in range(mission.breeds)],
            "find": [mission.find[index] for index in range(mission.finds)],
            "director_card": [mission.director_card[index] for index in range(mission.director_cards)],
            "goal": [mission.goal[index] for index in range(mission.goals)],
            "event": [mission.event[index] for index in range(mission.events)],
            "spawn_point": [mission.spawn_point[index] for index in range(mission.spawn_points)],
            "spawn_table": [mission.spawn_table[index] for index in range(MAX_SPAWN_TABLES)],
            "room_table": mission.room_table,
            "goals_at": mission.goals_at[:mission.board.squares],
            "spawns_at": mission.spawns_at[:mission.board.squares],
        }


cdef bint add_layers(Mission* mission) noexcept nogil:
    mission.goals_at = <uint8_t*>calloc(2, mission.board.squares)
    if mission.goals_at == NULL:
        return False
    mission.spawns_at = mission.goals_at + mission.board.squares
    return True


cdef bint derive_tables(Mission* mission) noexcept nogil:
    cdef int16_t queue[MAX_SQUARES]
    cdef int terrain = terrain_size(&mission.board), routes = 2 * MARGIN + plan_stock(mission)
    mission.terrain = <uint8_t*>calloc(terrain + LINE + routes * sizeof(uint16_t), 1)  # the routes lie after it
    if mission.terrain == NULL:
        return False
    mission.routes = <uint16_t*>line_from(mission.terrain + terrain + MARGIN * sizeof(uint16_t))
    sort_gear(mission)
    draw_terrain(mission, mission.terrain)
    fill_stock(mission, queue)
    return True


cdef void free_mission(Mission* mission) noexcept nogil:
    free(mission.terrain)
    free(mission.goals_at)
    free_board(&mission.board)


# The loader has checked both of these, but a Scenario can be built without it.

cdef int length(rows, int capacity) except -1:
    if len(rows) > capacity:
        raise ValueError(f"{len(rows)} rows do not fit a table of {capacity}")
    return len(rows)


cdef int on_board(const Mission* mission, int square) except -1:
    if not 0 <= square < mission.board.squares:
        raise ValueError(f"square {square} is off the board")
    return square


cdef int fill_terms(Mission* mission, tables) except -1:
    mission.mode = tables.mode
    mission.victory = tables.victory
    mission.fatal_deaths = tables.fatal_deaths
    mission.director_hand = tables.director_hand
    mission.turn_limit = tables.turn_limit
    mission.active = tables.active
    mission.closed = tables.closed
    mission.sealed = tables.sealed
    mission.first_role = tables.first_role
    return 0


cdef int fill_figures(Mission* mission, tables) except -1:
    cdef int index
    mission.heroes = length(tables.hero, MAX_HEROES)
    for index in range(mission.heroes):
        mission.hero[index] = tables.hero[index]
    mission.roles = length(tables.role, 2)
    for index in range(mission.roles):
        mission.role[index] = tables.role[index]
    mission.placements = length(tables.placement, MAX_INFECTED)
    for index in range(mission.placements):
        mission.placement[index] = tables.placement[index]
    return 0


cdef int fill_cards(Mission* mission, tables) except -1:
    cdef int index
    mission.cards = length(tables.card, MAX_CARDS)
    for index in range(mission.cards):
        mission.card[index] = tables.card[index]
    for index in range(length(tables.gear, CARD_KINDS)):
        mission.gear[index] = tables.gear[index]
    mission.breeds = length(tables.breed, MAX_BREEDS)
    for index in range(mission.breeds):
        mission.breed[index] = tables.breed[index]
    mission.finds = length(tables.find, MAX_FINDS)
    for index in range(mission.finds):
        mission.find[index] = tables.find[index]
    mission.director_cards = length(tables.director_card, MAX_DIRECTOR_CARDS)
    for index in range(mission.director_cards):
        mission.director_card[index] = tables.director_card[index]
    return 0


cdef int fill_script(Mission* mission, tables) except -1:
    cdef int index
    mission.goals = length(tables.goal, MAX_GOALS)
    for index in range(mission.goals):
        mission.goal[index] = tables.goal[index]
        for square in tables.places[index]:
            mission.goals_at[on_board(mission, square)] |= 1 << index
    mission.events = length(tables.event, MAX_EVENTS)
    for index in range(mission.events):
        mission.event[index] = tables.event[index]
    mission.spawn_points = length(tables.spawn_point, MAX_SPAWN_POINTS)
    for index in range(mission.spawn_points):
        mission.spawn_point[index] = on_board(mission, tables.spawn_point[index])
        mission.spawns_at[mission.spawn_point[index]] = True
    for index in range(length(tables.spawn_table, MAX_SPAWN_TABLES)):
        mission.spawn_table[index] = tables.spawn_table[index]
    mission.room_table = tables.room_table
    return 0
