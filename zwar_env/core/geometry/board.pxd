# A board: squares, with walls and doors on the edges between them. It never changes once built.
# What changes in play is passed in as sets: `barred` doors count as walls, and other doors as gaps.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..bits cimport has
from ..grid cimport DX, DY, EAST, MAX_ROWS, MAX_WIDTH, NORTH, NOWHERE, OFFSET, SIDES, SOUTH, STAIRS, WEST, row

cdef enum:
    MAX_DOORS = 64
    MAX_ROOMS = 63  # numbered from 1
    MAX_STAIRS = 16
    CORRIDOR = 0  # the "room" of corridor and solid squares

cdef enum:  # Board.flags
    GROUND = 1  # not solid
    BY_DOOR = 2  # a door touches one of its corners


cdef struct Door:
    int16_t square
    uint8_t side  # NORTH or WEST


cdef struct Extent:  # inclusive
    uint8_t left, top, right, bottom


cdef struct Sights:  # the squares of one row that are in line with an origin
    uint32_t with_doors_open, with_doors_shut


cdef struct Board:  # what most steps read comes first
    uint64_t identity  # differs between all boards of a process
    int width, height, floors, rows, squares
    int doors, rooms, staircases
    uint64_t all_doors
    uint64_t dead_ends  # rooms of at most one door, through which no shortest path leads
    Sights* sights  # by origin and then row, or NULL: see sight.pxd
    uint32_t* lanes  # see wavefront.pyx
    # By square.
    uint16_t* openings  # within `lanes`: the `steps` that pass no door and, a byte higher, the `nears`
    uint8_t* flags
    uint8_t* edges  # bit `side`: a wall; bit SIDES + side: a door
    uint8_t* steps  # directions of a step, with every door open
    uint8_t* nears  # directions with one way round that has no wall
    uint8_t* room
    uint8_t* north_door
    uint8_t* west_door
    uint8_t* stairs  # 1 + the staircase that ends here, or 0

    uint8_t floor[MAX_ROWS]  # by row
    Door door[MAX_DOORS]
    Extent extent[MAX_ROOMS + 1]
    int16_t staircase[MAX_STAIRS][2]  # the lower square and the upper
    uint8_t area_row[MAX_ROWS]  # see view.pxd
    uint8_t area_column[MAX_WIDTH]
    void* layers  # the memory of the arrays by square


cdef class BoardData:
    cdef Board board


# The steps that build a zeroed board, in order, from what BoardData would accept. False means no memory.
cdef bint lay_board(
    Board* board, int width, int height, int floors, const uint8_t* ground, const uint8_t* walls, const uint8_t* rooms
) noexcept nogil
cdef void hang_door(Board* board, int square, int side) noexcept nogil
cdef void join_floors(Board* board, int lower, int upper) noexcept nogil
cdef bint finish_board(Board* board) noexcept nogil

cdef void free_board(Board* board) noexcept nogil  # after any of those steps
cdef dict describe_board(const Board* board)


cdef inline int floor_of(const Board* board, int square) noexcept nogil:
    return board.floor[row(square)]


cdef inline int floor_row(const Board* board, int square) noexcept nogil:
    return row(square) - floor_of(board, square) * board.height


cdef inline int neighbour(const Board* board, int square, int direction) noexcept nogil:
    """The square in that direction, which the caller knows to be open; for STAIRS it may be NOWHERE."""
    cdef const int16_t* ends
    if direction != STAIRS:
        return square + OFFSET[direction]
    if not board.stairs[square]:
        return NOWHERE
    ends = board.staircase[board.stairs[square] - 1]
    return ends[0] + ends[1] - square


cdef inline int door_at(const Board* board, int square, int side) noexcept nogil:
    """The door on that side of the square, or -1."""
    if not has(board.edges[square], SIDES + side):
        return -1
    if side == EAST or side == SOUTH:
        square += OFFSET[side]
    return board.north_door[square] if side == NORTH or side == SOUTH else board.west_door[square]


cdef inline bint shut(const Board* board, int square, int side, uint64_t barred) noexcept nogil:
    cdef int edge = (board.edges[square] >> side) & 0x11
    return edge != 0 and (edge == 1 or has(barred, door_at(board, square, side)))


cdef inline bint way_round(
    const Board* board, int square, int first, int second, uint64_t barred
) noexcept nogil:
    """Whether one of a diagonal's two ways round is clear."""
    return not (shut(board, square, first, barred) or shut(board, square + OFFSET[first], second, barred))


cdef inline int across(int diagonal) noexcept nogil:
    return EAST if DX[diagonal] > 0 else WEST


cdef inline int along(int diagonal) noexcept nogil:
    return SOUTH if DY[diagonal] > 0 else NORTH


cdef inline bint touches(const Board* board, int square, int direction, uint64_t barred) noexcept nogil:
    """Whether the edge in that direction is clear, or for a diagonal at least one way round."""
    if direction < SIDES:
        return not shut(board, square, direction, barred)
    return (way_round(board, square, across(direction), along(direction), barred)
            or way_round(board, square, along(direction), across(direction), barred))


cdef inline int steps_from(const Board* board, int square, uint64_t barred) noexcept nogil:
    """The compass directions of a step. No diagonal step passes a door, open or shut."""
    cdef int side, steps = board.steps[square]
    if board.edges[square] >> SIDES:
        for side in range(SIDES):
            if shut(board, square, side, barred):
                steps &= ~(1 << side)
    return steps


cdef inline int ways_from(const Board* board, int square, uint64_t barred) noexcept nogil:
    """The directions of a step, STAIRS included."""
    return steps_from(board, square, barred) | ((board.stairs[square] != 0) << STAIRS)


cdef inline int nears_from(const Board* board, int square, uint64_t barred) noexcept nogil:
    """The compass directions in which the square touches another."""
    cdef int direction, nears = board.nears[square]
    if barred and board.flags[square] & BY_DOOR:
        for direction in range(8):
            if has(nears, direction) and not touches(board, square, direction, barred):
                nears &= ~(1 << direction)
    return nears
