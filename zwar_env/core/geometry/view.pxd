# The 13x13 view round a square, and the whole board pooled to 13x13 areas.

from ..grid cimport NOWHERE, STRIDE, VIEW, VIEW_RADIUS, column, row
from .board cimport Board, floor_of, floor_row


cdef inline int square_in_view(const Board* board, int centre, int index) noexcept nogil:
    """The square at an index of the view, or NOWHERE off the centre's floor."""
    cdef int dx = index % VIEW - VIEW_RADIUS, dy = index // VIEW - VIEW_RADIUS
    if 0 <= column(centre) + dx < board.width and 0 <= floor_row(board, centre) + dy < board.height:
        return centre + dy * STRIDE + dx
    return NOWHERE


cdef inline int index_in_view(const Board* board, int centre, int square) noexcept nogil:
    """The index of a square in the view, or -1."""
    cdef unsigned int x = column(square) - column(centre) + VIEW_RADIUS
    cdef unsigned int y = row(square) - row(centre) + VIEW_RADIUS
    if x < VIEW and y < VIEW and floor_of(board, square) == floor_of(board, centre):
        return y * VIEW + x
    return -1


# Floors share the 13 rows of areas equally. MAX_ROWS keeps every area within one view.

cdef inline int area_width(const Board* board) noexcept nogil:
    return (board.width + VIEW - 1) // VIEW


cdef inline int area_height(const Board* board) noexcept nogil:
    cdef int rows = VIEW // board.floors
    return (board.height + rows - 1) // rows


cdef inline int area_of(const Board* board, int square) noexcept nogil:
    return board.area_row[row(square)] * VIEW + board.area_column[column(square)]


cdef inline int area_centre(const Board* board, int area) noexcept nogil:
    cdef int rows = VIEW // board.floors, wide = area_width(board), high = area_height(board)
    cdef int x = min(area % VIEW * wide + wide // 2, board.width - 1)
    cdef int y = min(area // VIEW % rows * high + high // 2, board.height - 1)
    return (area // VIEW // rows * board.height + y) * STRIDE + x
