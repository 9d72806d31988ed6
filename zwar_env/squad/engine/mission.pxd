# What a scenario fixes. scenario.py fills `Mission` by these names, and ground.pyx derives `Ground` from the map.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t

from zwar_env.core.features cimport small
from zwar_env.core.grid cimport COMPASS, MAX_HEIGHT, MAX_WIDTH, SIDES, column, row
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport SQUARES, byte, stage_of
from .pairs cimport Pair

cdef enum:  # limits
    LANES = MAX_HEIGHT + 2  # the words of a set of squares: row y is lane y + 1, between empty lanes
    MOST_WORDS = MAX_HEIGHT >> 1  # of a folded set
    CHARACTERS = 6
    ZOMBIES = 32  # a set of them is a uint32_t
    WEAPONS = 12
    KINDS = 8  # of zombie
    SPAWN_POINTS = 8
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
    NO_ROUTE = 0xFFFF  # no square adds more than 8 MPs to a route, beside the doors


cdef struct Weapon:  # the entity view copies this struct and the next
    small kind, hit, h2h, point_blank, range_modifier, rate_of_fire


cdef struct ZombieKind:
    small move, hits, initiative, staggers, recovers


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
    int16_t zombies, points, spawn_count, searches  # a `spawn_count` of 0 is one POG at each point
    int16_t all_pogs  # and so the slots that zombies use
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


# A folded set of squares fills its words, each a `Pair`. The map is cut into as many strips of rows as fit side by
# side in a word, in its two halves by turns, and word i holds row i of each: 18 x 12 squares take 2 words.
cdef struct Fold:
    int words
    uint16_t start[<int>MAX_HEIGHT]  # by row, the bit of the set at which it begins


cdef struct Ways:  # the squares from which a step leads east, south or south east; each also leads back
    Pair east, south
    Pair block  # a diagonal step needs two by two clear squares, so those four are all a step apart


cdef struct Ground:
    uint8_t steps[<int>SQUARES]  # the directions of a step, with every door open
    uint64_t doors_west[<int>MAX_WIDTH + 1]  # of each column
    uint64_t doors_north[<int>MAX_HEIGHT + 1]  # of each row
    Fold fold
    Ways ways[<int>MOST_WORDS]  # the steps again, as folded sets
    uint8_t step_cost[<int>PACES][<int>SIDES][<int>COMPASS]  # by facing and direction, onto plain ground
    uint16_t route[<int>SQUARES][<int>SIDES]  # by facing, the MPs to the nearest exit; 0 on a map with none
    small unhurt[<int>KINDS + 1][4]  # by kind, face down first: how a zombie's row of the entity view begins
    int longest  # route of a character at the start, and at least 1


cdef struct Setting:
    Mission mission
    Ground ground


cdef inline const Mission* mission_of(const Table* t) noexcept nogil:
    return &(<const Setting*>stage_of(t).mission).mission


cdef inline int spawns_of(const Mission* m, int round) noexcept nogil:
    """The POGs that spawn in a round, if the box has them."""
    return m.spawns[round] * (m.spawn_count if m.spawn_count else m.points)


cdef inline int carried_by(const Character* c) noexcept nogil:
    """The set of its weapons."""
    cdef int weapon, found = 0
    for weapon in range(<int>WEAPONS):
        found |= (c.carried[weapon] > 0) << weapon
    return found


cdef inline int folded(const Ground* ground, int square) noexcept nogil:
    """Its bit in a folded set."""
    return ground.fold.start[row(square)] + column(square)


cdef inline const Ground* ground_of(const Table* t) noexcept nogil:
    return &(<const Setting*>stage_of(t).mission).ground
