# Squares and directions. A square is row * STRIDE + column, so squares sort in reading order.
# Floors are stacked top to bottom, walled off from each other.

cdef enum:
    STRIDE = 64
    MAX_WIDTH = 64
    MAX_HEIGHT = 64
    MAX_FLOORS = 4
    MAX_ROWS = 128  # of all floors together
    MAX_SQUARES = MAX_ROWS * STRIDE
    NOWHERE = -1
    VIEW = 13  # the side of the local view
    VIEW_RADIUS = VIEW // 2
    VIEW_AREA = VIEW * VIEW

cdef enum:
    NORTH, EAST, SOUTH, WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST, NORTH_WEST, STAIRS
    SIDES = 4
    COMPASS = 8
    DIRECTIONS = 9

cimport zwar_env.core.portable  # for its macros

cdef extern from * nogil:
    """
    ZWAR_UNUSED static const short GRID_DX[9] = {0, 1, 0, -1, 1, 1, -1, -1, 0};
    ZWAR_UNUSED static const short GRID_DY[9] = {-1, 0, 1, 0, -1, 1, 1, -1, 0};
    ZWAR_UNUSED static const int GRID_OFFSET[9] = {-64, 1, 64, -1, -63, 65, 63, -65, 0};
    ZWAR_UNUSED static const int GRID_AROUND[9] = {7, 0, 4, 3, -1, 1, 6, 2, 5};
    """
    const int AROUND "GRID_AROUND"[9]  # directions, by the three-by-three squares in reading order
    const short DX "GRID_DX"[9]
    const short DY "GRID_DY"[9]
    const int OFFSET "GRID_OFFSET"[9]


cdef inline int column(int square) noexcept nogil:
    return square & (STRIDE - 1)


cdef inline int row(int square) noexcept nogil:
    return square >> 6


cdef inline int opposite(int side) noexcept nogil:
    return side ^ 2


cdef inline int size(int value) noexcept nogil:
    return -value if value < 0 else value


cdef inline short apart(short one, short other) noexcept nogil:
    """`size` of a difference, written so that a loop over it is vectorised eight at a time."""
    cdef short more = one - other, less = other - one
    return more if more > less else less


cdef inline int span(int one, int other) noexcept nogil:
    """The larger of the two offsets between squares."""
    return max(size(column(one) - column(other)), size(row(one) - row(other)))


cdef inline bint in_arc(int square, int facing, int other) noexcept nogil:
    """Whether `other` lies in the forward half plane, which includes the squares abreast."""
    return (column(other) - column(square)) * DX[facing] + (row(other) - row(square)) * DY[facing] >= 0


cdef inline int direction_to(int square, int other) noexcept nogil:
    """The compass direction of a neighbouring square, or -1."""
    cdef unsigned int x = column(other) - column(square) + 1, y = row(other) - row(square) + 1
    return AROUND[y * 3 + x] if (x < 3) & (y < 3) else -1
