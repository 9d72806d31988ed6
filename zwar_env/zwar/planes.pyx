"""The observation's planes: the 13x13 view round a square."""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from ..core.bits cimport has, pop
from ..core.board cimport CORRIDOR, GROUND, MAX_ROOMS, Board, Door, floor_of, neighbour
from ..core.grid cimport (
    EAST, NORTH, NOWHERE, SOUTH, STAIRS, STRIDE, VIEW, VIEW_AREA, VIEW_RADIUS, WEST, column, row,
)
from ..core.view cimport area_of, index_in_view
from .actions cimport ASK_AREA, ASK_PLACE
from .goals cimport open_goals
from .layout cimport (
    PLANES, PLANE_CARD, PLANE_CHOICE, PLANE_DOOR_NORTH, PLANE_FACING, PLANE_GOAL, PLANE_GROUND, PLANE_HERO,
    PLANE_INFECTED, PLANE_ROOM, PLANE_SPAWN_POINT, PLANE_STAIRS, PLANE_WALL_NORTH, PLANE_WALL_WEST,
)
from .mission cimport CARD_KINDS, LYING, Mission
from .state cimport DEAD, IN_PLAY, Hero, Infected, State, World

cdef enum:
    PADDED = VIEW_AREA + 7  # a whole number of vectors, with room for the last row's overrun

cdef enum:  # the terrain's layers
    MARKS, ROOMS, GOALS, LAYERS

cdef enum:  # bits of MARKS
    GROUND_BIT, WALL_NORTH_BIT, WALL_WEST_BIT, SPAWN_BIT, STAIRS_BIT


cdef int _pitch(const Board* board) noexcept nogil:
    return board.width + VIEW + 2  # rows are read 16 bytes at a time


cdef int _layer_size(const Board* board) noexcept nogil:
    return _pitch(board) * board.floors * (board.height + VIEW - 1)


cdef int _corner(const Board* board, int centre) noexcept nogil:
    """Where a view's top left square lies in a layer, whose floors are padded by VIEW_RADIUS all round."""
    return (row(centre) + floor_of(board, centre) * (VIEW - 1)) * _pitch(board) + column(centre)


cdef int terrain_size(const Board* board) noexcept nogil:
    return LAYERS * _layer_size(board)


cdef void draw_terrain(const Mission* mission, uint8_t* terrain) noexcept nogil:
    """Fill zeroed memory with what never changes."""
    cdef const Board* board = &mission.board
    cdef int x, y, square, other, layer = _layer_size(board), pitch = _pitch(board)
    cdef uint8_t* cell
    for y in range(board.rows):
        for x in range(board.width):
            square = y * STRIDE + x
            if not board.flags[square] & GROUND:
                continue
            cell = terrain + _corner(board, square) + VIEW_RADIUS * (pitch + 1)
            cell[0] |= 1 << GROUND_BIT | (mission.spawns_at[square] != 0) << SPAWN_BIT
            cell[0] |= has(board.edges[square], NORTH) << WALL_NORTH_BIT
            cell[0] |= has(board.edges[square], WEST) << WALL_WEST_BIT
            cell[pitch] |= has(board.edges[square], SOUTH) << WALL_NORTH_BIT
            cell[1] |= has(board.edges[square], EAST) << WALL_WEST_BIT
            other = neighbour(board, square, STAIRS)
            if other != NOWHERE:
                cell[0] |= (1 if other > square else 2) << STAIRS_BIT
            cell[ROOMS * layer], cell[GOALS * layer] = board.room[square], mission.goals_at[square]


cdef inline void _crop(const uint8_t* corner, int pitch, uint8_t* view) noexcept nogil:
    cdef int y
    for y in range(VIEW):
        memcpy(view + y * VIEW, corner + y * pitch, 16)


