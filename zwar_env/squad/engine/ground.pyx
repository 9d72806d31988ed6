"""The tables that a scenario's map gives: its steps, and the routes to its exits."""

from libc.stdint cimport int16_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, contains, erase, has, insert
from zwar_env.core.geometry.board cimport across, along, door_at
from zwar_env.core.grid cimport COMPASS, EAST, MAX_HEIGHT, OFFSET, SIDES, SOUTH, SOUTH_EAST, STRIDE, column, row
from zwar_env.kit.engine cimport SQUARES, stage_of
from ..rules.movement cimport kind_of_step, step_cost, turn_cost
from .geometry cimport obstructive
from .mission cimport CHARACTERS, DOOR, EXIT, KINDS, NO_ROUTE, PACES, WALKING, Ways, mission_of
from .pairs cimport half_at


cdef struct Queue:  # a ring of squares, which holds each at most once
    int first, length
    int16_t square[<int>SQUARES]
    uint64_t held[<int>MAX_HEIGHT]


cdef void _find_steps(const Table* t, Ground* ground) noexcept:
    """No step enters an obstacle, and no diagonal cuts the corner of one."""
    cdef int square, way, pace, facing
    for pace in range(<int>PACES):
        for facing in range(SIDES):
            for way in range(COMPASS):
                ground.step_cost[pace][facing][way] = mission_of(t).cost[pace][kind_of_step(facing, way)]
    for square in range(stage_of(t).height * STRIDE):
        for way in range(0 if obstructive(t, square) else COMPASS):
            if not has(stage_of(t).board.steps[square], way) or obstructive(t, square + OFFSET[way]):
                continue
            if way < SIDES or not (obstructive(t, square + OFFSET[across(way)])
                                   or obstructive(t, square + OFFSET[along(way)])):
                ground.steps[square] |= 1 << way


cdef void _sort_doors(const Table* t, Ground* ground) noexcept:
    cdef int door, square, line
    for door in range(stage_of(t).board.doors):
        square = stage_of(t).board.door[door].square
        for line in range(column(square), stage_of(t).width):
            ground.doors_west[line + 1] |= bit(door)
        for line in range(row(square), stage_of(t).height):
            ground.doors_north[line + 1] |= bit(door)


cdef void _fold(const Table* t, Ground* ground) noexcept:
    cdef int y, x, place, steps, strip, width = stage_of(t).width, height = stage_of(t).height
    cdef int strips = 2 * (64 // width)
    cdef Ways* ways
    ground.fold.words = (height + strips - 1) // strips
    for y in range(height):
        strip = y // ground.fold.words
        ground.fold.start[y] = y % ground.fold.words * 128 + strip % 2 * 64 + strip // 2 * width
        for x in range(width):
            place, steps = ground.fold.start[y] + x, ground.steps[y * STRIDE + x]
            ways = &ground.ways[place >> 7]
            half_at(&ways.east, place)[0] |= <uint64_t>has(steps, EAST) << (place & 63)
            half_at(&ways.south, place)[0] |= <uint64_t>has(steps, SOUTH) << (place & 63)
            half_at(&ways.block, place)[0] |= <uint64_t>has(steps, SOUTH_EAST) << (place & 63)


cdef int _shortest_route(const Table* t, const Ground* ground, int square, int facing) noexcept:
    cdef int way, cost, least = ground.route[square][facing]
    for way in range(COMPASS):
        if has(ground.steps[square], way):
            cost = step_cost(t, WALKING, square, facing, way)
            if way < SIDES and door_at(stage_of(t).board, square, way) >= 0:
                cost += mission_of(t).cost[<int>WALKING][<int>DOOR]
            least = min(least, cost + ground.route[square + OFFSET[way]][facing])
        if way < SIDES:
            least = min(least, turn_cost(t, WALKING, facing, way) + ground.route[square][way])
    return least


cdef void _queue_around(Queue* queue, const Ground* ground, int square) noexcept:
    """The square and those a step away, since their routes may now be shorter."""
    cdef int way, other
    for way in range(COMPASS + 1):
        other = square + OFFSET[way] if has(ground.steps[square], way) else square
        if not contains(queue.held, other):
            insert(queue.held, other)
            queue.square[(queue.first + queue.length) % SQUARES] = other
            queue.length += 1


cdef void _find_routes(const Table* t, Ground* ground) noexcept:
    cdef int square, facing, least, who
    cdef Queue queue
    memset(&queue, 0, sizeof(queue))
    for square in range(<int>SQUARES):
        if stage_of(t).terrain[square] == EXIT:
            _queue_around(&queue, ground, square)
    for square in range(stage_of(t).height * STRIDE if queue.length else 0):
        for facing in range(SIDES):
            ground.route[square][facing] = 0 if stage_of(t).terrain[square] == EXIT else NO_ROUTE
    while queue.length:
        square = queue.square[queue.first]
        queue.first, queue.length = (queue.first + 1) % SQUARES, queue.length - 1
        erase(queue.held, square)
        for facing in range(SIDES):
            least = _shortest_route(t, ground, square, facing)
            if least < ground.route[square][facing]:
                ground.route[square][facing] = least
                _queue_around(&queue, ground, square)
    ground.longest = 1
    for who in range(<int>CHARACTERS):
        least = ground.route[mission_of(t).character[who].at][mission_of(t).character[who].facing]
        if least < NO_ROUTE:
            ground.longest = max(ground.longest, least)


cdef void _describe_kinds(const Table* t, Ground* ground) noexcept:
    cdef int kind
    ground.unhurt[0][:] = [1, 1, 0, False]
    for kind in range(<int>KINDS):
        ground.unhurt[kind + 1][:] = [2 + kind, mission_of(t).kind[kind].move, mission_of(t).kind[kind].hits, False]


cdef void fill_ground(const Table* t, Ground* ground) noexcept:
    """`ground` is the table's own, and is all zeros."""
    _find_steps(t, ground)
    _sort_doors(t, ground)
    _fold(t, ground)
    _find_routes(t, ground)
    _describe_kinds(t, ground)
