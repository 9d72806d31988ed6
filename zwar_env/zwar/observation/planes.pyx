"""The observation's planes: the 13x13 view round a square."""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from zwar_env.core.batch.prefetch cimport prefetch_bytes
from zwar_env.core.portable cimport wipe
from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport CORRIDOR, GROUND, Board, Extent, floor_of
from zwar_env.core.geometry.view cimport area_of
from zwar_env.core.grid cimport (
    EAST, NORTH, NOWHERE, SIDES, SOUTH, STRIDE, VIEW, VIEW_AREA, VIEW_RADIUS, WEST, column, row,
)
from ..engine.actions cimport ASK_AREA, ASK_GRAPPLER, ASK_PLACE, THROW
from ..engine.flow cimport top
from ..engine.mission cimport Mission
from ..engine.state cimport Frame, Hero, Infected, State, World
from ..enums cimport AGENT_Z, CARD_KINDS, DEAD, IN_PLAY, LYING
from ..rules.attacking.attacks cimport declared_attack
from ..rules.missions.goals cimport open_goals
from .layout cimport (
    PLANES, PLANE_CARD, PLANE_CHOICE, PLANE_DOOR_NORTH, PLANE_DOOR_WEST, PLANE_FACING, PLANE_GOAL, PLANE_GROUND,
    PLANE_HERO, PLANE_INFECTED, PLANE_ROOM, PLANE_SPAWN_POINT, PLANE_STAIRS, PLANE_WALL_NORTH, PLANE_WALL_WEST,
)

cdef enum:  # the terrain's layers
    MARKS, ROOMS, GOALS, LAYERS

cdef enum:  # bits of MARKS, in the order of those of `ground` in tables.pxd
    GROUND_BIT, WALL_NORTH_BIT, WALL_WEST_BIT, SPAWN_BIT, DOOR_NORTH_BIT, DOOR_WEST_BIT, STAIRS_BIT

cdef enum:
    CLOSED = 3  # in the planes of rooms and of doors


cdef struct Crop:  # a view, cut to its floor
    int left, upper, first_row
    unsigned int rows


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
    cdef int x, y, end, square, width = board.width, layer = _layer_size(board), pitch = _pitch(board)
    cdef uint8_t edges[STRIDE]  # of one row, with none for a solid square
    cdef const uint8_t* flags
    cdef const uint8_t* spawns
    cdef uint8_t* line
    for y in range(board.rows):
        square = y * STRIDE
        line = terrain + _corner(board, square) + VIEW_RADIUS * (pitch + 1)
        flags, spawns = board.flags + square, mission.spawns_at + square
        for x in range(STRIDE):
            edges[x] = board.edges[square + x] * (flags[x] & GROUND)
        for x in range(width):
            line[x] |= (
                (flags[x] & GROUND) << GROUND_BIT | (spawns[x] != 0) << SPAWN_BIT
                | (edges[x] >> NORTH & 1) << WALL_NORTH_BIT | (edges[x] >> WEST & 1) << WALL_WEST_BIT
                | (edges[x] >> SIDES + NORTH & 1) << DOOR_NORTH_BIT | (edges[x] >> SIDES + WEST & 1) << DOOR_WEST_BIT)
        for x in range(width):
            line[pitch + x] = (edges[x] >> SOUTH & 1) << WALL_NORTH_BIT
        for x in range(width):
            line[1 + x] |= (edges[x] >> EAST & 1) << WALL_WEST_BIT
        memcpy(line + ROOMS * layer, board.room + square, width)
        memcpy(line + GOALS * layer, mission.goals_at + square, width)
    for end in range(2 * board.staircases):
        square = board.staircase[end >> 1][end & 1]
        terrain[_corner(board, square) + VIEW_RADIUS * (pitch + 1)] |= (1 + (end & 1)) << STAIRS_BIT


cdef inline void _cut(const uint8_t* corner, int pitch, uint8_t* view) noexcept nogil:
    cdef int y
    memset(view + PADDED - 16, 0, 16)
    for y in range(VIEW):
        memcpy(view + y * VIEW, corner + y * pitch, 16)


cdef void cut_marks(const World* w, int centre, uint8_t* view) noexcept nogil:
    _cut(w.mission.terrain + _corner(w.board, centre), _pitch(w.board), view)


cdef void prefetch_marks(const World* w, int centre) noexcept nogil:
    prefetch_bytes(w.mission.terrain + _corner(w.board, centre), VIEW * _pitch(w.board))


cdef inline void _plane(uint8_t* planes, int plane, const uint8_t* view, uint8_t bits, uint8_t value) noexcept nogil:
    """Write `value` where the view has any of the bits. It runs over into the next plane, so go in order."""
    cdef int index
    cdef uint8_t marked
    for index in range(PADDED):
        marked = view[index] & bits
        planes[plane * VIEW_AREA + index] = value if marked else 0


