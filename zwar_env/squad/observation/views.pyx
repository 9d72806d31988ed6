"""What the local, board and flat views add to the entity view: their planes, and features of several columns."""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport count, has, pop
from zwar_env.core.features cimport share, small, squashed
from zwar_env.core.geometry.board cimport Door
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport COMPASS, NORTH, NOWHERE, VIEW_AREA, column, row, size
from zwar_env.kit.engine cimport NORTH_PLANE, WEST_PLANE, is_over, mark, stage_of, tabled
from ..engine.mission cimport (
    CHARACTERS, CLOSED_DOOR, FACE_DOWN, FINDS, NOBODY, OPEN_DOOR, SPAWN_POINTS, WEAPONS, ZOMBIES, Mission, Zombie,
    ground_of, mission_of,
)
from ..engine.state cimport DECISIONS, PHASES, State, state_of
from ..rules.grenades cimport throw_centre
from .entities cimport MOST_LEAD, CharacterRow, Entities, aiming, weigh_throws
from .routes cimport route_of

cdef enum:  # the places of the features that are refined, in the blocks of features.py
    G_ROUND = 1
    G_ROUNDS_LEFT = 2
    G_ROUTE = 19
    C_DX = 2
    C_COVERING = 9
    C_LEAD = 12
    DX = 1  # of a zombie or a spawn point
    ZOMBIE_FEATURES = 13


cdef struct Features:
    float game[26 + DECISIONS + PHASES + FINDS]
    float directions[COMPASS][8]
    float characters[<int>CHARACTERS][C_LEAD + WEAPONS]
    float weapons[<int>WEAPONS][8]
    float zombies[<int>ZOMBIES][<int>ZOMBIE_FEATURES]
    float spawn_points[<int>SPAWN_POINTS][4]


cdef inline void _put_offset(float* out, int start, int square) noexcept nogil:
    out[0], out[1] = tabled(column(square) - column(start)), tabled(row(square) - row(start))


cdef void _offsets_from(const Table* t, int start, Features* out) noexcept nogil:
    """Features measure from the character, even while the focus is on the arc of its throw."""
    cdef const State* s = state_of(t)
    cdef int index
    for index in range(<int>CHARACTERS):
        if has(s.standing, index):
            _put_offset(&out.characters[index][<int>C_DX], start, s.character[index].at)
    for index in range(<int>ZOMBIES):
        if has(s.alive, s.listed[index]):
            _put_offset(&out.zombies[index][<int>DX], start, s.zombie[s.listed[index]].at)
    for index in range(mission_of(t).points):
        _put_offset(&out.spawn_points[index][<int>DX], start, mission_of(t).point[index])


cdef void _keep_places(const State* s, Features* out) noexcept nogil:
    """In a game that is over, a zombie's features keep the row that they had at the last decision."""
    cdef int place, feature, rank = count(s.alive)
    for place in range(ZOMBIES - 1, -1, -1):
        rank -= has(s.alive, s.listed[place])
        for feature in range(<int>ZOMBIE_FEATURES):
            out.zombies[place][feature] = out.zombies[rank][feature] if has(s.alive, s.listed[place]) else 0


cdef void refine(const Table* t, int seat, const void* entities, float* features) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const CharacterRow* character
    cdef Features* out = <Features*>features
    cdef uint64_t rest = s.standing
    cdef int who, route = route_of(t, &s.character[seat])
    out.game[<int>G_ROUND] = share(s.head.turn, stage_of(t).turn_limit)
    out.game[<int>G_ROUNDS_LEFT] = tabled(stage_of(t).turn_limit - s.head.turn)
    out.game[<int>G_ROUTE] = share(route, ground_of(t).longest)
    while rest:
        who = pop(&rest)
        character = &(<const Entities*>entities).characters[who]
        out.characters[who][<int>C_COVERING] *= 1 - 2 * character.passed
        out.characters[who][C_LEAD + character.readied] *= 1 - 2 * (character.readied > 0)
        if size(character.lead) == MOST_LEAD:
            out.characters[who][<int>C_LEAD] = squashed(route - route_of(t, &s.character[who]))
    if aiming(s, seat):
        _offsets_from(t, s.character[seat].at, out)
    elif is_over(t):
        _keep_places(s, out)


cdef void paint_map(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef uint64_t shut = state_of(t).shut, rest = shut ^ mission_of(t).shut  # the others are as the map has them
    cdef int index
    cdef Door door
    while rest:
        index = pop(&rest)
        door = stage_of(t).board.door[index]
        mark(window, NORTH_PLANE if door.side == NORTH else WEST_PLANE, door.square,
             CLOSED_DOOR if has(shut, index) else OPEN_DOOR)


cdef void _paint_throws(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef int index, centre = throw_centre(t, seat, state_of(t).subject)
    cdef small faces[VIEW_AREA]
    memset(faces, 0, sizeof(faces))
    weigh_throws(t, faces)
    for index in range(VIEW_AREA):
        if faces[index]:
            mark(window, THROW_PLANE, square_in_view(stage_of(t).board, centre, index), faces[index])


cdef inline bint _shows(const Window* window, int square) noexcept nogil:
    return ((<unsigned int>(column(square) - window.left) < <unsigned int>window.width)
            & (<unsigned int>(row(square) - window.top) < <unsigned int>window.height))


cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Zombie* z
    cdef Window own = window[0]  # a copy stays in registers, since no store to a plane can change it
    cdef uint64_t in_view = 0, rest = s.standing
    cdef int index
    while rest:
        index = pop(&rest)
        mark(&own, CHARACTER_PLANE, s.character[index].at, 1 + (index == seat))
    rest = s.alive
    while rest:  # with no branch, since about half of them are outside
        index = pop(&rest)
        in_view |= <uint64_t>_shows(&own, s.zombie[index].at) << index
    while in_view:
        z = &s.zombie[pop(&in_view)]
        mark(&own, ZOMBIE_PLANE, z.at, 1 + (1 - z.stunned) * (1 + (z.kind != FACE_DOWN)))
    for index in range(m.points):
        mark(&own, SITE_PLANE, m.point[index], 1)
    for index in range(m.searches):
        if not has(s.searched, index):
            mark(&own, SITE_PLANE, m.search[index], 2)
    if s.actor != NOBODY and s.plan != NOWHERE:
        mark(window, ZOMBIE_PLANE, s.plan, 4)
    if aiming(s, seat):
        _paint_throws(t, seat, window)
