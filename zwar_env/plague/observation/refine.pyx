"""The features that blocks.py leaves out, since no one column gives them."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.features cimport large, share
from zwar_env.core.grid cimport SIDES, STRIDE
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport stage_of, tabled
from ..engine.mission cimport HANDS, MAX_HUMANS, MAX_ITEMS, MAX_ZOMBIES, PARTS, mission_of
from ..engine.state cimport D_PART, HUMAN_AP, MOST_ZOMBIE_AP, actor, is_zombie_turn, state_of
from ..rules.items cimport odds_of
from .entities cimport Entities, GameRow
from .goals cimport gain

cdef enum:  # places in the blocks' rows
    TURN = 9
    AP = 10
    GOAL_DISTANCE = 24
    UNSEARCHED = 28
    ABOARD = 29
    WAY_IN_DISTANCE = 32
    HAND_SIZE = 39
    WASTE = 2
    HELD = 20
    SUCCESS = 1
    PART_DISTANCE = 2


cdef struct Features:
    float game[44]
    float directions[SIDES][12]
    float humans[MAX_HUMANS][44]
    float zombies[MAX_ZOMBIES][7]
    float items[MAX_ITEMS][4]
    float cards_and_searches[104]
    float parts[PARTS][3]


cdef void refine(const Table* t, int seat, const void* entities, float* features) noexcept nogil:
    cdef const Entities* seen = <const Entities*>entities
    cdef const GameRow* game = &seen.game
    cdef Features* f = <Features*>features
    cdef bint zombie = is_zombie_turn(state_of(t))
    cdef uint64_t rest = 0 if zombie else actor(t).kinds | bit(HANDS)
    cdef int index, gained, focus = game.y * STRIDE + game.x
    f.game[<int>TURN] = share(large(&game.turn), stage_of(t).turn_limit)
    f.game[<int>AP] = share(game.ap, MOST_ZOMBIE_AP) if zombie else share(game.ap, HUMAN_AP)
    f.game[<int>GOAL_DISTANCE] = tabled(large(&game.goal_distance))
    f.game[<int>UNSEARCHED] = share(game.unsearched, max(1, mission_of(t).searches))
    f.game[<int>ABOARD] = share(game.aboard, mission_of(t).humans)
    f.game[<int>WAY_IN_DISTANCE] = tabled(large(&game.way_in_distance))
    f.game[<int>HAND_SIZE] = tabled(large(&game.hand_size))
    for index in range(SIDES if game.goal else 0):
        gained = seen.directions[index].gain
        if gained in (-127, 127):
            gained = gain(t, zombie, focus, index, focus + game.goal_dy * STRIDE + game.goal_dx)
        f.directions[index][<int>WASTE] = tabled(seen.directions[index].cost - gained)
    for index in range(mission_of(t).humans):
        if seen.humans[index].tool:
            f.humans[index][HELD + seen.humans[index].tool] *= -1
    while rest:
        index = pop(&rest)
        f.items[index][<int>SUCCESS] = odds_of(t, index).success
    for index in range(PARTS if game.decision == D_PART else 0):
        f.parts[index][<int>PART_DISTANCE] = tabled(large(&seen.parts[index].distance))
