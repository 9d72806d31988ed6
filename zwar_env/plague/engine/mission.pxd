# What a scenario fixes. scenario.py, premises.py and cards.py fill it by these names, and list the enums in this order.

from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t, uint8_t

from zwar_env.core.grid cimport MAX_HEIGHT
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport SQUARES, byte, stage_of

cdef enum:
    MAX_HUMANS = 6
    DIRECTOR = 6  # the zombie player's seat; a human's seat is its number
    MAX_ZOMBIES = 32
    MAX_ITEMS = 24
    MAX_CARDS = 12
    MAX_SEARCHES = 16
    MAX_CAR = 16
    CAR_DOORS = 8
    GATES = 64  # doors and windows
    SHEETS = 6
    PARTS = 6  # of a sheet of the largest map
    ROWS = MAX_HEIGHT
    UNREACHABLE = 255  # a route of so many AP, or none
    MOST_BONUS = 2  # to a human's die
    HANDS = 0  # the item of one who uses none

cdef enum:  # terrain
    YARD = 1
    BUSH, FLOOR, FURNITURE, SHED, CAR

cdef enum:  # edges; the map has none of the last three
    DOOR = 2
    WINDOW, BARRICADE, DOUBLE_BARRICADE, BREACH

cdef enum:  # Item.use
    NOTHING, WEAPON, BLAST, MEDICINE, BOARDS, WRECKER, KEYS

cdef enum:  # Character.ability
    NO_ABILITY, BRAWLER, MARKSMAN, BUILDER, SCAVENGER, ATHLETE, PORTER, MEDIC, MECHANIC

cdef enum:  # Card.effect
    NO_EFFECT, HORDE, LURCH, FRENZY, BATTER, DARKNESS, DREAD


cdef struct Item:
    uint8_t use, size, ap, range, dice, once, gun
    uint8_t oops  # the highest face that is an Oops
    uint8_t push, success  # the lowest results that do so; an item with no `success` needs no roll
    uint8_t empty  # what a gun marked "melee" is once out of ammo, or HANDS
    uint8_t amount  # a blast's radius, the lives healed, a barricade's AP, or the bonus to start the car


cdef struct Odds:  # of one roll, before any reroll
    double success, push, oops


cdef struct Card:
    uint8_t effect, amount


cdef struct Character:
    int16_t at  # or NOWHERE, for a random one of the starts
    uint16_t searched
    uint8_t ability, preferred, lives
    byte held[MAX_ITEMS]


cdef struct Part:  # of a sheet: as much of it as one view holds
    uint64_t columns  # none, if the sheet has no such part
    int16_t centre
    uint8_t top, rows


cdef struct Mission:
    int humans, zombies, searches, car_squares, car_doors, starts
    int zombie_limit, opening, spawns, hand_size, zombie_hit
    bint humans_first, everyone_searches, reroll_gun_oops
    Character character[MAX_HUMANS]
    Item item[MAX_ITEMS]
    Card card[MAX_CARDS]
    byte deck[MAX_ITEMS]
    byte cards[MAX_CARDS]
    byte hand[MAX_CARDS]  # dealt before the drawn ones
    int16_t zombie_at[MAX_ZOMBIES]
    uint32_t recent
    int16_t start[MAX_ZOMBIES]
    int16_t search[MAX_SEARCHES]
    int16_t car[MAX_CAR]  # in reading order
    int16_t car_door[CAR_DOORS]
    int16_t car_seat[CAR_DOORS]  # the car's square behind each door
    int16_t sheet_centre[SHEETS]
    Part part[SHEETS][PARTS]
    uint64_t sheet[SHEETS][ROWS]  # the squares on which zombies may be placed
    uint64_t round_car[ROWS]  # the squares next to the car, walls aside
    uint64_t outer  # the doors and windows between the house and the outside
    int16_t inner[GATES]  # by each of those, its square in the house
    uint64_t barred, doubled
    byte room[SQUARES]  # 0 out of doors


cdef struct Spot:  # a square's surroundings on the map as drawn
    uint64_t gates  # those whose barricades could close the way to a square next to it
    uint16_t around  # the squares next to it, as indices of AROUND
    uint8_t directions  # the same, by direction
    uint8_t steps, climbs  # sides: those that a figure can leave by, and those that cost more than 1 AP


cdef struct Ground:
    Mission mission
    Odds odds[MAX_ITEMS][MOST_BONUS + 1]
    uint64_t by_car[ROWS]  # the squares next to the car on the map as drawn
    uint64_t car_gates  # those whose barricades could change that
    int places
    int16_t place[SQUARES]  # by square, its number among those that are not solid
    Spot spot[SQUARES]
    uint8_t* routes  # AP on the map as drawn: for humans and then zombies, by goal, by start


cdef inline const Ground* ground_of(const Table* t) noexcept nogil:
    return <const Ground*>stage_of(t).mission


cdef inline const Mission* mission_of(const Table* t) noexcept nogil:
    return &ground_of(t).mission


cdef inline const Spot* spot_of(const Table* t, int square) noexcept nogil:
    return &ground_of(t).spot[square]


cdef inline int place_of(const Table* t, int square) noexcept nogil:
    return ground_of(t).place[square]


cdef inline const uint8_t* routes_to(const Table* t, bint zombie, int goal) noexcept nogil:
    """By the place of the start."""
    cdef const Ground* ground = ground_of(t)
    return ground.routes + (zombie * ground.places + ground.place[goal]) * ground.places


cdef inline int route(const Table* t, bint zombie, int start, int goal) noexcept nogil:
    return routes_to(t, zombie, goal)[place_of(t, start)]


cdef inline bint is_able(const Table* t, int human, int ability) noexcept nogil:
    return mission_of(t).character[human].ability == ability
