"""Surveying a map when it is loaded, so that a step only looks things up."""

from libc.stdint cimport int16_t, uint8_t
from libc.stdlib cimport malloc

from zwar_env.core.geometry.sight cimport TABLE_SQUARES
from zwar_env.core.grid cimport COMPASS, DX, DY, EAST, NORTH, OFFSET, SIDES, SOUTH, WEST
from zwar_env.kit.engine cimport PLAIN_EDGE, SOLID, SQUARES, WALL
from .mission cimport (
    BARRIER, DOOR, FENCE, HARD, HEDGE, HIGH_FENCE, MEDIUM, ROOF, RUBBLE, SCRUB, SOFT, THIRD_ROOF, WINDOW,
)

cdef enum:
    ROUTE_PER_AP = 6  # half inches
    UNREACHED = 0xFF00  # adding a stride does not overflow it
    GOALS_AT_ONCE = 32


cdef struct Line:
    const Ground* ground
    const Stage* stage
    uint64_t open_doors
    int start, end
    bint level  # both ends are on one storey


cdef inline int _crossing(const Line* line, int square, int side) noexcept nogil:
    """The cover that an edge gives. The viewer's own gives none, and a sloping line meets only the target's."""
    cdef int edge = line.stage.edge[square][side]
    if edge == PLAIN_EDGE:
        return IN_THE_OPEN
    if edge == WALL:
        return UNSEEN
    if edge >= DOOR:
        return IN_THE_OPEN if has(line.open_doors, door_at(line.stage.board, square, side)) else UNSEEN
    if square + OFFSET[side] != line.end and (square == line.start or not _on_the_level(line, square)):
        return IN_THE_OPEN
    return HARD if edge == BARRIER else MEDIUM if edge == FENCE or edge == WINDOW else SOFT


cdef inline bint _on_the_level(const Line* line, int square) noexcept nogil:
    return line.level and line.ground.square[square].storey == line.ground.square[line.end].storey


cdef inline int _round(const Line* line, int square, int first, int second) noexcept nogil:
    cdef int cover = _crossing(line, square, first)
    return cover if cover == UNSEEN else max(cover, _crossing(line, square + OFFSET[first], second))


cdef int trace(const Ground* ground, const Stage* stage, int start, int end, uint64_t open_doors) noexcept nogil:
    """The best cover on the line between two centres, at half a storey above each. Core's `walk_line` has the way."""
    cdef int dx = column(end) - column(start), dy = row(end) - row(start), length = span(start, end)
    cdef int sideways = EAST if dx > 0 else WEST, upright = SOUTH if dy > 0 else NORTH
    cdef int low = ground.square[start].storey, rise = ground.square[end].storey - low
    cdef Line line = Line(ground, stage, open_doors, start, end, rise == 0)
    cdef int lead, square = start, cover = ground.square[end].cover
    dx, dy = size(dx), size(dy)
    lead = dx - dy
    while square != end and cover != UNSEEN:
        if lead > 0:
            cover = max(cover, _crossing(&line, square, sideways))
            square, lead = square + OFFSET[sideways], lead - 2 * dy
        elif lead < 0:
            cover = max(cover, _crossing(&line, square, upright))
            square, lead = square + OFFSET[upright], lead + 2 * dx
        else:
            cover = max(cover, min(_round(&line, square, sideways, upright), _round(&line, square, upright, sideways)))
            square, lead = square + OFFSET[sideways] + OFFSET[upright], lead + 2 * (dx - dy)
        if 2 * length * (ground.square[square].storey - low) > length + 2 * rise * (
                size(column(square) - column(start)) if dx >= dy else size(row(square) - row(start))) and square != end:
            return UNSEEN
        if _on_the_level(&line, square):
            cover = max(cover, ground.square[square].cover)
    return cover


cdef void _survey_sides(Ground* ground, const Stage* stage, int square) noexcept nogil:
    cdef Square* here = &ground.square[square]
    cdef int side, edge, storeys
    cdef bint low
    for side in range(SIDES):
        edge = stage.edge[square][side]
        if edge == WALL:
            continue
        storeys = size(ground.square[square + OFFSET[side]].storey - here.storey)
        low = HEDGE <= edge <= BARRIER
        if edge >= DOOR:  # the scenario's reader allows none between storeys
            here.doors |= 1 << side
        elif storeys or edge == HIGH_FENCE:
            here.climb[0][side] = CLIMB_STOREY * (storeys + (edge == HIGH_FENCE)) + CLIMB_WINDOW * (edge == WINDOW)
        elif edge == PLAIN_EDGE:
            here.steps |= 1 << side
        else:
            here.climb[0][side], here.climb[1][side] = CLIMB_LOW if low else CLIMB_WINDOW, ZOMBIE_CLIMB
            here.touches |= low << side


cdef void _survey_diagonals(Ground* ground, int square) noexcept nogil:
    """A diagonal step needs both ways round to be plain steps."""
    cdef Square* here = &ground.square[square]
    cdef int direction, across, along
    for direction in range(SIDES, COMPASS):
        across, along = EAST if DX[direction] > 0 else WEST, SOUTH if DY[direction] > 0 else NORTH
        if (has(here.steps, across) and has(ground.square[square + OFFSET[across]].steps, along)
                and has(here.steps, along) and has(ground.square[square + OFFSET[along]].steps, across)):
            here.steps |= 1 << direction
    here.touches |= here.steps
    for direction in range(COMPASS):
        ground.step_rows[row(square)][direction] |= <uint64_t>has(here.steps, direction) << column(square)


