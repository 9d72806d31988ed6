"""Builds a Board, and owns its memory."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free
from libc.string cimport memset

from ..batch.prefetch cimport LINE, line_from
from ..bits cimport bit
from ..grid cimport MAX_FLOORS, MAX_HEIGHT, MAX_ROWS, MAX_SQUARES, MAX_WIDTH, STRIDE, VIEW, column, opposite
from .view cimport area_height, area_width
from .wavefront cimport draw_lanes, lanes_size
from ..portable cimport atomic_next

cdef enum:
    LAYERS = 8  # the arrays by square
    ALL_SIDES = (1 << SIDES) - 1

BOARD_LIMITS = {
    "width": MAX_WIDTH,
    "height": MAX_HEIGHT,
    "floors": MAX_FLOORS,
    "rows": MAX_ROWS,
    "doors": MAX_DOORS,
    "rooms": MAX_ROOMS,
    "stairs": MAX_STAIRS,
}

cdef uint64_t boards_built = 0
cdef uint8_t no_stairs[MAX_SQUARES]  # boards without any share this layer, which then stays in the cache


cdef class BoardData:
    """A board of `floors` floors, each `width` by `height`.

    `ground`, `walls` and `rooms` hold a byte for each engine square: whether it is not solid, its walls as
    a bit for each side, and its room or 0. A wall need be given from one side only, and those round solid
    squares and floors not at all. A door is a square and a side; a staircase is two squares.
    """

    def __cinit__(
        self,
        int width,
        int height,
        int floors,
        bytes ground not None,
        bytes walls not None,
        bytes rooms not None,
        doors=(),
        stairs=(),
    ):
        cdef Board* board = &self.board
        if not (1 <= width <= MAX_WIDTH and 1 <= height <= MAX_HEIGHT and 1 <= floors <= MAX_FLOORS
                and floors * height <= MAX_ROWS):
            raise ValueError(f"a board cannot have {floors} floors of {width}x{height} squares")
        if not len(ground) == len(walls) == len(rooms) == floors * height * STRIDE:
            raise ValueError(f"ground, walls and rooms must each hold {floors * height * STRIDE} bytes")
        if max(rooms) > MAX_ROOMS:
            raise ValueError(f"a board has at most {MAX_ROOMS} rooms")
        if not lay_board(board, width, height, floors, ground, walls, rooms):
            raise MemoryError
        for square, side in doors:
            check_door(board, square, side)
            hang_door(board, square, side)
        for lower, upper in map(sorted, stairs):
            check_staircase(board, lower, upper)
            join_floors(board, lower, upper)
        if not finish_board(board):
            raise MemoryError

    def __dealloc__(self):
        free_board(&self.board)

    def describe(self):
        """Every field of the board as plain data."""
        return describe_board(&self.board)


cdef dict describe_board(const Board* board):
    cdef int squares = board.squares
    return {
        "identity": board.identity,
        "width": board.width,
        "height": board.height,
        "floors": board.floors,
        "rows": board.rows,
        "squares": squares,
        "dead_ends": board.dead_ends,
        "door": [board.door[index] for index in range(board.doors)],
        "extent": [board.extent[index] for index in range(board.rooms + 1)],
        "staircase": [[board.staircase[index][end] for end in range(2)] for index in range(board.staircases)],
        "flags": board.flags[:squares],
        "edges": board.edges[:squares],
        "steps": board.steps[:squares],
        "nears": board.nears[:squares],
        "room": board.room[:squares],
        "north_door": board.north_door[:squares],
        "west_door": board.west_door[:squares],
        "stairs": board.stairs[:squares],
    }


cdef int check_door(const Board* board, int square, int side) except -1:
    if board.doors == MAX_DOORS:
        raise ValueError(f"a board has at most {MAX_DOORS} doors")
    if not (is_ground(board, square) and 0 <= side < SIDES) or (board.edges[square] >> side) & 0x11:
        raise ValueError(f"door {board.doors} is not on a plain edge between two squares")
    return 0


cdef int check_staircase(const Board* board, int lower, int upper) except -1:
    if board.staircases == MAX_STAIRS:
        raise ValueError(f"a board has at most {MAX_STAIRS} staircases")
    if (not (is_ground(board, lower) and is_ground(board, upper))
            or floor_of(board, upper) != floor_of(board, lower) + 1
            or board.room[lower] or board.room[upper] or board.stairs[lower] or board.stairs[upper]):
        raise ValueError(f"staircase {board.staircases} must join free corridor squares of adjacent floors")
    return 0


cdef bint lay_board(
    Board* board, int width, int height, int floors, const uint8_t* ground, const uint8_t* walls, const uint8_t* rooms
) noexcept nogil:
    cdef int line
    board.identity = atomic_next(&boards_built)
    board.width, board.height, board.floors = width, height, floors
    board.rows = floors * height
    board.squares = board.rows * STRIDE
    for line in range(board.rows):
        board.floor[line] = line // height
    board.layers = calloc(LAYERS * board.squares + LINE, 1)
    if board.layers == NULL:
        return False
    share_memory(board, <uint8_t*>line_from(board.layers))  # so that a row is one cache line
    lay_ground(board, ground, rooms)
    raise_walls(board, walls)
    return True


cdef bint finish_board(Board* board) noexcept nogil:
    find_neighbours(board)
    find_dead_ends(board)
    divide_into_areas(board)
    if not board.staircases:
        board.stairs = no_stairs
    if lanes_size(board):
        board.lanes = <uint32_t*>calloc(lanes_size(board), sizeof(uint32_t))
        if board.lanes == NULL:
            return False
        draw_lanes(board)
    return True


cdef void free_board(Board* board) noexcept nogil:
    free(board.sights)
    free(board.lanes)
    free(board.layers)


cdef void share_memory(Board* board, uint8_t* memory) noexcept nogil:
    board.flags = memory
    board.nears = board.flags + board.squares
    board.edges = board.nears + board.squares  # most steps read this layer and the next two
    board.steps = board.edges + board.squares
    board.room = board.steps + board.squares
    board.north_door = board.room + board.squares
    board.west_door = board.north_door + board.squares
    board.stairs = board.west_door + board.squares


cdef bint is_ground(const Board* board, int square) noexcept nogil:
    return 0 <= square < board.squares and board.flags[square] & GROUND


cdef int beside(const Board* board, int square, int direction) noexcept nogil:
    """The square in that direction, walls aside, or NOWHERE beyond the edge of the floor."""
    cdef int x = column(square) + DX[direction], y = floor_row(board, square) + DY[direction]
    return square + OFFSET[direction] if 0 <= x < board.width and 0 <= y < board.height else NOWHERE


cdef void lay_ground(Board* board, const uint8_t* ground, const uint8_t* rooms) noexcept nogil:
    cdef int x, y, room, width = board.width
    cdef uint64_t seen = bit(CORRIDOR)
    cdef Extent* extent
    cdef uint8_t* flags
    cdef uint8_t* numbers
    board.extent[CORRIDOR] = Extent(0, 0, width - 1, board.rows - 1)
    for y in range(board.rows):
        flags, numbers = board.flags + y * STRIDE, board.room + y * STRIDE
        for x in range(width):
            flags[x] = GROUND * (ground[y * STRIDE + x] != 0)
            numbers[x] = rooms[y * STRIDE + x] * (ground[y * STRIDE + x] != 0)
        x = 0
        while x < width:  # a run of one room's squares at a time
            room, extent = numbers[x], &board.extent[numbers[x]]
            if not has(seen, room):
                seen |= bit(room)
                extent[0] = Extent(x, y, x, y)
                board.rooms = max(board.rooms, room)
            extent.left = min(extent.left, x)
            while x < width and numbers[x] == room:
                x += 1
            extent.right, extent.bottom = max(extent.right, x - 1), max(extent.bottom, y)


# The next two work on all squares alike, from a copy with a row to spare at each end, so that they vectorise.

cdef void raise_walls(Board* board, const uint8_t* walls) noexcept nogil:
    cdef uint8_t padded[MAX_SQUARES + 2 * STRIDE]
    cdef uint8_t* own = &padded[<int>STRIDE]  # the walls that a square has, whatever lies beyond them
    cdef const uint8_t* flags = board.flags
    cdef uint8_t* edges = board.edges
    cdef int square, y, squares = board.squares
    memset(padded, 0, STRIDE)
    memset(own + squares, 0, STRIDE)
    for square in range(squares):
        own[square] = (walls[square] | <uint8_t>((flags[square] & GROUND) - 1)) & ALL_SIDES
    for y in range(board.rows):
        own[y * STRIDE] |= 1 << WEST
        own[y * STRIDE + STRIDE - 1] |= 1 << EAST
    for y in range(board.floors):
        for square in range(STRIDE):
            own[y * board.height * STRIDE + square] |= 1 << NORTH
            own[((y + 1) * board.height - 1) * STRIDE + square] |= 1 << SOUTH
    for square in range(squares):
        edges[square] = own[square] | (
            (own[square - STRIDE] & 1 << SOUTH | own[square + 1] & 1 << WEST) >> 2
            | (own[square + STRIDE] & 1 << NORTH | own[square - 1] & 1 << EAST) << 2)


cdef void find_neighbours(Board* board) noexcept nogil:
    cdef uint8_t padded[MAX_SQUARES + 2 * STRIDE]
    cdef uint8_t* clear = &padded[<int>STRIDE]  # sides
    cdef const uint8_t* edges = board.edges
    cdef uint8_t* ways = board.nears
    cdef int square, squares = board.squares
    memset(padded, 0, STRIDE)
    memset(clear + squares, 0, STRIDE)
    for square in range(squares):
        clear[square] = ~edges[square] & ALL_SIDES
    for square in range(squares):
        ways[square] = clear[square] | (turning_right(clear + square) | turning_left(clear + square)) << SIDES
    for square in range(squares):
        clear[square] &= ~(edges[square] >> SIDES)  # no diagonal step passes a door
    ways = board.steps
    for square in range(squares):
        ways[square] = ~edges[square] & ALL_SIDES | (
            turning_right(clear + square) & turning_left(clear + square)) << SIDES


cdef inline uint8_t onward(const uint8_t* clear, int first, int second) noexcept nogil:
    """The bit of the side `second`, if that is clear from the square beyond the side `first`."""
    return clear[OFFSET[first]] & 1 << second


cdef inline uint8_t turning_right(const uint8_t* clear) noexcept nogil:
    """The diagonals, from north-east as bit 0, that a step and a turn to the right reach by clear sides."""
    return clear[0] & (
        (onward(clear, NORTH, EAST) | onward(clear, EAST, SOUTH) | onward(clear, SOUTH, WEST)) >> 1
        | onward(clear, WEST, NORTH) << 3)


cdef inline uint8_t turning_left(const uint8_t* clear) noexcept nogil:
    return (clear[0] >> 1 | clear[0] << 3) & (
        onward(clear, EAST, NORTH) | onward(clear, SOUTH, EAST)
        | onward(clear, WEST, SOUTH) | onward(clear, NORTH, WEST))


cdef void hang_door(Board* board, int square, int side) noexcept nogil:
    cdef int other, turn, flank
    if side == EAST or side == SOUTH:
        square, side = square + OFFSET[side], opposite(side)
    other = square + OFFSET[side]
    board.edges[square] |= bit(SIDES + side)
    board.edges[other] |= bit(SIDES + opposite(side))
    if side == NORTH:
        board.north_door[square] = board.doors
    else:
        board.west_door[square] = board.doors
    board.door[board.doors] = Door(square, side)
    board.all_doors |= bit(board.doors)
    board.doors += 1
    board.flags[square] |= BY_DOOR
    board.flags[other] |= BY_DOOR
    for turn in range(1, SIDES, 2):
        flank = beside(board, square, (side + turn) % SIDES)
        if flank != NOWHERE:
            board.flags[flank] |= BY_DOOR
            board.flags[flank + OFFSET[side]] |= BY_DOOR


cdef void join_floors(Board* board, int lower, int upper) noexcept nogil:
    board.staircase[board.staircases][0] = lower
    board.staircase[board.staircases][1] = upper
    board.staircases += 1
    board.stairs[lower] = board.stairs[upper] = board.staircases


cdef void find_dead_ends(Board* board) noexcept nogil:
    cdef uint64_t once = 0, twice = 0, rooms
    cdef int index, room
    cdef Door door
    for index in range(board.doors):
        door = board.door[index]
        rooms = bit(board.room[door.square]) | bit(board.room[door.square + OFFSET[door.side]])
        # A diagonal could cut through a room whose door leads to another that is closed.
        twice |= once & rooms if has(rooms, CORRIDOR) else rooms
        once |= rooms
    for room in range(1, board.rooms + 1):
        if not has(twice, room):
            board.dead_ends |= bit(room)


cdef void divide_into_areas(Board* board) noexcept nogil:
    cdef int index
    for index in range(board.rows):
        board.area_row[index] = board.floor[index] * (VIEW // board.floors) + index % board.height // area_height(board)
    for index in range(board.width):
        board.area_column[index] = index // area_width(board)