cdef void _draw_terrain(const World* w, int centre, uint8_t* planes) noexcept nogil:
    cdef const uint8_t* corner = w.mission.terrain + _corner(w.board, centre)
    cdef int index, pitch = _pitch(w.board), layer = _layer_size(w.board)
    cdef uint8_t view[PADDED]
    cdef uint8_t room_state[MAX_ROOMS + 1]
    cdef uint8_t goals = open_goals(w)
    _crop(corner, pitch, view)
    for index in range(VIEW_AREA):
        planes[PLANE_GROUND * VIEW_AREA + index] = view[index] >> GROUND_BIT & 1
        planes[PLANE_WALL_NORTH * VIEW_AREA + index] = view[index] >> WALL_NORTH_BIT & 1
        planes[PLANE_WALL_WEST * VIEW_AREA + index] = view[index] >> WALL_WEST_BIT & 1
        planes[PLANE_SPAWN_POINT * VIEW_AREA + index] = view[index] >> SPAWN_BIT & 1
        planes[PLANE_STAIRS * VIEW_AREA + index] = view[index] >> STAIRS_BIT
    _crop(corner + GOALS * layer, pitch, view)
    for index in range(VIEW_AREA):
        planes[PLANE_GOAL * VIEW_AREA + index] = (view[index] & goals) != 0
    room_state[CORRIDOR] = 0
    for index in range(1, w.board.rooms + 1):
        room_state[index] = 3 - has(w.state.active, index) - has(w.state.searched, index)
    _crop(corner + ROOMS * layer, pitch, view)
    for index in range(VIEW_AREA):
        planes[PLANE_ROOM * VIEW_AREA + index] = room_state[view[index]]


cdef inline void _mark(
    const Board* board, int centre, uint8_t* planes, int plane, int square, int value
) noexcept nogil:
    """With the centre NOWHERE, the planes show the whole board's areas."""
    cdef int index = area_of(board, square) if centre == NOWHERE else index_in_view(board, centre, square)
    if index >= 0:
        planes[plane * VIEW_AREA + index] = value


cdef void _draw_doors(const World* w, int centre, uint8_t* planes) noexcept nogil:
    cdef const State* s = w.state
    cdef const Door* door
    cdef int index
    for index in range(w.board.doors):
        door = &w.board.door[index]
        _mark(w.board, centre, planes, PLANE_DOOR_NORTH + (door.side == WEST), door.square,
              2 - has(s.destroyed, index) + has(s.closed, index) + has(s.sealed, index))


cdef void _draw_pieces(const World* w, int centre, uint8_t* planes) noexcept nogil:
    cdef const State* s = w.state
    cdef const Board* board = w.board
    cdef const Hero* hero
    cdef const Infected* infected
    cdef uint64_t rest = s.on_board
    cdef int index
    for index in range(s.cards):
        if s.card[index].holder == LYING:
            _mark(board, centre, planes, PLANE_CARD, s.card[index].at, 1 + s.card[index].kind)
    for index in range(w.mission.heroes):
        hero = &s.hero[index]
        if hero.status == IN_PLAY or hero.status == DEAD:
            _mark(board, centre, planes, PLANE_HERO, hero.at,
                  4 if hero.status == DEAD else 1 + hero.prone + (hero.grapplers != 0))
        if hero.charge_at != NOWHERE:
            _mark(board, centre, planes, PLANE_CARD, hero.charge_at, 1 + CARD_KINDS)
    while rest:
        infected = &s.unit[pop(&rest)]
        _mark(board, centre, planes, PLANE_INFECTED, infected.at, 1 + infected.breed)
        _mark(board, centre, planes, PLANE_FACING, infected.at, 0 if infected.prone else 1 + infected.facing)
    if s.decision == ASK_AREA or s.decision == ASK_PLACE:
        for index in range(board.rows):
            rest = s.choices[index]
            while rest:
                _mark(board, centre, planes, PLANE_CHOICE, index * STRIDE + pop(&rest), 1)


cdef void draw_view(const World* w, int centre, uint8_t* planes) noexcept nogil:
    """Write every plane for the view round a square or, round NOWHERE, the pieces by area."""
    if centre == NOWHERE:
        memset(planes, 0, PLANES * VIEW_AREA)
    else:
        memset(planes + PLANE_DOOR_NORTH * VIEW_AREA, 0, (PLANES - PLANE_DOOR_NORTH) * VIEW_AREA)
        _draw_terrain(w, centre, planes)
        _draw_doors(w, centre, planes)
    _draw_pieces(w, centre, planes)