cdef int stride(const Ground* ground, const Stage* stage, int square, int direction, bint zombie) noexcept nogil:
    """What a step, a door or a climb adds to a route; 0 if there is none. Diagonals add more, for straight routes."""
    cdef const Square* here = &ground.square[square]
    if has(here.steps, direction):
        return 2 if direction < SIDES else 3
    if direction >= SIDES:
        return 0
    if has(here.doors, direction):
        return 2 + ROUTE_PER_AP
    return ROUTE_PER_AP * here.climb[zombie][direction] * (1 + (zombie and stage.edge[square][direction] == WINDOW))


cdef inline bint _shorten(uint16_t* routes, const uint16_t* onward, uint16_t length, int goals) noexcept nogil:
    """Let a cell's routes go by a neighbour, where that is shorter. It returns whether any is."""
    cdef uint16_t shortest, changed = 0
    cdef int goal
    for goal in range(goals):  # vectorised
        shortest = min(routes[goal], <uint16_t>(onward[goal] + length))
        changed |= shortest ^ routes[goal]
        routes[goal] = shortest
    return changed != 0


cdef uint16_t* _find_routes(
    const Ground* ground, const Stage* stage, const int16_t* squares, bint zombie, uint64_t barred
) except NULL:
    """A new table of the routes that pass none of the `barred` doors.

    A route is as long either way, so one flood serves a run of goals, whose lengths lie side by side.
    """
    cdef uint8_t strides[SQUARES][COMPASS]
    cdef int16_t queue[SQUARES]  # a ring of cells
    cdef uint8_t queued[SQUARES]
    cdef uint16_t* routes = <uint16_t*>malloc(ground.cells * ground.cells * sizeof(uint16_t))
    cdef int cells = ground.cells, first_goal = 0, goals, goal, cell, direction, beyond, taken, added
    if routes == NULL:
        raise MemoryError
    for cell in range(cells):
        queued[cell] = False
        for direction in range(COMPASS):
            strides[cell][direction] = stride(ground, stage, squares[cell], direction, zombie)
            if (has(ground.square[squares[cell]].doors, direction)
                    and has(barred, door_at(stage.board, squares[cell], direction))):
                strides[cell][direction] = 0
        for goal in range(cells):
            routes[cell * cells + goal] = UNREACHED
        routes[cell * cells + cell] = 0
    while first_goal < cells:
        goals = min(<int>GOALS_AT_ONCE, cells - first_goal)
        for goal in range(goals):
            queue[goal], queued[first_goal + goal] = first_goal + goal, True
        taken, added = 0, goals
        while taken < added:
            cell, taken = queue[taken % SQUARES], taken + 1
            queued[cell] = False
            for direction in range(COMPASS):
                if strides[cell][direction]:
                    beyond = ground.square[squares[cell] + OFFSET[direction]].cell
                    if _shorten(routes + beyond * cells + first_goal, routes + cell * cells + first_goal,
                                strides[cell][direction], goals) and not queued[beyond]:
                        queue[added % SQUARES], queued[beyond], added = beyond, True, added + 1
        first_goal += goals
    for cell in range(cells):
        for goal in range(cells):
            if routes[cell * cells + goal] >= NO_ROUTE:
                routes[cell * cells + goal] = NO_ROUTE + 2 * span(squares[cell], squares[goal])
    return routes


cdef void _tabulate_sight(Ground* ground, const Stage* stage, const int16_t* squares) noexcept nogil:
    cdef int cell, other, cover
    for cell in range(ground.cells):
        for other in range(ground.cells):
            cover = trace(ground, stage, squares[cell], squares[other], stage.board.all_doors)
            if (stage.board.doors and cover != UNSEEN
                    and cover != trace(ground, stage, squares[cell], squares[other], 0)):
                cover = BY_DOORS | trace(ground, stage, squares[cell], squares[other], ground.mission.open_doors)
            ground.sight[cell * ground.cells + other] = cover


cdef int survey(Ground* ground, const Stage* stage) except -1:
    """Fill a zeroed ground. Its owner frees the tables."""
    cdef int16_t squares[SQUARES]
    cdef uint64_t shut = stage.board.all_doors & ~ground.mission.open_doors
    cdef int square, kind, cell, zombie
    for square in range(SQUARES):
        kind = stage.terrain[square]
        if kind != SOLID:
            ground.square[square].cell, squares[ground.cells] = ground.cells, square
            ground.square[square].storey = kind - ROOF + 1 if ROOF <= kind <= THIRD_ROOF else 0
            ground.square[square].cover = kind - SCRUB + SOFT if SCRUB <= kind <= RUBBLE else IN_THE_OPEN
            ground.cells += 1
    for cell in range(ground.cells):
        _survey_sides(ground, stage, squares[cell])
    for cell in range(ground.cells):
        _survey_diagonals(ground, squares[cell])
    for zombie in range(2):
        ground.route[zombie] = _find_routes(ground, stage, squares, zombie, 0)
    if ground.cells <= TABLE_SQUARES:
        if shut and not ground.mission.versus:
            ground.zed_route = _find_routes(ground, stage, squares, True, shut)
        ground.sight = <uint8_t*>malloc(ground.cells * ground.cells)
        if ground.sight == NULL:
            raise MemoryError
        _tabulate_sight(ground, stage, squares)
    return 0
