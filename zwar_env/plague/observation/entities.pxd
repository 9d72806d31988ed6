# The tables of the entity view. tables.py describes their columns, and lists the enums in this order.

from zwar_env.core.features cimport small
from zwar_env.core.grid cimport SIDES, VIEW_AREA
from zwar_env.core.rules cimport Table
from ..engine.mission cimport CAR_DOORS, GATES, MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_SEARCHES, MAX_ZOMBIES, PARTS
from ..engine.state cimport TRAIL

cdef enum:
    FLAGS = 7  # in a column
    GATE_ROWS = (GATES + FLAGS - 1) // FLAGS
    FAR_WALLS = 20

cdef enum:  # GameRow.pending
    NOT_PENDING, TO_ATTACK, TO_BARRICADE, TO_BREACH, TO_HEAL, TO_GIVE, TO_THROW, TO_DISCARD

cdef enum:  # the flags that the pending action sets in `status`
    ZOMBIE_TARGETED = 4
    SIDE_TARGETED = 8
    HUMAN_TARGETED = 16

cdef enum:  # GameRow.goal
    NO_GOAL, AHEAD, REACHED


cdef struct GameRow:
    small seat, decision, turn, turn_hundreds, turns_left, turns_left_hundreds, x, y, ap, swarm, status
    small passed_dx, passed_dy, pending, item, rolled, radius, target_dx, target_dy
    small goal, goal_dx, goal_dy, goal_distance, goal_distance_hundreds, way_in_distance, way_in_distance_hundreds
    small unsearched, aboard, deaths, zombies_at_car, start_odds, open_ways, markers, breached
    small zombies, nearest_zombie, zombie_limit, arrivals, to_place, sheet, part
    small hand_size, hand_size_hundreds, card, frenzy, darkness, dread


cdef struct DirectionRow:
    small cost, gain, way_in_gain, status, zombies_round, gate, erecting, removing, mass, ap_to_erect


cdef struct HumanRow:
    small fate, dx, dy, lives, ap, status, this_turn, overload, swarm, wound_odds, ability, preferred
    small job, job_side, leader, tool, work_done
    small held_1, held_2, held_3, held_4, held_5, held_6, held_7, held_8, held_9, held_10, held_11, held_12
    small held_13, held_14, held_15, held_16, held_17, held_18, held_19, held_20, held_21, held_22, held_23


cdef struct ZombieRow:
    small kind, dx, dy, distance, ap, status, kill_odds, prey_distance


cdef struct ItemRow:
    small use, held, ap, range, amount, traits, success_odds, push_odds, oops_odds


cdef struct CardRow:
    small unplayed, held, effect, amount


cdef struct SearchRow:
    small status, searchers, dx, dy


cdef struct CarDoorRow:
    small present, dx, dy, zombies_round


cdef struct PartRow:
    small offered, dx, dy, distance, distance_hundreds


cdef struct TrailRow:
    small visited, dx, dy


cdef struct GateRow:
    small barricaded, doubled


cdef struct WallRow:
    small side, dx, dy


cdef struct Entities:
    GameRow game
    DirectionRow directions[SIDES]
    HumanRow humans[MAX_HUMANS]
    ZombieRow zombies[MAX_ZOMBIES]
    ItemRow items[MAX_ITEMS]
    small deck[MAX_ITEMS]
    CardRow cards[MAX_CARDS]
    SearchRow searches[MAX_SEARCHES]
    CarDoorRow car_doors[CAR_DOORS]
    PartRow parts[PARTS]
    TrailRow trail[TRAIL]
    GateRow barricades[GATE_ROWS]
    WallRow destroyed_walls[FAR_WALLS]
    small squares[VIEW_AREA]


cdef int describe(const Table* t, int seat, void* entities) noexcept nogil
