"""Distance fields as waves of bits: each pass moves the whole front one square, a row to a word.

It takes about a fifth of the time of a queue, but gives no order, and needs rows of at most 32 squares.
"""

from libc.stdint cimport int16_t, int8_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from ..batch.prefetch cimport wipe
from ..bits cimport has, lowest, pop
from ..grid cimport (
    COMPASS, EAST, MAX_ROWS, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, STRIDE, WEST, column, row,
)
from .board cimport GROUND, Board, nears_from, steps_from

cdef enum:
    WORD = 32
    GROUPS = 4  # of eight squares, in a word
    BLOCK = 4  # rows are padded to whole vectors
    DIGITS = 7  # of a distance, so that a byte holds it or -1

# Board.lanes holds sets of squares, one after another: for each metric and direction those with a way out in
# that direction, and then each room's, corridors first.
cdef enum:
    ROOM_LANES = 2 * COMPASS

cdef extern from * nogil:
    """
    /* The eight bits of a byte, one to each byte of a word. */
    #define SPREAD_1(n) ((((n) * 0x0101010101010101ULL & 0x8040201008040201ULL) + 0x7F7F7F7F7F7F7F7FULL) >> 7 \\
        & 0x0101010101010101ULL)
    #define SPREAD_4(n) SPREAD_1(n), SPREAD_1(n + 1), SPREAD_1(n + 2), SPREAD_1(n + 3)
    #define SPREAD_16(n) SPREAD_4(n), SPREAD_4(n + 4), SPREAD_4(n + 8), SPREAD_4(n + 12)
    #define SPREAD_64(n) SPREAD_16(n), SPREAD_16(n + 16), SPREAD_16(n + 32), SPREAD_16(n + 48)
    static const uint64_t SPREAD[256] = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};
    """
    const uint64_t SPREAD[256]
    const bint LITTLE_END "(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)"


cdef inline int _lines(const Board* board) noexcept nogil:
    return (board.rows + BLOCK - 1) // BLOCK * BLOCK


cdef inline uint32_t _mark(int square) noexcept nogil:
    return <uint32_t>1 << column(square)


cdef int lanes_size(const Board* board) noexcept nogil:
    """In words; 0 if waves cannot serve the board."""
    return (ROOM_LANES + board.rooms + 1) * _lines(board) if board.width <= WORD and LITTLE_END else 0


cdef void draw_lanes(Board* board) noexcept nogil:
    """Fill the board's zeroed lanes."""
    cdef int square, direction, lines = _lines(board)
    cdef uint32_t* lane
    for square in range(board.squares):
        if board.flags[square] & GROUND:
            lane = board.lanes + row(square)
            lane[(ROOM_LANES + board.room[square]) * lines] |= _mark(square)
            for direction in range(COMPASS):
                lane[direction * lines] |= has(board.steps[square], direction) * _mark(square)
                lane[(COMPASS + direction) * lines] |= has(board.nears[square], direction) * _mark(square)


cdef void _bar_doors(const Board* board, bint by_steps, uint64_t barred, uint32_t* ways) noexcept nogil:
    """Take out the ways that the barred doors cut, all of which start within a square of a door's."""
    cdef uint64_t rest = barred, cut
    cdef int x, y, square, door, lines = _lines(board)
    while rest:
        door = board.door[pop(&rest)].square
        for y in range(max(0, row(door) - 1), min(board.rows, row(door) + 2)):
            for x in range(max(0, column(door) - 1), min(board.width, column(door) + 2)):
                square = y * STRIDE + x
                if by_steps:
                    cut = board.steps[square] & ~steps_from(board, square, barred)
                else:
                    cut = board.nears[square] & ~nears_from(board, square, barred)
                while cut:
                    ways[pop(&cut) * lines + y] &= ~_mark(square)


cdef inline uint32_t _advance(
    const uint32_t* ways, const uint32_t* front, uint32_t* unreached, uint32_t* reached, int lines
) noexcept nogil:
    """Ways go in both directions, so a square is reached if one of its own leads to the front."""
    cdef int y
    cdef uint32_t above, level, below, moved = 0
    for y in range(lines):
        above, level, below = front[y - 1], front[y], front[y + 1]
        reached[y] = unreached[y] & (
            above & ways[NORTH * lines + y] | below & ways[SOUTH * lines + y]
            | level >> 1 & ways[EAST * lines + y] | level << 1 & ways[WEST * lines + y]
            | above >> 1 & ways[NORTH_EAST * lines + y] | above << 1 & ways[NORTH_WEST * lines + y]
            | below >> 1 & ways[SOUTH_EAST * lines + y] | below << 1 & ways[SOUTH_WEST * lines + y])
        moved |= reached[y]
    return moved


