# The table top: sight, cover, steps, base contact and routes. One square is one inch, diagonals too.

from libc.stdint cimport uint16_t, uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport door_at
from zwar_env.core.grid cimport (
    EAST, MAX_HEIGHT, NORTH, NORTH_EAST, NORTH_WEST, SOUTH, SOUTH_EAST, SOUTH_WEST, STRIDE, WEST, column, direction_to,
    row, size, span,
)
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport Stage, stage_of, three_abreast
from .mission cimport BY_DOORS, IN_THE_OPEN, UNSEEN, Figure, Ground, Square
from .state cimport enemies_of, figure_of, ground_of, state_of, within

cdef enum:
    NO_ROUTE = 30000  # from here up a route only tells the straight distance
    CLIMB_LOW = 1  # AP
    CLIMB_STOREY = 3
    CLIMB_WINDOW = 3
    ZOMBIE_CLIMB = 2  # a low obstacle, or half a window

cdef enum:  # sets of three directions
    NORTHWARD = 0x91
    EASTWARD = 0x32
    SOUTHWARD = 0x64
    WESTWARD = 0xC8

cdef int survey(Ground* ground, const Stage* stage) except -1
cdef int trace(const Ground* ground, const Stage* stage, int start, int end, uint64_t open_doors) noexcept nogil
cdef int stride(const Ground* ground, const Stage* stage, int square, int direction, bint zombie) noexcept nogil


cdef inline const Square* square_of(const Table* t, int square) noexcept nogil:
    return &ground_of(t).square[square]


cdef inline int cover_from(const Table* t, int viewer, int target) noexcept nogil:
    """The cover of one square from another, or UNSEEN."""
    cdef const Ground* ground = ground_of(t)
    cdef int cover
    if ground.sight != NULL:
        cover = ground.sight[ground.square[viewer].cell * ground.cells + ground.square[target].cell]
        if not cover & BY_DOORS or state_of(t).open_doors == ground.mission.open_doors:
            return cover & ~BY_DOORS
    return trace(ground, stage_of(t), viewer, target, state_of(t).open_doors)


cdef inline const uint16_t* routes_to(const Table* t, int goal, bint zombie) noexcept nogil:
    """By cell."""
    return ground_of(t).route[zombie] + square_of(t, goal).cell * ground_of(t).cells


cdef inline int route(const Table* t, int square, int goal, bint zombie) noexcept nogil:
    return routes_to(t, goal, zombie)[square_of(t, square).cell]


cdef inline int doorways(const Table* t, int square) noexcept nogil:
    """The sides with an open door."""
    cdef uint64_t doors = square_of(t, square).doors
    cdef int side, found = 0
    while doors:
        side = pop(&doors)
        found |= has(state_of(t).open_doors, door_at(stage_of(t).board, square, side)) << side
    return found


cdef inline int vacant(const Table* t, int square, int directions) noexcept nogil:
    """Those of the directions, which stay on the map, that lead to no figure."""
    cdef const uint64_t* rows = state_of(t).occupied
    cdef int x = column(square), y = row(square)
    cdef int above = three_abreast(rows[max(y - 1, 0)], x), beside = three_abreast(rows[y], x)
    cdef int below = three_abreast(rows[min(y + 1, MAX_HEIGHT - 1)], x)
    return directions & ~((above >> 1 & 1) << NORTH | (beside >> 2) << EAST | (below >> 1 & 1) << SOUTH
                          | (beside & 1) << WEST | (above >> 2 & 1) << NORTH_EAST | (below >> 2 & 1) << SOUTH_EAST
                          | (below & 1) << SOUTH_WEST | (above & 1) << NORTH_WEST)


cdef inline int free_steps(const Table* t, int square) noexcept nogil:
    return vacant(t, square, square_of(t, square).steps | doorways(t, square))


cdef inline bint touches(const Table* t, int square, int other) noexcept nogil:
    """Whether bases on two squares would be in contact."""
    cdef int direction = direction_to(square, other)
    return direction >= 0 and has(square_of(t, square).touches | doorways(t, square), direction)


cdef inline uint64_t in_contact(const Table* t, int square, uint64_t figures) noexcept nogil:
    """Those of the figures whose base touches one on this square, which none of them is on."""
    cdef uint64_t found = within(t, square, 1, figures), rest = found
    cdef int figure
    if square_of(t, square).touches == 255:
        return found
    while rest:
        figure = pop(&rest)
        if not touches(t, square, figure_of(t, figure).at):
            found ^= bit(figure)
    return found


cdef inline uint64_t standing(const Table* t, uint64_t figures) noexcept nogil:
    cdef uint64_t found = 0
    cdef int figure
    while figures:
        figure = pop(&figures)
        found |= <uint64_t>(not figure_of(t, figure).prone) << figure
    return found


cdef inline uint64_t combatants(const Table* t, const Figure* f) noexcept nogil:
    """The enemies that hold a figure in hand-to-hand combat."""
    return standing(t, in_contact(t, f.at, enemies_of(t, f)))


cdef inline bint has_spotted(const Table* t, int figure, const Figure* target, int cover) noexcept nogil:
    return cover == IN_THE_OPEN or (cover != UNSEEN and has(target.spotted_by, figure))


cdef inline int bearing(int square, int other) noexcept nogil:
    """The compass direction that is nearest to that of another square."""
    cdef int dx = column(other) - column(square), dy = row(other) - row(square)
    cdef int across = (dx > 0) - (dx < 0) if 12 * size(dx) > 5 * size(dy) else 0
    cdef int along = (dy > 0) - (dy < 0) if 12 * size(dy) > 5 * size(dx) else 0
    return max(0, direction_to(STRIDE + 1, STRIDE + 1 + across + STRIDE * along))


cdef inline int nearest(const Table* t, int square, uint64_t figures) noexcept nogil:
    """The first of the nearest figures, or -1."""
    cdef int figure, least = 64 * NO_ROUTE
    if not figures:
        return -1
    while figures:
        figure = pop(&figures)
        least = min(least, 64 * span(square, figure_of(t, figure).at) + figure)
    return least & 63
