"""The entity view: what a seat sees, from its own character's square."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport bit, count, has, pop
from zwar_env.core.features cimport put_large
from zwar_env.core.geometry.board cimport door_at
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport COMPASS, NOWHERE, OFFSET, SIDES, column, direction_to, row, size
from zwar_env.kit.engine cimport allowed_in, blocks_apart, byte, stage_of
from ..engine.geometry cimport arcs_of, free_steps, in_zone_of_control, zombies_in_lof
from ..engine.mission cimport (
    D12, ESCAPE, FIREARM, HIT_MARGIN, NOBODY, RUNNING, RUNNING_POINTS, STANDING, WALKING, Character, Ground,
    Mission, Weapon, Zombie, carried_by, ground_of, mission_of, spawns_of,
)
from ..engine.state cimport A_SQUARE, D_CHASE, D_DECLARE, D_GEAR, ESCAPES, state_of
from ..rules.attacks cimport Shot, h2h_range, lock_number, own_modifier, readied, shot_at, squares_between
from ..rules.figures cimport count_pogs, move_of
from ..rules.grenades cimport throw_centre, throw_number
from ..rules.movement cimport step_cost, turn_cost
from ..rules.rounds cimport zombie_initiative
from ..rules.spawning cimport pogs_in_play
from .routes cimport route_of, step_gain, turn_gain

cdef enum:  # the values of a character's role, and of a zombie's turn and sight
    ACTIVE = 1
    RECEIVING
    ZOMBIE_ACTIVE = 2
    IN_LOF = 1
    IN_FRONT

cdef enum:
    FAR = 128  # beyond any range, and 0 in its low seven bits
    ZONE_REACH = 3  # the range of the farthest zombie whose zone of control a step can enter


cdef inline int _within(int value, int most) noexcept nogil:
    return min(max(value, -most), most)


cdef inline int _faces(int number, int most) noexcept nogil:
    """Those of a die that reach a hit number."""
    return min(max(D12 + 1 - number, 0), most)


cdef inline int _step_to(const State* s, int square) noexcept nogil:
    """The active zombie's direction as an id, which is 0 for NOWHERE."""
    return 0 if square == NOWHERE else 1 + direction_to(s.zombie[s.actor].at, square)


