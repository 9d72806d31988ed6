"""Movement actions (steps, turns, doors, readying and passing gear) and searching."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.geometry.board cimport door_at
from zwar_env.kit.engine cimport allow, blocks_apart, byte, count_for, draw, head_of, tell
from ..engine.geometry cimport adjacent, characters_beside, free_steps, in_zone_of_control
from ..engine.mission cimport (
    AMMO, DOOR, FINDS, MOST_CARRIED, NOBODY, PASS_GEAR, READY, UNARMED, WEAPONS, Character, carried_by,
)
from ..engine.state cimport (
    A_CLOSE, A_FACE, A_GIVE, A_MOVE, A_OPEN, A_READY, E_CLOSE, E_FACE, E_GIVE, E_MOVE, E_OPEN, E_READY, E_SEARCH,
    E_STOPPED, SEARCH_DRAWS, SEARCHES, State, state_of,
)
from .figures cimport enter, reveal


cdef int cost_of(const Table* t, int who, int action) noexcept nogil:
    """The MPs of an id from A_MOVE to the last of A_GIVE. A step must lead to a square of the map."""
    cdef const Character* c = &state_of(t).character[who]
    cdef int pace = state_of(t).pace
    if action < A_FACE:
        return step_cost(t, pace, c.at, c.facing, action - A_MOVE)
    if action < A_OPEN:
        return turn_cost(t, pace, c.facing, action - A_FACE)
    if action < A_READY:
        return mission_of(t).cost[pace][<int>DOOR]
    return mission_of(t).cost[pace][<int>READY if action < A_GIVE else <int>PASS_GEAR]


cdef void offer_movement(const Table* t, int who) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[who]
    cdef const byte* costs = mission_of(t).cost[s.pace]
    cdef int way, door, other
    cdef uint64_t ways, others, ids = 0  # the movement ids are all in the first word
    if not s.points or c.locker != NOBODY:
        return
    ways = free_steps(t, c.at)
    while ways:
        way = pop(&ways)
        ids |= <uint64_t>(step_cost(t, s.pace, c.at, c.facing, way) <= s.points) << (A_MOVE + way)
    for way in range(SIDES):
        ids |= <uint64_t>((way != c.facing) & (turn_cost(t, s.pace, c.facing, way) <= s.points)) << (A_FACE + way)
        door = door_at(stage_of(t).board, c.at, way)
        if door >= 0 and costs[<int>DOOR] <= s.points:
            ids |= bit((A_OPEN if has(s.shut, door) else A_CLOSE) + way)
    if costs[<int>READY] <= s.points:
        ids |= (carried_by(c) & ~bit(c.readied)) << A_READY
    head_of(t).legal[0] |= ids
    others = characters_beside(t, c.at) if costs[<int>PASS_GEAR] <= s.points else 0
    while others:
        other = pop(&others)
        if gear_to_pass(t, who, other):
            allow(t, A_GIVE + other)


cdef void play_movement(const Table* t, int who, int action) noexcept nogil:
    """Passing gear is only paid for here: which gear is a further decision."""
    cdef State* s = state_of(t)
    cdef Character* c = &s.character[who]
    s.points -= cost_of(t, who, action)
    if action < A_FACE:
        tell(t, E_MOVE, who, c.at + OFFSET[action - A_MOVE], 0)
        enter(t, who, c.at + OFFSET[action - A_MOVE])
        if s.points and s.active == who and in_zone_of_control(t, c.at):
            tell(t, E_STOPPED, who, s.points, 0)
            s.points = 0
    elif action < A_OPEN:
        c.facing = action - A_FACE
        tell(t, E_FACE, who, c.facing, 0)
    elif action < A_READY:
        s.shut ^= bit(door_at(stage_of(t).board, c.at, (action - A_OPEN) % SIDES))
        tell(t, E_OPEN if action < A_CLOSE else E_CLOSE, who, c.at, (action - A_OPEN) % SIDES)
        reveal(t, s.face_down)
    elif action < A_GIVE:
        c.readied = action - A_READY
        tell(t, E_READY, who, c.readied, 0)


cdef inline int _held(const Character* c, int gear) noexcept nogil:
    return c.ammo if gear == AMMO else c.carried[gear]


cdef inline void _gain(Character* c, int gear, int number) noexcept nogil:
    if gear == AMMO:
        c.ammo += number
    else:
        c.carried[gear] += number


cdef int gear_to_pass(const Table* t, int who, int other) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int gear, found = 0
    for gear in range(<int>WEAPONS):
        found |= (_held(&s.character[who], gear) > 0 and _held(&s.character[other], gear) < MOST_CARRIED) << gear
    return found


cdef void pass_gear(const Table* t, int who, int other, int gear) noexcept nogil:
    cdef Character* c = &state_of(t).character[who]
    _gain(c, gear, -1)
    _gain(&state_of(t).character[other], gear, 1)
    if not c.carried[c.readied]:
        c.readied = UNARMED
    tell(t, E_GIVE, who, other, gear)


cdef inline int _side_of(int square, int other) noexcept nogil:
    """SIDES for the square itself."""
    cdef int side = 0
    while side < SIDES and square + OFFSET[side] != other:
        side += 1
    return side


cdef int searchable(const Table* t, int who) noexcept nogil:
    """The sides with a square that is still to search, and bit SIDES for the character's own."""
    cdef int index, square, found = 0, at = state_of(t).character[who].at
    for index in range(mission_of(t).searches):
        square = mission_of(t).search[index]
        if blocks_apart(at, square) <= 1 and not has(state_of(t).searched, index):
            found |= (square == at or adjacent(t, at, square)) << _side_of(at, square)
    return found


cdef void search(const Table* t, int who, int side) noexcept nogil:
    """The scenario has a find for each of its squares."""
    cdef State* s = state_of(t)
    cdef Character* c = &s.character[who]
    cdef int index, square = c.at + (OFFSET[side] if side < SIDES else 0), find = draw(t, SEARCH_DRAWS, s.finds, FINDS)
    for index in range(mission_of(t).searches):
        s.searched |= (mission_of(t).search[index] == square) << index
    s.finds[find] -= 1
    count_for(t, who, SEARCHES, 1)
    tell(t, E_SEARCH, who, square, find)
    if find < WEAPONS and _held(c, find) < MOST_CARRIED:
        _gain(c, find, 1)
