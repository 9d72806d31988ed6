# What a scenario fixes. scenario.py fills `Mission` by these names, and level.pyx derives `Ground` from the map.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..core.grid cimport COMPASS, SIDES, STRIDE
from ..core.rules cimport Table
from ..kit.engine cimport byte, stage_of

cdef enum:  # limits
    MAX_SIDE = 32  # of the map: a row is one uint32_t
    MAP_SQUARES = MAX_SIDE * STRIDE
    LANES = MAX_SIDE + 4  # a set of squares: row y is lane y + 1, between empty lanes
    CHARACTERS = 4
    ZOMBIES = 20
    WEAPONS = 10
    KINDS = 8  # of zombie
    SPAWN_POINTS = 6
    SEARCH_SQUARES = 16
    MOST_CARRIED = 9  # ammo, or copies of one weapon
    ROUNDS = 256

cdef enum:  # printed in the rulebook
    D12 = 12
    HIT_MARGIN = 3
    WALKING_POINTS = 4
    RUNNING_POINTS = 8
    THROW_RANGE = 8
    SIDE_ARC_THROW = 2
    BLIND_THROW = 4

cdef enum:  # terrain and edges, in the legend's order
    FLOOR = 1
    ROUGH, OBSTACLE, EXIT
    CLOSED_DOOR = 2
    OPEN_DOOR

cdef enum:  # the four activations
    STATIONARY, WALKING, RUNNING, SEARCHING
    PACES

cdef enum:  # the rows of the movement table
    FORWARD, FORWARD_DIAGONAL, SIDEWAYS, BACK_DIAGONAL, BACKWARD, ROUGH_EXTRA, TURN, ABOUT_TURN, DOOR, READY, PASS_GEAR
    MOVEMENTS
    NEVER = 99  # as a cost

cdef enum:
    FIREARM, SPECIALISED, GRENADE  # kinds of weapon; a specialised H2H weapon has "H" for its range modifier

cdef enum:  # gear is a weapon's number, but for these
    UNARMED = 0  # as a weapon
    AMMO = 0  # as gear to pass or find
    NOTHING = WEAPONS  # as a find
    FINDS

cdef enum:
    ESCAPE, SURVIVE  # goals

cdef enum:
    STANDING, DEAD, ESCAPED, ABSENT  # a character's status

cdef enum:
    NOBODY = -1  # as a character, a zombie or a covering token
    FACE_DOWN = -1  # as a zombie's kind
    NO_ROUTE = 0x3FFF


cdef struct Weapon:
    int16_t kind, hit, h2h, point_blank, range_modifier, rate_of_fire


cdef struct ZombieKind:
    int16_t move, hits, initiative, staggers, recovers


cdef struct Modifiers:
    int16_t pace[<int>PACES]
    int16_t covering[<int>PACES]
    int16_t locked, stunned_target  # with those above, the attack modifiers
    int16_t figure, obstacle  # the LOF modifiers


cdef struct Character:
    int16_t at  # the last square, once off the board
    int16_t status, facing, wounds, ammo, readied
    int16_t locker  # the zombie, or NOBODY
    int16_t covering  # the activation whose token it has, or NOBODY
    byte carried[<int>WEAPONS]


cdef struct Zombie:
    int16_t at, kind, hits, stunned


cdef struct Mission:
    uint64_t shut  # doors
    int16_t goal, survivors, initiative, lasting_stuns
    int16_t zombies, points, spawn_count, searches, all_pogs  # a `spawn_count` of 0 is one POG at each point
    Character character[<int>CHARACTERS]
    int16_t health[<int>CHARACTERS]
    Zombie zombie[<int>ZOMBIES]
    Weapon weapon[<int>WEAPONS]
    ZombieKind kind[<int>KINDS]
    Modifiers modifiers
    byte cost[<int>PACES][<int>MOVEMENTS]
    int16_t deviation[<int>D12][2]  # columns and rows
    int16_t point[<int>SPAWN_POINTS]
    int16_t search[<int>SEARCH_SQUARES]
    byte pogs[<int>KINDS]
    byte finds[<int>FINDS]
    byte spawns[<int>ROUNDS]  # whether the round's marker shows an "S"


cdef struct Ground:
    uint8_t steps[<int>MAP_SQUARES]  # the directions of a step, with every door open
    uint32_t ways[<int>COMPASS][<int>LANES]  # the same, as the set of squares for each direction
    uint8_t step_cost[<int>PACES][<int>SIDES][<int>COMPASS]  # by facing and direction, onto plain ground
    uint16_t route[<int>MAP_SQUARES][<int>SIDES]  # by facing, the MPs to the nearest exit; 0 on a map with none
    float kind_features[<int>KINDS + 1][3]  # a zombie's kind, moves and hits as it is observed; face down first
    int longest  # route of a character at the start, and at least 1


cdef struct Setting:
    Mission mission
    Ground ground


cdef inline const Mission* mission_of(const Table* t) noexcept nogil:
    return &(<const Setting*>stage_of(t).mission).mission


cdef inline const Ground* ground_of(const Table* t) noexcept nogil:
    return &(<const Setting*>stage_of(t).mission).ground
