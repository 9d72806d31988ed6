"""Where zombies enter: the recently dead where they fell, and the others on the sheet that is rolled.

A sheet that no view holds is cut into parts, and the zombie player chooses one of those first.
"""

from libc.stdint cimport uint64_t, uint8_t

from zwar_env.core.bits cimport bit, count, has, pop
from zwar_env.core.grid cimport NOWHERE, STRIDE, column, row, size
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport allow, ask, on_map, roll, stage_of, tell
from ..engine.ground cimport is_vacant, shifted
from ..engine.mission cimport (
    CAR, DIRECTOR, MAX_ZOMBIES, PARTS, SHEETS, UNREACHABLE, Mission, Part, mission_of, place_of, routes_to,
)
from ..engine.state cimport (
    A_PART, D_PART, D_PLACE, E_ROSE, E_SHEET, FOR_SHEETS, LIVING, RISEN, Human, State, add_zombie, state_of,
)
from ..observation.focus cimport allow_row
from ..observation.goals cimport Scent, route_to_prey, take_scent

cdef enum:
    NEAREST_PLACE = 4  # to a human


cdef inline bint is_free_ground(const Table* t, int square) noexcept nogil:
    return on_map(stage_of(t), square) and stage_of(t).terrain[square] != CAR and is_vacant(t, square)


cdef int nearest_free_ground(const Table* t, int goal) noexcept nogil:
    cdef const uint8_t* routes = routes_to(t, True, goal)
    cdef int line, square, best = NOWHERE, least = UNREACHABLE + 1
    if is_free_ground(t, goal):
        return goal
    for line in range(stage_of(t).height):
        for square in range(line * STRIDE, line * STRIDE + stage_of(t).width):
            if routes[place_of(t, square)] < least and is_free_ground(t, square):
                best, least = square, routes[place_of(t, square)]
    return best


cdef void raise_dead(const Table* t, int number) noexcept nogil:
    cdef Human* human = &state_of(t).human[number]
    cdef int square = nearest_free_ground(t, human.at)
    if square != NOWHERE:
        human.fate = RISEN
        add_zombie(state_of(t), square, True)
        tell(t, E_ROSE, number, square, 0)


cdef bint has_room(const Table* t, int limit) noexcept nogil:
    """The recently dead do not count against the limit, and a slot is kept for each human yet to rise."""
    cdef const State* s = state_of(t)
    cdef int number, kept = 0
    for number in range(mission_of(t).humans):
        kept += s.human[number].fate != RISEN
    return count(s.present & ~s.recent) < limit and count(s.present) + kept < MAX_ZOMBIES


cdef inline const Part* part_of(const Table* t, int part) noexcept nogil:
    return &mission_of(t).part[state_of(t).sheet][part]


cdef inline uint64_t humans_rooms(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t rooms = 0
    cdef int number
    for number in range(mission_of(t).humans):
        if s.human[number].fate == LIVING:
            rooms |= bit(mission_of(t).room[s.human[number].at])
    return rooms & ~bit(0)


cdef uint64_t places_in(const Table* t, const Part* part, int line, uint64_t rooms) noexcept nogil:
    """The columns of one row on which a zombie may be placed."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest, places = m.sheet[s.sheet][line] & part.columns & ~s.horde[line]
    cdef int number, reach, x
    for number in range(m.humans if places else 0):
        reach = NEAREST_PLACE - 1 - size(row(s.human[number].at) - line)
        if reach >= 0 and s.human[number].fate == LIVING:
            places &= ~shifted(bit(2 * reach + 1) - 1, column(s.human[number].at) - reach)
    rest = places if rooms else 0
    while rest:
        x = pop(&rest)
        places &= ~(<uint64_t>has(rooms, m.room[line * STRIDE + x]) << x)
    return places


cdef bint has_place(const Table* t, const Part* part) noexcept nogil:
    cdef uint64_t rooms = humans_rooms(t)
    cdef int line
    for line in range(part.top, part.top + part.rows):
        if places_in(t, part, line, rooms):
            return True
    return False


cdef bint ask_for_place(const Table* t) noexcept nogil:
    """Roll for the sheet. One with no square for a zombie passes it on to the next; False if none has one."""
    cdef State* s = state_of(t)
    cdef int later, part, face = roll(t, FOR_SHEETS, SHEETS)
    tell(t, E_SHEET, face, 0, 0)
    for later in range(SHEETS):
        s.sheet = (face - 1 + later) % SHEETS
        for part in range(PARTS):
            if has_place(t, part_of(t, part)):
                s.part = 0
                ask(t, DIRECTOR, D_PART if part_of(t, 1).columns else D_PLACE)
                return True
    return False


cdef void offer_parts(const Table* t) noexcept nogil:
    cdef int part
    for part in range(PARTS):
        if has_place(t, part_of(t, part)):
            allow(t, A_PART + part)


cdef void offer_places(const Table* t) noexcept nogil:
    cdef const Part* part = part_of(t, state_of(t).part)
    cdef uint64_t rooms = humans_rooms(t)
    cdef int line
    for line in range(part.top, part.top + part.rows):
        allow_row(t, part.centre, line, places_in(t, part, line, rooms))


cdef int route_from_part(const Table* t, int part) noexcept nogil:
    """The AP from the best place in a part of the sheet to a living human."""
    cdef const Part* area = part_of(t, part)
    cdef Scent scent
    cdef uint64_t rest, rooms = humans_rooms(t)
    cdef int line, square, least = UNREACHABLE
    take_scent(t, &scent)
    for line in range(area.top, area.top + area.rows):
        rest = places_in(t, area, line, rooms)
        while rest:
            square = line * STRIDE + pop(&rest)
            least = min(least, route_to_prey(t, &scent, square))
    return least
