"""Distance fields as waves of bits: each pass moves the whole front one square, 256 squares at a time.

It is many times faster than a queue, but gives no order.
"""

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from ..batch.prefetch cimport LINE, line_from, prefetch, prefetch_bytes
from ..portable cimport HAS_AVX2, swap_bytes, wipe
from ..bits cimport bit, contains, erase, insert, lowest, pop
from ..grid cimport (
    COMPASS, DX, EAST, MAX_ROWS, NORTH, NORTH_EAST, NORTH_WEST, OFFSET, SIDES, SOUTH, SOUTH_EAST, SOUTH_WEST, STRIDE,
    WEST, column, opposite, row,
)
from .board cimport GROUND, MAX_STAIRS, Board, Door, nears_from

cdef extern from * nogil:
    """
    #if ZWAR_GNU
    /* The compiler splits a block into whatever vectors the processor has. */
    typedef uint64_t zwar_block __attribute__((vector_size(32), may_alias));
    #define ZWAR_EVERY(word) ((zwar_block){word, word, word, word})
    #define ZWAR_ANY(block) (((block)[0] | (block)[1] | (block)[2] | (block)[3]) != 0)
    #define ZWAR_TURN(block, by) \\
        ((zwar_block){(block)[by], (block)[(by + 1) % 4], (block)[(by + 2) % 4], (block)[(by + 3) % 4]})
    #else
    typedef uint64_t zwar_block;
    #define ZWAR_EVERY(word) ((zwar_block)(word))
    #define ZWAR_ANY(block) ((block) != 0)
    #define ZWAR_TURN(block, by) (block)
    #endif

    /* The one search, compiled a second time for wider vectors. */
    static inline int zwar_search(void *task);
    #if ZWAR_MAY_HAVE_AVX2
    __attribute__((target("avx2"), flatten))
    #endif
    static int zwar_search_avx2(void *task) { return zwar_search(task); }
    """
    ctypedef uint64_t Block "zwar_block"  # four words, or in plain C one; the operators act on each
    Block every "ZWAR_EVERY"(uint64_t word)
    bint any_of "ZWAR_ANY"(Block block)
    Block turned "ZWAR_TURN"(Block block, int by)  # word n is the block's word n + by
    bint search_avx2 "zwar_search_avx2"(void* task)
    enum:
        BLOCK_BYTES "(ZWAR_GNU ? 32 : 8)"
    const int FLIP "(ZWAR_BIG_ENDIAN ? 7 : 0)"  # byte n ^ FLIP holds a word's nth lowest

# A set of squares is a few blocks, each word of which has two rows of 32 columns or one of 64. Rows are dealt to the
# blocks in turn, so that the rows above and below a block's are those of the blocks before and after it.
cdef enum:
    BLOCK_BITS = 8 * BLOCK_BYTES
    NARROW = 32
    MAX_BLOCKS = MAX_ROWS * STRIDE // BLOCK_BITS
    DIGITS = 8  # of a distance
    UNREACHED = 255

# Board.lanes holds, for each metric, block and direction, the squares with a way out in that direction, moved to
# the column that it leads to. Then come the set of all ground and each room's, corridors first. Last is
# Board.openings.
cdef enum:
    GROUND_LANES = 2 * COMPASS
    ROOM_LANES = GROUND_LANES + 1


cdef struct Shape:
    int blocks, row_bits


cdef struct Task:
    const Board* board
    Shape shape
    const Block* ways
    Block* allowed
    Block* reached
    uint16_t* field


cdef bint avx2 = HAS_AVX2


def use_avx2(bint wanted):
    """Choose between the two builds of the search, where the processor runs both. They give the same fields."""
    global avx2
    avx2 = wanted and HAS_AVX2


