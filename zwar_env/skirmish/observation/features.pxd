from zwar_env.core.grid cimport COMPASS
from zwar_env.core.rules cimport Table
from ..engine.mission cimport FIGURES, PLACES, SURVIVORS

# The float features, as blocks.py names and orders them. `refine` writes those that it leaves out.

cdef struct GameFeatures:
    float activate, action, move, go_firm, flee, enter, template, defend  # in the order of the decisions
    float zombies, versus, own_phase, last_phase, turns_left, pool, budget, aim, turned, shots, blows, inches
    float hunting, lured, arrivals, rager_arrives, loud, very_loud, supplies, escapes_wanted, lead
    float goal_dx, goal_dy, goal_route, nearest_enemy, yet_to_act


cdef struct SheetFeatures:  # a survivor's
    float level, missile_skill, missile_damage, template, range, volume, loaded, grenades
    float hand_damage, hand_mishap, parry, dodge, morale, armour, damage, infection
    float nerve, owes_test, may_not_attack, may_leave, mount, aided, points


cdef struct DirectionFeatures:
    float gain, beside_enemy, climb, turning, cover, facing


cdef struct FigureFeatures:
    float friend, kind, dx, dy, distance, storey, prone, pace, acted, sight, odds, route, window, involved, watching


cdef struct PlaceFeatures:  # a square to flee to or to enter by, or a way to lay a template
    float offered, dx, dy, worth


cdef struct Features:
    GameFeatures game
    SheetFeatures focus
    DirectionFeatures directions[COMPASS]
    SheetFeatures survivors[SURVIVORS]
    FigureFeatures figures[FIGURES]
    PlaceFeatures places[PLACES]


cdef void refine(const Table* t, int seat, const void* entities, float* features) noexcept nogil


cdef inline float route_share(int half_inches) noexcept nogil:
    return half_inches / <float>(half_inches + 40)


cdef inline float lead_share(int lead) noexcept nogil:
    return lead / <float>(max(lead, -lead) + 100)