cdef inline void _describe_round(const Table* t, GameRow* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef int needed = m.survivors - s.head.tally[<int>ESCAPES]
    out.decision, out.phase, out.second_turn = (s.head.seat >= 0) * (1 + s.head.decision), s.phase, s.second_turn
    out.decider = max(s.head.seat + 1, 0)
    put_large(&out.round, s.head.turn)
    put_large(&out.rounds_left, stage_of(t).turn_limit - s.head.turn)
    out.escape, out.needed, out.spare = m.goal == ESCAPE, needed, count(s.standing) - needed
    out.initiative, out.lasting_stuns = zombie_initiative(t), m.lasting_stuns
    out.spawns, out.spawns_next = spawns_of(m, s.head.turn), spawns_of(m, s.head.turn + 1)
    out.to_spawn, out.pogs_left = s.to_spawn, m.all_pogs - pogs_in_play(t)


cdef inline void _describe_pending(const Table* t, int focus, GameRow* out) noexcept nogil:
    """What is half done: an activation, a throw, spread fire or a zombie's step."""
    cdef const State* s = state_of(t)
    cdef int active = s.active != NOBODY
    out.pace = (active & (s.head.decision != D_DECLARE)) * (1 + s.pace)
    out.points, out.attacked, out.struggled = active * s.points, active * s.attacked, active * s.struggled
    out.throw_side = (s.head.decision == D_THROW) * (1 + s.subject)
    if s.spread_dice:
        out.spread_dice, out.spread_killed = s.spread_dice, s.subject != 0
        out.spread_modifier = s.spread_modifier
        out.spread_dx, out.spread_dy = column(s.spread_from) - column(focus), row(s.spread_from) - row(focus)
    if s.actor != NOBODY:
        out.zombie_step = _step_to(s, s.plan)


cdef inline void _describe_self(const Table* t, int seat, int focus, GameRow* out) noexcept nogil:
    cdef const Character* c = &state_of(t).character[seat]
    out.asked, out.x, out.y = state_of(t).head.seat == seat, column(focus), row(focus)
    cdef int route = min(route_of(t, c), <int>MOST_ROUTE)
    out.route, out.route_hundreds = route % 100, route // 100
    out.health, out.ammo, out.modifier = mission_of(t).health[seat] - c.wounds, c.ammo, own_modifier(t, seat)
    if c.locker != NOBODY:
        out.locked, out.break_faces = 1, _faces(lock_number(t, seat), D12)


cdef inline void _describe_directions(const Table* t, int seat, int nearest, DirectionRow* rows) noexcept nogil:
    """`nearest` is the range to the nearest zombie."""
    cdef const State* s = state_of(t)
    cdef Character own = s.character[seat]
    cdef const Character* c = &own
    cdef int way, door, gain, cost, pace = RUNNING if s.active == seat and s.pace == RUNNING else WALKING
    cdef uint64_t free = free_steps(t, c.at), ways = ground_of(t).steps[c.at]
    for way in range(COMPASS):
        if has(ways, way):
            gain, cost = step_gain(t, c, way), step_cost(t, pace, c.at, c.facing, way)
            rows[way].free, rows[way].gain = has(free, way), _within(gain, MOST_GAIN)
            rows[way].cost = min(cost, RUNNING_POINTS + 1)
    while ways and nearest <= ZONE_REACH:
        way = pop(&ways)
        rows[way].zone = in_zone_of_control(t, c.at + OFFSET[way])
    for way in range(SIDES):
        rows[way].turn_gain = turn_gain(t, c, way)
        rows[way].turn_cost = min(turn_cost(t, pace, c.facing, way), RUNNING_POINTS + 1)
        door = door_at(stage_of(t).board, c.at, way)
        rows[way].door = (door >= 0) << has(s.shut, door & 63)
    rows[c.facing].faced, rows[c.facing].turn_cost = 1, 0


cdef inline void _describe_characters(const Table* t, int seat, int focus, CharacterRow* rows) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c
    cdef const Mission* m = mission_of(t)
    cdef uint64_t rest = s.standing, passed = s.passed, unactivated = s.unactivated
    cdef int who, at, route = route_of(t, &s.character[seat])
    cdef CharacterRow* out
    while rest:
        who = pop(&rest)
        c = &s.character[who]
        out, at = &rows[who], c.at
        out.lead = _within(route - route_of(t, c), MOST_LEAD)
        out.standing, out.dx, out.dy, out.facing = 1, column(at) - column(focus), row(at) - row(focus), c.facing
        out.health, out.ammo, out.locked = m.health[who] - c.wounds, c.ammo, c.locker != NOBODY
        out.covering, out.passed, out.unactivated = 1 + c.covering, has(passed, who), has(unactivated, who)
        out.readied = c.readied
        memcpy(&out.carried_1, &c.carried[1], WEAPONS - 1)
    rows[seat].self = rows[seat].standing
    rows[max(s.active, 0)].role = (s.active != NOBODY) * ACTIVE
    if s.head.decision == D_GEAR:
        rows[s.subject].role = RECEIVING
    for who in range(<int>CHARACTERS if s.head.decision == D_CHASE and s.actor != NOBODY else 0):
        if has(s.standing, who):
            rows[who].chase_step = _step_to(s, s.toward[who])


cdef inline void _describe_weapons(const Table* t, const Character* c, WeaponRow* rows) noexcept nogil:
    cdef uint64_t rest = carried_by(c)
    cdef int weapon
    while rest:
        weapon = pop(&rest)
        rows[weapon].carried = c.carried[weapon]
        memcpy(&rows[weapon].kind, &mission_of(t).weapon[weapon], sizeof(Weapon))
    rows[c.readied].readied = 1


cdef inline void _describe_sight(const Table* t, int seat, ZombieRow** rows, Entities* view) noexcept nogil:
    """The zombies in LOF: the nearest threat in each arc, and the odds against those that the weapon can attack."""
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[seat]
    cdef const Zombie* z
    cdef uint64_t in_front = 0, rest = zombies_in_lof(t, c.at, s.alive & ~s.face_down)
    cdef int zombie, side, arcs, target = FAR, threat = FAR
    cdef int threats[SIDES]
    cdef bint h2h, spreading = s.spread_dice and s.shooter == seat
    cdef bint shoots = spreading or (readied(t, seat).kind == FIREARM and c.ammo)
    cdef ZombieRow* out
    cdef Shot shot
    threats[:] = [FAR, FAR, FAR, FAR]
    while rest:
        zombie = pop(&rest)
        z = &s.zombie[zombie]
        out = rows[zombie]
        out.sight, arcs = IN_LOF, arcs_of(c.at, z.at)
        in_front |= <uint64_t>has(arcs, c.facing) << zombie
        for side in range(SIDES):
            threats[side] = min(threats[side], out.range + FAR * (z.stunned | (~arcs >> side & 1)))
    for side in range(SIDES):
        view.directions[side].threat, threat = threats[side] % FAR, min(threat, threats[side])
    while in_front:
        zombie = pop(&in_front)
        out = rows[zombie]
        out.sight, target = IN_FRONT, min(target, out.range)
        h2h = not spreading and out.range <= h2h_range(readied(t, seat))
        if h2h or shoots:
            shot = shot_at(t, seat, zombie, h2h)
            out.faces, out.endangers = _faces(shot.number, D12 + HIT_MARGIN), 1 + shot.endangered
        if s.spread_dice:
            out.spread_cost = squares_between(s.spread_from, s.zombie[zombie].at)
    view.game.target, view.game.threat = target % FAR, threat % FAR


cdef inline int _describe_zombies(const Table* t, int seat, int focus, Entities* view) noexcept nogil:
    """Returns the range to the nearest."""
    cdef const State* s = state_of(t)
    cdef const Ground* ground = ground_of(t)
    cdef const Zombie* z
    cdef const byte* listed = &s.listed[0]
    cdef uint64_t alive = s.alive, unmoved = s.unmoved
    cdef int who, dx, dy, distance, nearest = FAR, here = s.character[seat].at
    cdef size_t zombie
    cdef ZombieRow* out = view.zombies
    cdef ZombieRow* end = out + count(alive)
    cdef ZombieRow* rows[<int>ZOMBIES]
    while out != end:
        zombie = listed[0]
        listed += 1
        z = &s.zombie[zombie]
        if z.at == NOWHERE:  # the list is not made again for a game that is over
            continue
        dx, dy = column(z.at) - column(here), row(z.at) - row(here)
        distance = size(dx) + size(dy)
        memcpy(&out.kind, ground.unhurt[z.kind + 1], sizeof(ground.unhurt[0]))
        out.hits_left -= z.hits
        out.stunned = z.stunned
        out.dx, out.dy, out.range, out.turn = dx, dy, distance, has(unmoved, zombie)
        rows[zombie], nearest = out, min(nearest, distance)
        out += 1
    while focus != here and out != view.zombies:
        out -= 1
        out.dx, out.dy = out.dx + column(here) - column(focus), out.dy + row(here) - row(focus)
    if s.actor != NOBODY:
        rows[s.actor].turn |= ZOMBIE_ACTIVE
        rows[s.actor].moves = max(0, move_of(t, s.actor) - s.moved)
    for who in range(<int>CHARACTERS):
        if s.character[who].locker != NOBODY:
            rows[s.character[who].locker].locking |= 1 << who
    if s.character[seat].status == STANDING:
        _describe_sight(t, seat, rows, view)
    memcpy(view.zombie_types, mission_of(t).kind, sizeof(view.zombie_types))
    count_pogs(t, <byte*>view.pogs)
    return nearest


cdef inline void _describe_places(const Table* t, int here, int focus, Entities* view) noexcept nogil:
    """Spawn points, squares to search and doors."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef uint64_t shut = s.shut
    cdef int index, square, unsearched
    cdef PointRow* out
    for index in range(m.points):
        square, out = m.point[index], &view.spawn_points[index]
        out.dx, out.dy = column(square) - column(focus), row(square) - row(focus)
        out.present, out.range, out.queued = 1, blocks_apart(here, square), s.queued[index]
    for index in range(m.searches):
        square, unsearched = m.search[index], ~s.searched >> index & 1
        view.search_squares[index] = SearchRow(
            unsearched, unsearched * (column(square) - column(focus)), unsearched * (row(square) - row(focus)))
    memcpy(view.finds, s.finds, sizeof(view.finds))
    for index in range((stage_of(t).board.doors + FLAGS - 1) // FLAGS):
        view.doors[index] = shut >> index * FLAGS & (bit(FLAGS) - 1)


cdef void weigh_throws(const Table* t, small* faces) noexcept nogil:
    """For each square on offer to the character who aims, the faces that land the grenade there."""
    cdef int first, index, who = state_of(t).active, centre = throw_centre(t, who, state_of(t).subject)
    cdef uint64_t rest
    for first in range(0, VIEW_AREA, 32):
        rest = allowed_in(t, A_SQUARE + first, 32)
        while rest:
            index = first + pop(&rest)
            faces[index] = _faces(throw_number(t, who, square_in_view(stage_of(t).board, centre, index)), D12)


cdef int describe(const Table* t, int seat, void* entities) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[seat]
    cdef Entities* view = <Entities*>entities
    cdef int nearest, focus = c.at
    if aiming(s, seat):
        focus = throw_centre(t, seat, s.subject)
        weigh_throws(t, view.throws)
    _describe_round(t, &view.game)
    _describe_pending(t, focus, &view.game)
    _describe_self(t, seat, focus, &view.game)
    _describe_characters(t, seat, focus, view.characters)
    nearest = _describe_zombies(t, seat, focus, view)
    if c.status == STANDING:
        _describe_directions(t, seat, nearest, view.directions)
        _describe_weapons(t, c, view.weapons)
    _describe_places(t, c.at, focus, view)
    return focus
