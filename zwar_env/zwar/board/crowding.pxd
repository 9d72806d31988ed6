# Which of the squares round one are free, from the rows of `occupied`.

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit
from zwar_env.core.grid cimport COMPASS, DX, DY, MAX_ROWS, column, row
from ..engine.state cimport World


cdef inline int free_around(const World* w, int square, int distance) noexcept nogil:
    """The compass directions in which the square at a distance is free. Off the board it may say either."""
    cdef uint64_t line
    cdef uint32_t lines[3]
    cdef int index, direction, turn = (column(square) - distance) & 63, taken = 0
    for index in range(3):
        line = w.state.occupied[(row(square) + (index - 1) * distance) & (MAX_ROWS - 1)]
        lines[index] = line >> turn | line << (-turn & 63)
    for direction in range(COMPASS):
        taken |= (lines[DY[direction] + 1] >> (DX[direction] + 1) * distance & 1) << direction
    return taken ^ (bit(COMPASS) - 1)
