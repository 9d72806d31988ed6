# The features, as structs of floats. The layout takes its names from them.

from zwar_env.core.grid cimport SIDES
from zwar_env.core.rules cimport Table
from ..engine.mission cimport MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_SEARCHES, MAX_ZOMBIES, PARTS


cdef struct GameRow:
    float asks_human, asks_item, asks_target, asks_reroll, asks_put_down, asks_part, asks_place, asks_zombie
    float is_director, turn, ap, passing, carrying, charging, switched
    float for_attack, for_barricade, for_breach, for_heal, for_give, for_throw, for_discard, rolled, radius
    float goal_distance, at_goal, nearest_zombie, swarm, unsearched, aboard, zombies_at_car, tried_car
    float way_in_distance, open_ways, markers, breached, zombies, zombie_limit, to_place, hand_size
    float card_played, frenzy, darkness, dread


cdef struct DirectionRow:
    float cost, gain, waste, way_in_gain, zombie, human, zombies_round, outer, barricades, erecting, removing, mass


cdef struct HumanRow:
    float living, active, dx, dy, lives, ap, aboard, sacrificed, rising, overload, swarm, job, pending
    float ended, declined, aimed, stopped, rerolled, ability, preferred
    float held[MAX_ITEMS]


cdef struct ZombieRow:
    float present, dx, dy, distance, ap, recent, pending


cdef struct ItemRow:  # of those that the active human holds
    float held, success, range, preferred


cdef struct CardRow:
    float held, unplayed


cdef struct SearchRow:
    float needed, own, dx, dy
    float searchers  # the set of humans, as a binary fraction


cdef struct PartRow:  # of a sheet that has several
    float dx, dy, distance


cdef struct Features:
    GameRow game
    DirectionRow directions[SIDES]
    HumanRow humans[MAX_HUMANS]
    ZombieRow zombies[MAX_ZOMBIES]
    ItemRow items[MAX_ITEMS]
    CardRow cards[MAX_CARDS]
    SearchRow searches[MAX_SEARCHES]
    PartRow parts[PARTS]
    float deck[MAX_ITEMS]


cdef int describe(const Table* t, int seat, float* features) noexcept nogil
cdef float potential(const Table* t, int seat) noexcept nogil
