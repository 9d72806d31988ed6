# The tables of the entity view. columns.py gives each column's range and meaning, and the labels of the ids and flags.

from zwar_env.core.features cimport small
from zwar_env.core.grid cimport COMPASS
from zwar_env.core.rules cimport Table
from ..engine.mission cimport FIGURES, MOST_AP, PLACES, SUPPLIES, SURVIVORS

cdef enum:
    FLAGS = 7  # of one column
    DOOR_ROWS = 10
    FAR = 127  # a route of so many half inches, or more

cdef enum:  # FigureRow.state
    PRONE_BIT, ACTED_BIT, ACTIVE_BIT, TARGET_BIT, WATCHING_BIT, CONTACT_BIT, TURNING_BIT


cdef struct GameRow:
    small decision, role, own_phase, last_phase, turns_left, turns_left_hundreds, pool, yet_to_act
    small loud, very_loud, supplies, escapes_wanted, lead, lead_hundreds, lead_ten_thousands
    small x, y, focus, spot, first_aid, goal_dx, goal_dy, goal_route, nearest_enemy, arrivals, rager_arrives
    small spent, budget, aim, turned, inches, shots, blows, hunting, lured, lure_dx, lure_dy, weapon


cdef struct SheetRow:  # a survivor's
    small level, missile, missile_skill, missile_damage, template, range, volume, grenades, hand_damage, hand_mishap
    small parry, dodge, morale, armour, damage, infection, nerve, owes, threat, mount, condition, defence
    small points, points_hundreds, supplies, dropped_dx, dropped_dy, spotted_by_21, spotted_by_28


cdef struct DirectionRow:
    small gain, ahead, climb, cover, hazards


cdef struct FigureRow:
    small kind, dx, dy, distance, storey, facing, pace, window, state, sight, fire, throw, melee, route
    small spotted_by_0, spotted_by_7, spotted_by_14


cdef struct PlaceRow:  # a square to flee to or to enter by, or a way to lay a template
    small offered, dx, dy, route, caught


cdef struct NoiseRow:
    small volume, dx, dy


cdef struct SupplyRow:
    small lies, dx, dy


cdef struct Entities:
    GameRow game
    SheetRow focus
    DirectionRow directions[COMPASS]
    SheetRow survivors[SURVIVORS]
    FigureRow figures[FIGURES]
    PlaceRow places[PLACES]
    NoiseRow noises[MOST_AP]
    SupplyRow supplies[SUPPLIES]
    small doors[DOOR_ROWS]


cdef int describe(const Table* t, int seat, void* entities) noexcept nogil
