# The tables of the entity view. columns.py describes them, by these names and in this order.

from zwar_env.core.features cimport small
from zwar_env.core.grid cimport COMPASS, VIEW_AREA
from zwar_env.core.rules cimport Table
from ..engine.mission cimport CHARACTERS, FINDS, KINDS, SEARCH_SQUARES, SPAWN_POINTS, WEAPONS, ZOMBIES, ZombieKind
from ..engine.state cimport D_THROW, State

cdef enum:
    FLAGS = 7  # in one column
    DOOR_ROWS = 10  # of flags, for the 64 doors of a map
    MOST_LEAD = 127
    MOST_ROUTE = 12799
    MOST_GAIN = 16


cdef struct GameRow:
    small asked, decider, decision, phase, second_turn, round, round_hundreds, rounds_left, rounds_left_hundreds
    small escape, needed, spare, initiative, lasting_stuns, spawns, spawns_next, to_spawn, pogs_left
    small pace, points, attacked, struggled, throw_side
    small spread_dice, spread_modifier, spread_dx, spread_dy, spread_killed, zombie_step
    small x, y, route, route_hundreds, health, ammo, locked, break_faces, modifier, target, threat


cdef struct DirectionRow:
    small free, gain, cost, zone, faced, turn_gain, turn_cost, door, threat


cdef struct CharacterRow:
    small standing, self, dx, dy, facing, health, ammo, locked, covering, passed, unactivated, role
    small lead, chase_step, readied
    small carried_1, carried_2, carried_3, carried_4, carried_5, carried_6, carried_7, carried_8, carried_9
    small carried_10, carried_11


cdef struct WeaponRow:
    small carried, readied
    small kind, hit, h2h, point_blank, range_modifier, rate_of_fire  # a `Weapon`


cdef struct ZombieRow:
    small kind, moves, hits_left, stunned, dx, dy, range, turn, locking, sight, faces, endangers, spread_cost


cdef struct PointRow:
    small present, dx, dy, range, queued


cdef struct SearchRow:
    small unsearched, dx, dy


cdef struct Entities:
    GameRow game
    DirectionRow directions[COMPASS]
    CharacterRow characters[<int>CHARACTERS]
    WeaponRow weapons[<int>WEAPONS]
    ZombieRow zombies[<int>ZOMBIES]
    ZombieKind zombie_types[<int>KINDS]
    small pogs[<int>KINDS]
    PointRow spawn_points[<int>SPAWN_POINTS]
    SearchRow search_squares[<int>SEARCH_SQUARES]
    small finds[<int>FINDS]
    small doors[<int>DOOR_ROWS]
    small throws[VIEW_AREA]


cdef int describe(const Table* t, int seat, void* entities) noexcept nogil
cdef void weigh_throws(const Table* t, small* faces) noexcept nogil


cdef inline bint aiming(const State* s, int seat) noexcept nogil:
    return s.head.seat == seat and s.head.decision == D_THROW
