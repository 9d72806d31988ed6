# Squares and rectangles of a map in the making.

from zwar_env.core.grid cimport DX, DY, EAST, SOUTH, size

cdef enum:
    FLOOR_DISTANCE = 12  # a rough length of the walk to the stairs and back


cdef struct Spot:
    int x, y, floor


cdef struct Doorway:
    Spot at
    int side


cdef struct Rect:
    int x, y, width, height, floor


cdef inline int distance(Spot one, Spot other) noexcept nogil:
    """A guess at the steps between two squares, for spreading things out."""
    cdef int across = size(one.x - other.x), down = size(one.y - other.y)
    return max(across, down) + min(across, down) // 2 + FLOOR_DISTANCE * size(one.floor - other.floor)


cdef inline Spot beyond(Spot spot, int side) noexcept nogil:
    return Spot(spot.x + DX[side], spot.y + DY[side], spot.floor)


cdef inline Rect only(Spot spot) noexcept nogil:
    return Rect(spot.x, spot.y, 1, 1, spot.floor)


cdef inline Spot centre(Rect area) noexcept nogil:
    return Spot(area.x + area.width // 2, area.y + area.height // 2, area.floor)


cdef inline int spots(Rect area) noexcept nogil:
    return area.width * area.height


cdef inline Spot spot_in(Rect area, int index) noexcept nogil:
    """Counted in reading order."""
    return Spot(area.x + index % area.width, area.y + index // area.width, area.floor)


cdef inline int length_from(Rect area, int side) noexcept nogil:
    """How far the rectangle reaches from a side to the opposite one."""
    return area.width if side & 1 else area.height


cdef inline Rect part(Rect area, int side, int start, int depth) noexcept nogil:
    """The strip that begins `start` squares in from a side."""
    if side == EAST or side == SOUTH:
        start = length_from(area, side) - start - depth
    if side & 1:
        return Rect(area.x + start, area.y, depth, area.height, area.floor)
    return Rect(area.x, area.y + start, area.width, depth, area.floor)


cdef inline Rect rest(Rect area, int side, int start) noexcept nogil:
    return part(area, side, start, length_from(area, side) - start)
