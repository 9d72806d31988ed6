from zwar_env.core.grid cimport COMPASS
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport FIRST_PLANE, Window
from ..engine.mission cimport FIGURES, PLACES, SURVIVORS

cdef enum:
    P_FIGURE = FIRST_PLANE
    P_PRONE, P_NOISE, P_ITEM, PLANES


# The members' names are those of the features: level.pyx reads them off.

cdef struct GameRow:
    float activate, action, move, go_firm, flee, enter, template, defend  # in the order of the decisions
    float zombies, versus, own_phase, last_phase, turns_left, pool, budget, aim, turned, shots, blows, inches
    float hunting, lured, arrivals, rager_arrives, loud, very_loud, supplies, escapes_wanted, lead
    float goal_dx, goal_dy, goal_route, nearest_enemy, yet_to_act


cdef struct SheetRow:  # a survivor's
    float level, missile_skill, missile_damage, template, range, volume, loaded, grenades
    float hand_damage, hand_mishap, parry, dodge, morale, armour, damage, infection
    float nerve, owes_test, may_not_attack, may_leave, mount, aided, points


cdef struct DirectionRow:
    float gain, beside_enemy, climb, turning, cover, facing


cdef struct FigureRow:
    float friend, kind, dx, dy, distance, storey, prone, pace, acted, sight, odds, route, window, involved, watching


cdef struct PlaceRow:  # a square to flee to or to enter by, or a way to lay a template
    float offered, dx, dy, worth


cdef struct Features:
    GameRow game
    SheetRow focus
    DirectionRow directions[COMPASS]
    SheetRow survivors[SURVIVORS]
    FigureRow figures[FIGURES]
    PlaceRow places[PLACES]


cdef int describe(const Table* t, int seat, float* features) noexcept nogil
cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil
cdef float potential(const Table* t, int seat) noexcept nogil
