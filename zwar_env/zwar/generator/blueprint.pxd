# A generated level as flat data. `mapping.py` writes it as a scenario, and `builder.pyx` compiles it.
# The capacities follow from the counts in squad.pyx and agent_z.pyx, at the largest size and difficulty.

from libc.stdint cimport int16_t

from zwar_env.core.grid cimport MAX_HEIGHT, MAX_WIDTH, STRIDE
from ..engine.mission cimport Event, Goal, Placement, SpawnTable
from ..enums cimport MAX_GOALS, MAX_HEROES, MAX_INFECTED, MAX_SPAWN_POINTS
from .shapes cimport Doorway, Rect, Spot

cdef enum:
    MOST_FLOORS = 3
    MOST_ITEMS = 12
    MOST_EVENTS = 4
    LONGEST_DRAWING = (2 * MAX_WIDTH + 2) * (2 * MAX_HEIGHT + 1)
    BRUTE = 3  # the breed after those that the rules name

cdef enum:  # how many names mapping.py has for each
    SHOPS = 6
    TASKS = 4
    OBJECTS = 4
    ITEMS = 8

cdef enum:  # what a goal is in the story, which gives it its name. mapping.py has them in this order.
    SHOP, REPAIR, FIND, DELIVERY, SWITCH, LOOKOUT, CULL, QUARRY, HOLD_OUT, WAY_OUT, OBJECTIVE, SECURITY


cdef struct Terms:  # a Recipe
    int width, height
    int difficulty  # in hundredths
    int split
    bint agent_z
    int storeys, victories  # each level draws one of each
    int storey[MOST_FLOORS]
    int victory[3]


cdef struct Aim:
    Goal goal  # without its room and, for an exit, without `after`
    int subject, variant  # which shop, task, object, breed or objective
    Rect place  # empty where it has none
    bint whole_room  # the place is one square that names a room


cdef struct Incident:
    Event event  # `opens`, `seals` and `unseals` are 1 where they apply to the door
    Doorway door


cdef struct Item:
    int16_t at
    int kind  # of the generator's ITEMS


cdef struct Blueprint:
    int width, height, floors
    int victory, turn_limit
    int staircases, starts, placements, items, aims, incidents, spawn_points, spawn_tables
    int16_t foot[2 * (MOST_FLOORS - 1)]  # of each staircase, whose head is right above
    int16_t start[MAX_HEROES]  # of each hero, or of each role
    Placement placement[MAX_INFECTED]
    Item item[MOST_ITEMS]
    bint has_thing, has_sealed
    Item thing  # of the generator's OBJECTS
    Doorway sealed
    Aim aim[MAX_GOALS]
    Incident incident[MOST_EVENTS]
    int16_t spawn_point[MAX_SPAWN_POINTS]
    SpawnTable spawn_table[2]


cdef struct Drawings:  # of each floor, as a scenario's `map`
    char floor[MOST_FLOORS][LONGEST_DRAWING]


cdef inline int line_length(int width) noexcept nogil:
    """Of a drawing, with the line's end."""
    return 2 * width + 2


cdef inline int drawing_length(int width, int height) noexcept nogil:
    return line_length(width) * (2 * height + 1)


cdef inline int square_of(const Blueprint* blueprint, Spot spot) noexcept nogil:
    return (spot.floor * blueprint.height + spot.y) * STRIDE + spot.x
