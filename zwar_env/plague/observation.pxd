# The features, as structs of floats. The layout takes its names from them.

from ..core.grid cimport SIDES
from ..core.rules cimport Table
from ..kit.engine cimport FIRST_PLANE, Window
from .mission cimport MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_SEARCHES, MAX_ZOMBIES

cdef enum:
    HUMAN_PLANE = FIRST_PLANE
    ZOMBIE_PLANE, MARK_PLANE, NEARNESS_PLANE, PLANES


cdef struct GameRow:
    float asks_human, asks_item, asks_target, asks_reroll, asks_put_down, asks_place, asks_zombie
    float is_director, turn, ap, passing, carrying, charging, switched, aimed, stopped, rerolled
    float for_attack, for_barricade, for_breach, for_heal, for_give, for_throw, for_discard, rolled
    float goal_distance, at_goal, nearest_zombie, swarm, unsearched, aboard, zombies_at_car, tried_car
    float open_ways, markers, breached, zombies, zombie_limit, to_place, hand_size
    float card_played, frenzy, darkness, dread


cdef struct DirectionRow:
    float cost, gain, waste, zombie, human, zombies_round, barricades, erecting, removing, mass


cdef struct HumanRow:
    float living, active, dx, dy, lives, ap, ended, aboard, sacrificed, rising, overload, swarm, job, ability, pending


cdef struct ZombieRow:
    float present, dx, dy, distance, ap, recent, pending


cdef struct ItemRow:  # of those that the active human holds
    float held, success, range, preferred


cdef struct CardRow:
    float held, unplayed


cdef struct SearchRow:
    float needed, own, dx, dy


cdef struct Features:
    GameRow game
    DirectionRow directions[SIDES]
    HumanRow humans[MAX_HUMANS]
    ZombieRow zombies[MAX_ZOMBIES]
    ItemRow items[MAX_ITEMS]
    CardRow cards[MAX_CARDS]
    SearchRow searches[MAX_SEARCHES]
    float deck[MAX_ITEMS]
    float team_items[MAX_ITEMS]


cdef int describe(const Table* t, int seat, float* features) noexcept nogil
cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil
cdef float potential(const Table* t, int seat) noexcept nogil
