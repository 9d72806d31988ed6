from libc.stdint cimport int8_t

from zwar_env.core.geometry.board cimport MAX_DOORS
from zwar_env.core.grid cimport MAX_HEIGHT, MAX_WIDTH
from .dice cimport Dice
from .shapes cimport Doorway, Rect, Spot
from .streets cimport Rects

cdef enum:
    STREET = -1  # in `Floor.zones`, beside the numbers of lots
    SOLID = -2
    MOST_LOTS = MAX_DOORS * 4 // 5


cdef struct Lot:  # a room, or without a roof a fenced yard
    Rect area
    bint roofed
    int doors
    Doorway first_door


cdef struct Floor:
    int width, height
    Rect area  # all round it is solid
    Rects streets, solids
    int lots, doors, spare_doors
    Lot lot[MOST_LOTS]
    Doorway door[MAX_DOORS]
    Doorway spare_door[MAX_DOORS]  # the floor stays connected without any of these
    int8_t zones[MAX_WIDTH * MAX_HEIGHT]


cdef inline int zone_at(const Floor* floor, Spot spot) noexcept nogil:
    if 0 <= spot.x < floor.width and 0 <= spot.y < floor.height:
        return floor.zones[spot.y * floor.width + spot.x]
    return SOLID


cdef inline Spot image_of(const Floor* floor, Spot spot) noexcept nogil:
    """The square opposite, as the floor is turned half round."""
    return Spot(floor.width - 1 - spot.x, floor.height - 1 - spot.y, spot.floor)


cdef void build_floor(
    Floor* floor, Dice* dice, int width, int height, Rect area, int most_doors, bint mirrored
) noexcept nogil
cdef void draw_floor(const Floor* floor, char* drawing) noexcept nogil