cdef void _draw_terrain(const World* w, int centre, uint8_t* planes) noexcept nogil:
    cdef const uint8_t* corner = w.mission.terrain + _corner(w.board, centre)
    cdef int index, pitch = _pitch(w.board), layer = _layer_size(w.board)
    cdef uint8_t marks[PADDED]
    cdef uint8_t rooms[PADDED]
    cdef uint8_t goals[PADDED]
    cdef uint8_t room, lower
    cdef uint64_t rest = w.state.active & ~bit(CORRIDOR)
    cdef const Extent* extent
    _cut(corner, pitch, marks)
    _cut(corner + ROOMS * layer, pitch, rooms)
    _cut(corner + GOALS * layer, pitch, goals)
    _plane(planes, PLANE_GROUND, marks, 1 << GROUND_BIT, 1)
    _plane(planes, PLANE_WALL_NORTH, marks, 1 << WALL_NORTH_BIT, 1)
    _plane(planes, PLANE_WALL_WEST, marks, 1 << WALL_WEST_BIT, 1)
    _plane(planes, PLANE_SPAWN_POINT, marks, 1 << SPAWN_BIT, 1)
    for index in range(PADDED):
        planes[PLANE_STAIRS * VIEW_AREA + index] = marks[index] >> STAIRS_BIT
    _plane(planes, PLANE_GOAL, goals, open_goals(w), 1)
    _plane(planes, PLANE_ROOM, rooms, 0xFF, CLOSED)
    while rest:
        room = pop(&rest)
        extent = &w.board.extent[room]
        if (extent.left - VIEW_RADIUS <= column(centre) <= extent.right + VIEW_RADIUS
                and extent.top - VIEW_RADIUS <= row(centre) <= extent.bottom + VIEW_RADIUS):
            lower = 1 + has(w.state.searched, room)
            for index in range(PADDED):
                planes[PLANE_ROOM * VIEW_AREA + index] -= lower if rooms[index] == room else <uint8_t>0
    _plane(planes, PLANE_DOOR_NORTH, marks, 1 << DOOR_NORTH_BIT, CLOSED)
    _plane(planes, PLANE_DOOR_WEST, marks, 1 << DOOR_WEST_BIT, CLOSED)
    wipe(planes + PLANE_CARD * VIEW_AREA, (PLANES - PLANE_CARD) * VIEW_AREA)


cdef inline uint8_t* _cell(
    const Board* board, const Crop* crop, int square, uint8_t* planes, uint8_t* unseen
) noexcept nogil:
    """A square's place in the first plane, or `unseen`. With no crop, the planes show the board's areas."""
    cdef unsigned int x, line
    if crop == NULL:
        return planes + area_of(board, square)
    x, line = column(square) - crop.left, row(square) - crop.first_row
    planes += (row(square) - crop.upper) * VIEW + <int>x
    return planes if (x < VIEW) & (line < crop.rows) else unseen


cdef inline int _square_chosen(const World* w) noexcept nogil:
    """Where the grappler being picked is swept to, or the grenade being answered will land; or NOWHERE."""
    cdef const Frame* attack = declared_attack(w) if w.mission.mode == AGENT_Z else NULL
    if w.state.seat >= 0 and w.state.decision == ASK_GRAPPLER:
        return top(w).square
    return attack.square if attack != NULL and attack.verb == THROW else NOWHERE


cdef inline void _draw_pieces(const World* w, const Crop* crop, uint8_t* planes) noexcept nogil:
    cdef const State* s = w.state
    cdef const Board* board = w.board
    cdef const Hero* hero
    cdef const Infected* infected
    cdef uint8_t unseen[PLANES * VIEW_AREA]  # writing here is quicker than a branch that is hard to predict
    cdef uint8_t* cell
    cdef uint64_t rest = (~s.closed | s.sealed) & board.all_doors if crop != NULL else 0
    cdef int index
    while rest:
        index = pop(&rest)
        cell = _cell(board, crop, board.door[index].square, planes, unseen)
        cell[(PLANE_DOOR_NORTH + (board.door[index].side == WEST)) * VIEW_AREA] = (
            CLOSED + 1 if has(s.sealed, index) else CLOSED - 1 - has(s.destroyed, index))
    for index in range(s.cards):
        if s.card[index].holder == LYING:
            _cell(board, crop, s.card[index].at, planes, unseen)[PLANE_CARD * VIEW_AREA] = 1 + s.card[index].kind
    for index in range(w.mission.heroes):
        hero = &s.hero[index]
        if hero.status == IN_PLAY or hero.status == DEAD:
            _cell(board, crop, hero.at, planes, unseen)[PLANE_HERO * VIEW_AREA] = (
                4 if hero.status == DEAD else 1 + hero.prone + (hero.grapplers != 0))
        if hero.charge_at != NOWHERE:
            _cell(board, crop, hero.charge_at, planes, unseen)[PLANE_CARD * VIEW_AREA] = 1 + CARD_KINDS
    rest = s.on_board
    while rest:
        infected = &s.unit[pop(&rest)]
        cell = _cell(board, crop, infected.at, planes, unseen)
        cell[PLANE_INFECTED * VIEW_AREA] = 1 + infected.breed
        cell[PLANE_FACING * VIEW_AREA] = (1 + infected.facing) * (1 - infected.prone)
    for index in range(board.rows if s.decision == ASK_AREA or s.decision == ASK_PLACE else 0):
        rest = s.choices[index]
        while rest:
            _cell(board, crop, index * STRIDE + pop(&rest), planes, unseen)[PLANE_CHOICE * VIEW_AREA] = 1
    index = _square_chosen(w)
    if index != NOWHERE:
        _cell(board, crop, index, planes, unseen)[PLANE_CHOICE * VIEW_AREA] = 1


cdef void draw_view(const World* w, int centre, uint8_t* planes) noexcept nogil:
    """Write every plane for the view round a square or, round NOWHERE, the pieces by area."""
    cdef Crop crop
    cdef int floor_start
    if centre == NOWHERE:
        memset(planes, 0, PLANES * VIEW_AREA)
        _draw_pieces(w, NULL, planes)
        return
    floor_start = floor_of(w.board, centre) * w.board.height
    crop.left, crop.upper = column(centre) - VIEW_RADIUS, row(centre) - VIEW_RADIUS
    crop.first_row = max(crop.upper, floor_start)
    crop.rows = min(crop.upper + VIEW, floor_start + w.board.height) - crop.first_row
    _draw_terrain(w, centre, planes)
    _draw_pieces(w, &crop, planes)
