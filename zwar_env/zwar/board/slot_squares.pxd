# The squares of all the slots side by side, so that each measure is taken eight at a time.

from libc.stdint cimport int16_t

from zwar_env.core.geometry.board cimport Board, floor_of
from zwar_env.core.grid cimport MAX_WIDTH, STRIDE, apart, column, row
from ..engine.actions cimport SLOTS


cdef struct Spots:
    int16_t x[SLOTS]
    int16_t y[SLOTS]  # in the stacked rows
    int16_t floor[SLOTS]


cdef inline void spread_out(const Board* board, const int16_t* squares, Spots* spots) noexcept nogil:
    cdef int index
    cdef int16_t y, height = board.height, two = 2 * height, three = 3 * height
    for index in range(SLOTS):
        y = squares[index] >> 6
        spots.x[index], spots.y[index] = squares[index] & (STRIDE - 1), y
        spots.floor[index] = <int16_t>(y >= height) + <int16_t>(y >= two) + <int16_t>(y >= three)


cdef inline void measure_spans(const Board* board, const Spots* spots, int square, int16_t* spans) noexcept nogil:
    """Each spot's span from a square, plus MAX_WIDTH on another floor."""
    cdef int16_t x = column(square), y = row(square), floor = floor_of(board, square), wide, high, elsewhere
    cdef int index
    for index in range(SLOTS):
        wide, high = apart(spots.x[index], x), apart(spots.y[index], y)
        elsewhere = MAX_WIDTH if spots.floor[index] != floor else 0
        spans[index] = (wide if wide > high else high) + elsewhere