cdef inline uint32_t _climb(
    const Board* board, const uint32_t* front, const uint32_t* unreached, uint32_t* reached
) noexcept nogil:
    cdef int index, start, end
    cdef uint32_t moved = 0
    for index in range(2 * board.staircases):
        start, end = board.staircase[index >> 1][index & 1], board.staircase[index >> 1][~index & 1]
        if front[row(start)] & _mark(start) and unreached[row(end)] & _mark(end):
            reached[row(end)] |= _mark(end)
            moved = 1
    return moved


cdef void _write_field(
    const Board* board, uint32_t* digits, int used, const uint32_t* found, uint16_t* field
) noexcept nogil:
    """Turn each digit's set of squares, in Gray code, into a number for each square."""
    cdef int digit, y, x, group, lines = _lines(board)
    cdef uint64_t eight
    cdef uint64_t packed[GROUPS]
    for digit in reversed(range(used - 1)):
        for y in range(lines):
            digits[digit * lines + y] ^= digits[(digit + 1) * lines + y]
    memset(packed, 0xFF, sizeof(packed))
    for y in range(board.rows):
        for group in range((board.width + 7) // 8):
            eight = SPREAD[(<const uint8_t*>&found[y])[group] ^ 0xFF] * 0xFF
            for digit in range(DIGITS - 1):
                eight |= SPREAD[(<const uint8_t*>&digits[digit * lines + y])[group]] << digit
            if used == DIGITS:
                eight |= SPREAD[(<const uint8_t*>&digits[(DIGITS - 1) * lines + y])[group]] << (DIGITS - 1)
            packed[group] = eight
        for x in range(WORD):
            field[y * STRIDE + x] = (<const int8_t*>packed)[x]  # -1 widens to FAR


cdef bint spread_waves(
    const Board* board, bint by_steps, uint64_t barred, uint64_t rooms, const int16_t* sources, int length,
    uint16_t* field,
) noexcept nogil:
    """Fill the field for the board's squares; false, with no field, if the board or a distance is too large."""
    cdef uint32_t ways[COMPASS * MAX_ROWS]
    cdef uint32_t digits[DIGITS * MAX_ROWS]
    cdef uint32_t front[MAX_ROWS + 2 * BLOCK]
    cdef uint32_t reached[MAX_ROWS]
    cdef uint32_t unreached[MAX_ROWS]
    cdef uint32_t found[MAX_ROWS]
    cdef int index, y, distance, lines = _lines(board)
    cdef uint32_t* digit
    if board.lanes == NULL:
        return False
    memcpy(ways, board.lanes + (0 if by_steps else COMPASS * lines), COMPASS * lines * sizeof(uint32_t))
    _bar_doors(board, by_steps, barred, ways)
    wipe(digits, DIGITS * lines * sizeof(uint32_t))
    wipe(front, (lines + 2 * BLOCK) * sizeof(uint32_t))
    for index in range(length):
        front[BLOCK + row(sources[index])] |= _mark(sources[index])
    wipe(found, lines * sizeof(uint32_t))
    for index in range(board.rooms + 1):
        for y in range(lines if has(rooms, index) else 0):
            found[y] |= board.lanes[(ROOM_LANES + index) * lines + y]
    for y in range(lines):
        unreached[y] = found[y] & ~front[BLOCK + y]
        found[y] |= front[BLOCK + y]
    for distance in range(1, 1 << DIGITS):
        if not (_advance(ways, front + BLOCK, unreached, reached, lines)
                | _climb(board, front + BLOCK, unreached, reached)):
            for y in range(lines):
                found[y] &= ~unreached[y]
            _write_field(board, digits, DIGITS if distance > 1 << (DIGITS - 1) else DIGITS - 1, found, field)
            return True
        # In Gray code one digit changes with each square of distance, for all that are not yet reached.
        digit = digits + lowest(distance) * lines
        for y in range(lines):
            digit[y] ^= unreached[y]
            unreached[y] &= ~reached[y]
            front[BLOCK + y] = reached[y]
    return False
