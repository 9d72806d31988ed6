# The way that an infected takes: a shortest route by steps, with figures ignored.

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport has
from zwar_env.core.geometry.board cimport floor_row, neighbour, shut, steps_from
from zwar_env.core.geometry.paths cimport FAR, slopes
from zwar_env.core.grid cimport COMPASS, DX, DY, MAX_ROWS, SIDES, STAIRS, column, row
from ...board.figures cimport is_free
from ...engine.state cimport World

cdef extern from * nogil:  # directions, a byte for each set of three squares from west to east
    const uint64_t ABOVE "0x9111901081018000ULL"
    const uint64_t ABREAST "0x0A020A0208000800ULL"
    const uint64_t BELOW "0x6424602044044000ULL"

cdef int passing_steps(const World* w, const uint16_t* route, int square, int goal, int movement) noexcept nogil
cdef int next_step(const World* w, int square, int goal) noexcept nogil
cdef int heading_for(const World* w, int square, int hero, bint charging) noexcept nogil


cdef inline int _doorways(const World* w, int square) noexcept nogil:
    """The sides with a door. A mover's sight reads `openings` too, so it is the likeliest table to be at hand."""
    return (w.board.openings[square] ^ w.board.openings[square] >> COMPASS) & ((1 << SIDES) - 1)


cdef inline bint meets_closed_door(const World* w, int square, int direction) noexcept nogil:
    return has(_doorways(w, square), direction) and shut(w.board, square, direction, w.state.closed)


cdef inline int shorter_steps(const World* w, const uint16_t* route, int square, uint64_t barred) noexcept nogil:
    cdef int steps = steps_from(w.board, square, barred) if _doorways(w, square) else w.board.openings[square] & 0xFF
    return slopes(w.board, route, square, 1) & (steps | 1 << STAIRS) if route[square] != FAR else 0


cdef inline int _directions(uint64_t table, uint64_t line, int x) noexcept nogil:
    """Of the squares of a row's set that lie in or beside column `x`."""
    return table >> 8 * ((line << 1 >> x & 1) | (line >> x & 3) << 1) & 0xFF


cdef inline int free_steps(const World* w, int square, int steps) noexcept nogil:
    """Those that lead to a free square or, if there are none, to a door that can be opened."""
    cdef const uint64_t* taken = w.state.occupied
    cdef int side, x = column(square), y = row(square)
    cdef int found = steps & ~(_directions(ABOVE, taken[max(y - 1, 0)], x) | _directions(ABREAST, taken[y], x)
                               | _directions(BELOW, taken[min(y + 1, MAX_ROWS - 1)], x))
    if has(steps, STAIRS) and not is_free(w, neighbour(w.board, square, STAIRS)):
        found ^= 1 << STAIRS
    if _doorways(w, square) and not found:
        for side in range(SIDES):
            found |= steps & meets_closed_door(w, square, side) << side
    return found


cdef inline int straightest(const World* w, int square, int goal, int steps) noexcept nogil:
    """The step that ends closest to the goal in a straight line, and then the first in compass order."""
    cdef int direction, other, x, y, least = 1 << 30
    cdef int dx = column(square) - column(goal), dy = floor_row(w.board, square) - floor_row(w.board, goal)
    for direction in range(COMPASS):
        x, y = dx + DX[direction], dy + DY[direction]
        least = min(least, (x * x + y * y) << 4 | direction | (~steps >> direction & 1) << 30)
    if has(steps, STAIRS):
        other = neighbour(w.board, square, STAIRS)
        x, y = column(other) - column(goal), floor_row(w.board, other) - floor_row(w.board, goal)
        least = min(least, (x * x + y * y) << 4 | STAIRS)
    return least & 15 if steps else -1