cdef inline Shape _shape(const Board* board) noexcept nogil:
    cdef int row_bits = NARROW if board.width <= NARROW else STRIDE
    return Shape((board.rows * row_bits + BLOCK_BITS - 1) // BLOCK_BITS, row_bits)


cdef inline Block* _lanes(const Board* board) noexcept nogil:
    return <Block*>line_from(board.lanes)


cdef inline int _place(Shape shape, int square) noexcept nogil:
    """A square's bit in a set."""
    return row(square) % shape.blocks * BLOCK_BITS + row(square) // shape.blocks * shape.row_bits + column(square)


cdef inline int _way(int place, int direction) noexcept nogil:
    """The bit, among a metric's lanes, for the way out of a square."""
    return (place // BLOCK_BITS * COMPASS + direction) * BLOCK_BITS + place % BLOCK_BITS + DX[direction]


cdef int lanes_size(const Board* board) noexcept nogil:
    """In words of 32 bits, with room to align the lanes and the openings."""
    return ((ROOM_LANES + board.rooms + 1) * _shape(board).blocks * BLOCK_BYTES + 2 * (LINE + board.squares)) // 4


cdef inline uint64_t _eight(const uint8_t* squares) noexcept nogil:
    """As one word, with the first lowest."""
    cdef uint64_t eight
    memcpy(&eight, squares, sizeof(eight))
    return swap_bytes(eight) if FLIP else eight


cdef inline uint64_t _gather(uint64_t eight, int which) noexcept nogil:
    """One bit of each byte."""
    return (eight >> which & 0x0101010101010101ULL) * 0x0102040810204080ULL >> 56


cdef void draw_lanes(Board* board) noexcept nogil:
    """Fill the board's zeroed lanes."""
    cdef Shape shape = _shape(board)
    cdef Block* lanes = _lanes(board)
    cdef uint8_t* lane
    cdef uint64_t steps, nears, ground, members
    cdef int y, group, place, square, room, direction, index
    for y in range(board.rows):
        for group in range((board.width + 7) // 8):
            square = y * STRIDE + 8 * group
            place = _place(shape, square)
            lane = <uint8_t*>(lanes + place // BLOCK_BITS * COMPASS) + (place % BLOCK_BITS // 8 ^ FLIP)
            steps, nears = _eight(board.steps + square), _eight(board.nears + square)
            for direction in range(COMPASS):
                lane[direction * BLOCK_BYTES] = _gather(steps, direction)
                lane[(shape.blocks * COMPASS + direction) * BLOCK_BYTES] = _gather(nears, direction)
            ground = _gather(_eight(board.flags + square), lowest(GROUND))
            (<uint8_t*>(lanes + GROUND_LANES * shape.blocks))[place // 8 ^ FLIP] = ground
            while ground:
                room = board.room[square + lowest(ground)]
                members = _eight(board.room + square) ^ room * 0x0101010101010101ULL
                members = _gather(0x8080808080808080ULL - members, 7)  # the bytes that are zero
                (<uint8_t*>(lanes + (ROOM_LANES + room) * shape.blocks))[place // 8 ^ FLIP] = members & ground
                ground &= ~members
    for index in range(GROUND_LANES * shape.blocks):
        if DX[index % COMPASS]:
            lanes[index] = lanes[index] << 1 if DX[index % COMPASS] > 0 else lanes[index] >> 1
    board.openings = <uint16_t*>line_from(lanes + (ROOM_LANES + board.rooms + 1) * shape.blocks)
    for square in range(board.squares):
        board.openings[square] = board.steps[square] & ~(board.edges[square] >> SIDES) | board.nears[square] << COMPASS


cdef void prefetch_lanes(const Board* board) noexcept nogil:
    """Ask for all that floods read at once, which is quicker than waiting for each part in turn."""
    cdef const char* steps = <const char*>_lanes(board)
    cdef const char* nears = steps + COMPASS * _shape(board).blocks * BLOCK_BYTES
    prefetch_bytes(nears, <const char*>board.openings - nears)
    prefetch_bytes(steps, nears - steps)


cdef inline void _unite_rooms(const Board* board, Shape shape, uint64_t rooms, Block* squares) noexcept nogil:
    """Mostly few rooms are left out, so they are taken from the whole."""
    cdef const Block* lanes = _lanes(board)
    cdef uint64_t rest = ~rooms & (~<uint64_t>0 >> (63 - board.rooms))
    cdef int block, lane
    for block in range(shape.blocks):
        squares[block] = lanes[GROUND_LANES * shape.blocks + block]
    while rest:
        lane = ROOM_LANES + pop(&rest)
        for block in range(shape.blocks):
            squares[block] &= ~lanes[lane * shape.blocks + block]


cdef void ground_of_rooms(const Board* board, uint64_t rooms, uint64_t* squares) noexcept nogil:
    """Write the set of the rooms' squares, a row to a word."""
    cdef Block united[MAX_BLOCKS]
    cdef Shape shape = _shape(board)
    cdef int y, place
    _unite_rooms(board, shape, rooms, united)
    for y in range(board.rows):
        place = _place(shape, y * STRIDE)
        squares[y] = (<uint64_t*>united)[place // 64] >> place % 64 & ~<uint64_t>0 >> (64 - shape.row_bits)


cdef void _bar_doors(const Board* board, Shape shape, bint by_steps, uint64_t barred, Block* ways) noexcept nogil:
    """Take out the ways that the barred doors cut: the step through each, and diagonals round its posts."""
    cdef uint64_t rest = barred, cut
    cdef int x, y, square
    cdef Door door
    while rest:
        door = board.door[pop(&rest)]
        if by_steps:
            erase(<uint64_t*>ways, _way(_place(shape, door.square), door.side))
            erase(<uint64_t*>ways, _way(_place(shape, door.square + OFFSET[door.side]), opposite(door.side)))
            continue
        for y in range(max(0, row(door.square) - 1), min(board.rows, row(door.square) + 1 + (door.side == WEST))):
            for x in range(max(0, column(door.square) - 1),
                           min(board.width, column(door.square) + 1 + (door.side == NORTH))):
                square = y * STRIDE + x
                cut = board.nears[square] & ~nears_from(board, square, barred)
                while cut:
                    erase(<uint64_t*>ways, _way(_place(shape, square), pop(&cut)))


cdef inline bint _advance(
    Shape shape, const Block* ways, const Block* allowed, Block* reached, Block* digit
) noexcept nogil:
    """Ways go in both directions, so a square is reached if one of its own leads to a square that was."""
    cdef Block level = reached[0], last = reached[shape.blocks - 1], moved = every(0), below, fresh
    cdef Block above = turned(last, 3), beneath = turned(level, 1)
    cdef int block
    if shape.row_bits == NARROW:
        above, beneath = last << NARROW | above >> NARROW, level >> NARROW | beneath << NARROW
    for block in range(shape.blocks):
        below = reached[block + 1] if block + 1 < shape.blocks else beneath
        fresh = allowed[block] & ~level & (
            (above & ways[NORTH] | below & ways[SOUTH])
            | (above & ways[NORTH_EAST] | level & ways[EAST] | below & ways[SOUTH_EAST]) >> 1
            | (above & ways[NORTH_WEST] | level & ways[WEST] | below & ways[SOUTH_WEST]) << 1)
        # In Gray code one digit changes with each square of distance, for all that are not yet reached.
        digit[block] ^= ~level
        reached[block] = level | fresh
        moved |= fresh
        above, level = level, below
        ways += COMPASS
    return any_of(moved)


cdef inline void _swap(Block* digits, int apart, uint64_t mask) noexcept nogil:
    cdef Block differing
    cdef int digit
    for digit in range(DIGITS):
        if not digit & apart:
            differing = (digits[digit] >> apart ^ digits[digit + apart]) & every(mask)
            digits[digit + apart] ^= differing
            digits[digit] ^= differing << apart


cdef inline void _write_block(const Task* task, Shape shape, const Block* gray, int block) noexcept nogil:
    """Turn each digit's set of squares into a number for each square."""
    cdef Block digits[DIGITS]
    cdef Block binary = every(0)
    cdef uint8_t distances[BLOCK_BITS]
    cdef const uint8_t* line = distances
    cdef uint16_t* field
    cdef int digit, group, x, y = block
    for digit in reversed(range(DIGITS)):
        binary ^= gray[digit * shape.blocks + block]
        digits[digit] = binary | ~task.reached[block]
    # Transpose eight bits by eight, after which byte n of digits[x] is the distance of square 8n + x.
    _swap(digits, 1, 0x5555555555555555ULL)
    _swap(digits, 2, 0x3333333333333333ULL)
    _swap(digits, 4, 0x0F0F0F0F0F0F0F0FULL)
    for group in range(BLOCK_BYTES):
        for x in range(8):
            distances[8 * group + x] = (<const uint8_t*>digits)[x * BLOCK_BYTES + (group ^ FLIP)]
    while y < task.board.rows:
        field = task.field + y * STRIDE
        for x in range(shape.row_bits):
            field[x] = line[x] | (0xFF00 if line[x] == UNREACHED else 0)
        line += shape.row_bits
        y += shape.blocks


cdef inline bint _spread(const Task* task, Shape shape) noexcept nogil:
    cdef const Board* board = task.board
    cdef const Block* ways = task.ways
    cdef const Block* allowed = task.allowed
    cdef Block* reached = task.reached
    cdef Block gray[DIGITS * MAX_BLOCKS]
    cdef int places[2 * MAX_STAIRS]  # by end
    cdef uint64_t rest, due, unused = bit(2 * board.staircases) - 1
    cdef int index, distance
    cdef bint moved
    wipe(&gray[0], DIGITS * shape.blocks * BLOCK_BYTES)
    for index in range(2 * board.staircases):
        places[index] = _place(shape, board.staircase[index >> 1][index & 1])
    for distance in range(1, UNREACHED + 1):
        if distance <= board.rows:  # a field that is not in the cache of fields is seldom in the processor's
            prefetch(task.field + (distance - 1) * STRIDE)
            prefetch(task.field + (distance - 1) * STRIDE + shape.row_bits - 1)
        rest, due = unused, 0
        while rest:
            index = pop(&rest)
            due |= <uint64_t>contains(<uint64_t*>reached, places[index ^ 1]) << index
        moved = _advance(shape, ways, allowed, reached, gray + lowest(distance) * shape.blocks)
        unused ^= due
        while due:
            index = places[pop(&due)]
            if contains(<uint64_t*>allowed, index):
                insert(<uint64_t*>reached, index)
                moved = True
        if not moved:
            for index in range(shape.blocks):
                _write_block(task, shape, gray, index)
            return True
    return False


cdef inline bint _search "zwar_search"(void* given) noexcept nogil:
    """Constant shapes let the compiler unroll the loops, and most of all for the usual 24 rows."""
    cdef const Task* task = <const Task*>given
    if task.shape.row_bits != NARROW:
        return _spread(task, Shape(task.shape.blocks, STRIDE))
    if task.shape.blocks == 3:
        return _spread(task, Shape(3, NARROW))
    return _spread(task, Shape(task.shape.blocks, NARROW))


cdef bint spread_waves(
    const Board* board, bint by_steps, uint64_t barred, uint64_t rooms, const int16_t* sources, int length,
    uint16_t* field,
) noexcept nogil:
    """Fill the field for the board's squares; false, with no field, if a distance is too large."""
    cdef Block ways[COMPASS * MAX_BLOCKS]
    cdef Block allowed[MAX_BLOCKS]
    cdef Block reached[MAX_BLOCKS]
    cdef Shape shape = _shape(board)
    cdef Task task
    cdef int index
    task.board, task.shape, task.ways = board, shape, _lanes(board)
    task.allowed, task.reached, task.field = &allowed[0], &reached[0], field
    if not by_steps:
        task.ways += COMPASS * shape.blocks
    prefetch_bytes(task.ways, min(shape.blocks, 4) * COMPASS * BLOCK_BYTES)
    if barred:
        memcpy(ways, task.ways, COMPASS * shape.blocks * BLOCK_BYTES)
        _bar_doors(board, shape, by_steps, barred, ways)
        task.ways = ways
    _unite_rooms(board, shape, rooms, allowed)
    for index in range(shape.blocks):
        reached[index] = every(0)
    for index in range(length):
        insert(<uint64_t*>reached, _place(shape, sources[index]))
    return search_avx2(&task) if avx2 else _search(&task)
