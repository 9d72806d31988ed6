"""Builds a Board, and owns its memory."""

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free

from ..bits cimport bit
from ..grid cimport COMPASS, MAX_FLOORS, MAX_HEIGHT, MAX_ROWS, MAX_WIDTH, STRIDE, VIEW, column, opposite
from .view cimport area_height, area_width
from .wavefront cimport draw_lanes, lanes_size

from itertools import count

cdef enum:
    LAYERS = 8  # the arrays by square

BOARD_LIMITS = {
    "width": MAX_WIDTH,
    "height": MAX_HEIGHT,
    "floors": MAX_FLOORS,
    "rows": MAX_ROWS,
    "doors": MAX_DOORS,
    "rooms": MAX_ROOMS,
    "stairs": MAX_STAIRS,
}

cdef object identities = count(1)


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
        board.identity = next(identities)
        board.width, board.height, board.floors = width, height, floors
        board.rows = floors * height
        board.squares = board.rows * STRIDE
        for line in range(board.rows):
            board.floor[line] = line // height
        if not len(ground) == len(walls) == len(rooms) == board.squares:
            raise ValueError(f"ground, walls and rooms must each hold {board.squares} bytes")
        self.memory = <uint8_t*>calloc(LAYERS, board.squares)
        if self.memory == NULL:
            raise MemoryError
        share_memory(board, self.memory)
        lay_ground(board, ground, rooms)
        raise_walls(board, walls)
        for square, side in doors:
            hang_door(board, square, side)
        board.all_doors = (<object>1 << board.doors) - 1
        for one, other in stairs:
            join_floors(board, min(one, other), max(one, other))
        find_neighbours(board)
        find_dead_ends(board)
        divide_into_areas(board)
        if lanes_size(board):
            board.lanes = <uint32_t*>calloc(lanes_size(board), sizeof(uint32_t))
            if board.lanes == NULL:
                raise MemoryError
            draw_lanes(board)

    def __dealloc__(self):
        free(self.board.sights)
        free(self.board.lanes)
        free(self.memory)

    def describe(self):
        """Every field of the board as plain data."""
        cdef Board* board = &self.board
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
            "staircase": [board.staircase[index] for index in range(board.staircases)],
            "flags": board.flags[:squares],
            "edges": board.edges[:squares],
            "steps": board.steps[:squares],
            "nears": board.nears[:squares],
            "room": board.room[:squares],
            "north_door": board.north_door[:squares],
            "west_door": board.west_door[:squares],
            "stairs": board.stairs[:squares],
        }


cdef void share_memory(Board* board, uint8_t* memory) noexcept:
    board.flags = memory
    board.edges = board.flags + board.squares
    board.steps = board.edges + board.squares
    board.nears = board.steps + board.squares
    board.room = board.nears + board.squares
    board.north_door = board.room + board.squares
    board.west_door = board.north_door + board.squares
    board.stairs = board.west_door + board.squares


cdef bint is_ground(const Board* board, int square) noexcept:
    return 0 <= square < board.squares and board.flags[square] & GROUND


cdef int beside(const Board* board, int square, int direction) noexcept:
    """The square in that direction, walls aside, or NOWHERE beyond the edge of the floor."""
    cdef int x = column(square) + DX[direction], y = floor_row(board, square) + DY[direction]
    return square + OFFSET[direction] if 0 <= x < board.width and 0 <= y < board.height else NOWHERE


cdef int lay_ground(Board* board, const uint8_t* ground, const uint8_t* rooms) except -1:
    cdef int square, room
    cdef uint64_t seen = bit(CORRIDOR)
    cdef Extent* extent
    board.extent[CORRIDOR] = Extent(0, 0, board.width - 1, board.rows - 1)
    for square in range(board.squares):
        if not ground[square] or column(square) >= board.width:
            continue
        room = rooms[square]
        if room > MAX_ROOMS:
            raise ValueError(f"a board has at most {MAX_ROOMS} rooms")
        board.flags[square] = GROUND
        board.room[square] = room
        board.rooms = max(board.rooms, room)
        extent = &board.extent[room]
        if not has(seen, room):
            seen |= bit(room)
            extent[0] = Extent(column(square), row(square), column(square), row(square))
        extent.left = min(extent.left, column(square))
        extent.right = max(extent.right, column(square))
        extent.bottom = max(extent.bottom, row(square))
    return 0


cdef void raise_walls(Board* board, const uint8_t* walls) noexcept:
    cdef int square, side, other
    for square in range(board.squares):
        for side in range(SIDES):
            other = beside(board, square, side) if is_ground(board, square) else NOWHERE
            if not is_ground(board, other) or has(walls[square], side) or has(walls[other], opposite(side)):
                board.edges[square] |= bit(side)


cdef int hang_door(Board* board, int square, int side) except -1:
    cdef int other, turn, flank
    if board.doors == MAX_DOORS:
        raise ValueError(f"a board has at most {MAX_DOORS} doors")
    if not (is_ground(board, square) and 0 <= side < SIDES) or (board.edges[square] >> side) & 0x11:
        raise ValueError(f"door {board.doors} is not on a plain edge between two squares")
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
    board.doors += 1
    board.flags[square] |= BY_DOOR
    board.flags[other] |= BY_DOOR
    for turn in range(1, SIDES, 2):
        flank = beside(board, square, (side + turn) % SIDES)
        if flank != NOWHERE:
            board.flags[flank] |= BY_DOOR
            board.flags[flank + OFFSET[side]] |= BY_DOOR
    return 0


cdef int join_floors(Board* board, int lower, int upper) except -1:
    if board.staircases == MAX_STAIRS:
        raise ValueError(f"a board has at most {MAX_STAIRS} staircases")
    if (not (is_ground(board, lower) and is_ground(board, upper))
            or floor_of(board, upper) != floor_of(board, lower) + 1
            or board.room[lower] or board.room[upper] or board.stairs[lower] or board.stairs[upper]):
        raise ValueError(f"staircase {board.staircases} must join free corridor squares of adjacent floors")
    board.staircase[board.staircases][0] = lower
    board.staircase[board.staircases][1] = upper
    board.staircases += 1
    board.stairs[lower] = board.stairs[upper] = board.staircases
    return 0


cdef bint is_step(const Board* board, int square, int direction) noexcept:
    cdef uint64_t every_door = ~<uint64_t>0
    if direction < SIDES:
        return not has(board.edges[square], direction)
    return (way_round(board, square, across(direction), along(direction), every_door)
            and way_round(board, square, along(direction), across(direction), every_door))


cdef void find_neighbours(Board* board) noexcept:
    cdef int square, direction
    for square in range(board.squares):
        if is_ground(board, square):
            for direction in range(COMPASS):
                board.steps[square] |= is_step(board, square, direction) << direction
                board.nears[square] |= touches(board, square, direction, 0) << direction


cdef void find_dead_ends(Board* board) noexcept:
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


cdef void divide_into_areas(Board* board) noexcept:
    cdef int index
    for index in range(board.rows):
        board.area_row[index] = board.floor[index] * (VIEW // board.floors) + index % board.height // area_height(board)
    for index in range(board.width):
        board.area_column[index] = index // area_width(board)
