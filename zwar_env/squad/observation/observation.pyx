"""What a seat sees, from its own character's square, and the potential for shaping."""

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from zwar_env.core.bits cimport contains, count, has, pop
from zwar_env.core.features cimport share, squashed
from zwar_env.core.geometry.board cimport Door, door_at
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport DX, DY, NORTH, NOWHERE, OFFSET, SIDES, VIEW_AREA, column, row, size
from zwar_env.kit.engine cimport NORTH_PLANE, WEST_PLANE, blocks_apart, byte, mark, stage_of, tabled
from ..engine.geometry cimport free_steps, in_front_arc, in_zone_of_control, zombies_in_lof
from ..engine.mission cimport (
    CLOSED_DOOR, D12, DEAD, ESCAPE, ESCAPED, FACE_DOWN, FIREARM, MOST_CARRIED, NOBODY, OPEN_DOOR, RUNNING,
    RUNNING_POINTS, STANDING, WALKING, Character, Mission, Weapon, Zombie, ground_of, mission_of, spawns_of,
)
from ..engine.state cimport A_SQUARE, D_GEAR, D_THROW, ESCAPES, State, state_of
from ..rules.attacks cimport Shot, h2h_range, own_modifier, readied, shot_at, squares_between
from ..rules.figures cimport move_of
from ..rules.grenades cimport throw_centre, throw_number
from ..rules.movement cimport step_cost
from ..rules.rounds cimport zombie_initiative
from ..rules.spawning cimport pogs_in_play
from .routes cimport route_of, step_gain, turn_gain


cdef inline float _near(int distance) noexcept nogil:
    return 1 - tabled(distance)


cdef inline float _signed(int value, int most) noexcept nogil:
    return share(max(value, -most), most)


cdef inline bint _aiming(const State* s, int seat) noexcept nogil:
    return s.head.seat == seat and s.head.decision == D_THROW


cdef void _describe_game(const Table* t, int seat, float* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Character* c = &s.character[seat]
    cdef int find, needed = m.survivors - s.head.tally[<int>ESCAPES]
    out[<int>G_ASKED] = s.head.seat == seat
    out[<int>G_ROUND] = share(s.head.turn, stage_of(t).turn_limit)
    out[<int>G_ROUNDS_LEFT] = squashed(stage_of(t).turn_limit - s.head.turn)
    out[<int>G_SECOND_TURN] = s.second_turn
    out[<int>G_ESCAPE] = m.goal == ESCAPE
    out[<int>G_NEEDED] = _signed(needed, CHARACTERS)
    out[<int>G_SPARE] = _signed(count(s.standing) - needed, CHARACTERS)
    out[<int>G_INITIATIVE] = _signed(zombie_initiative(t), D12)
    out[<int>G_SPAWNS] = share(spawns_of(m, s.head.turn), D12)
    out[<int>G_SPAWNS_NEXT] = share(spawns_of(m, s.head.turn + 1), D12)
    out[<int>G_TO_SPAWN] = share(s.to_spawn, D12)
    out[<int>G_POGS_LEFT] = share(max(0, m.all_pogs - pogs_in_play(t)), ZOMBIES)
    if s.active != NOBODY:
        out[<int>G_WALKING], out[<int>G_RUNNING] = s.pace == WALKING, s.pace == RUNNING
        out[<int>G_POINTS] = share(s.points, RUNNING_POINTS)
        out[<int>G_ATTACKED], out[<int>G_STRUGGLED] = s.attacked, s.struggled
    out[<int>G_MODIFIER] = _signed(own_modifier(t, seat), 8)
    out[<int>G_SPREAD_DICE] = share(s.spread_dice, 6)
    out[<int>G_ROUTE] = share(route_of(t, c), ground_of(t).longest)
    out[<int>G_LOCKED] = c.locker != NOBODY
    out[<int>G_HEALTH] = tabled(m.health[seat] - c.wounds)
    out[<int>G_AMMO] = tabled(c.ammo)
    out[<int>G_LASTING_STUNS] = m.lasting_stuns
    out[G_DECISION + s.head.decision] = s.head.seat >= 0
    out[G_PHASE + s.phase] = 1
    for find in range(<int>FINDS):
        out[G_FINDS + find] = share(s.finds[find], 16)


cdef void _describe_ways(const Table* t, int seat, float* features) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[seat]
    cdef int way, door, pace = RUNNING if s.active == seat and s.pace == RUNNING else WALKING
    cdef uint64_t free = free_steps(t, c.at), ways = ground_of(t).steps[c.at]
    cdef float* out
    while ways:
        way = pop(&ways)
        out = features + way * WAY_COLUMNS
        out[<int>W_FREE], out[<int>W_GAIN] = has(free, way), _signed(step_gain(t, c, way), 4)
        out[<int>W_COST] = share(step_cost(t, pace, c.at, c.facing, way), RUNNING_POINTS)
        out[<int>W_ZONE] = in_zone_of_control(t, c.at + OFFSET[way])
    features[c.facing * WAY_COLUMNS + W_FACED] = 1
    for way in range(SIDES):
        features[way * WAY_COLUMNS + W_TURN_GAIN] = _signed(turn_gain(t, c, way), 2)
        door = door_at(stage_of(t).board, c.at, way)
        if door >= 0:
            features[way * WAY_COLUMNS + W_DOOR] = 1 if has(s.shut, door) else -1


cdef void _describe_characters(const Table* t, int seat, float* features) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* me = &s.character[seat]
    cdef const Character* c
    cdef uint64_t rest = s.standing
    cdef int who, weapon
    cdef byte carried[<int>WEAPONS]
    cdef float* out
    while rest:
        who = pop(&rest)
        c = &s.character[who]
        out = features + who * CHARACTER_COLUMNS
        out[<int>C_STANDING], out[<int>C_SELF] = 1, who == seat
        out[<int>C_DX], out[<int>C_DY] = tabled(column(c.at) - column(me.at)), tabled(row(c.at) - row(me.at))
        out[<int>C_FACING_X], out[<int>C_FACING_Y] = DX[c.facing], DY[c.facing]
        out[<int>C_HEALTH] = tabled(mission_of(t).health[who] - c.wounds)
        out[<int>C_AMMO] = tabled(c.ammo)
        out[<int>C_LOCKED] = c.locker != NOBODY
        if c.covering != NOBODY:
            out[<int>C_COVERING] = share(RUNNING + 1 - c.covering, RUNNING + 1) * (1 - 2 * has(s.passed, who))
        out[<int>C_UNACTIVATED], out[<int>C_ACTIVE] = has(s.unactivated, who), who == s.active
        out[<int>C_LEAD] = squashed(route_of(t, me) - route_of(t, c))
        memcpy(carried, c.carried, sizeof(carried))  # a copy cannot overlap `out`, so the loop is vectorised
        for weapon in range(<int>WEAPONS - 1):
            out[C_CARRIED + weapon] = carried[weapon + 1] * (<float>1 / MOST_CARRIED)
        if c.readied:
            out[C_CARRIED + c.readied - 1] *= -1
    if s.head.decision == D_GEAR:
        features[s.subject * CHARACTER_COLUMNS + C_ACTIVE] = -1


cdef void _describe_weapons(const Table* t, const Character* c, float* features) noexcept nogil:
    cdef const Weapon* weapon
    cdef int index
    cdef float* out
    for index in range(<int>WEAPONS):
        if c.carried[index]:
            weapon = &mission_of(t).weapon[index]
            out = features + index * WEAPON_COLUMNS
            out[<int>K_CARRIED], out[<int>K_READIED] = share(c.carried[index], MOST_CARRIED), index == c.readied
            out[<int>K_KIND] = weapon.kind - 1
            out[<int>K_HIT], out[<int>K_H2H] = share(weapon.hit, D12), share(weapon.h2h, D12)
            out[<int>K_POINT_BLANK] = share(weapon.point_blank, D12)
            out[<int>K_RANGE_MODIFIER] = share(weapon.range_modifier, D12)
            out[<int>K_RATE_OF_FIRE] = share(weapon.rate_of_fire, 6)


cdef void _describe_zombies(const Table* t, int seat, float* features) noexcept nogil:
    """Also the nearest threat in each arc. The odds are those of one die to stun or better, if one can be rolled."""
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[seat]
    cdef const Zombie* z
    cdef uint64_t rest = s.alive
    cdef int place, zombie, dx, dy, side, who
    cdef float near
    cdef bint h2h, spreading = s.spread_dice and s.shooter == seat
    cdef bint shoots = spreading or (readied(t, seat).kind == FIREARM and c.ammo)
    cdef float* out
    cdef float* threat
    cdef float* rows[<int>ZOMBIES]
    cdef Shot shot
    for place in range(mission_of(t).all_pogs):
        rows[s.listed[place]] = features + F_ZOMBIES + place * ZOMBIE_COLUMNS
    while rest:
        zombie = pop(&rest)
        z = &s.zombie[zombie]
        out, dx, dy = rows[zombie], column(z.at) - column(c.at), row(z.at) - row(c.at)
        out[<int>Z_NEAR], out[<int>Z_DX], out[<int>Z_DY] = _near(size(dx) + size(dy)), tabled(dx), tabled(dy)
        memcpy(out + Z_KIND, ground_of(t).kind_features[z.kind + 1], 3 * sizeof(float))
        out[<int>Z_STUNNED], out[<int>Z_TURN] = z.stunned, has(s.unmoved, zombie)
        if z.hits:
            out[<int>Z_HITS_LEFT] = share(mission_of(t).kind[z.kind].hits - z.hits, 6)
    if s.actor != NOBODY:
        rows[s.actor][<int>Z_TURN], rows[s.actor][<int>Z_MOVES] = -1, share(move_of(t, s.actor) - s.moved, 4)
    for who in range(<int>CHARACTERS):
        if s.character[who].locker != NOBODY:
            rows[s.character[who].locker][<int>Z_LOCKING] = 1
    rest = zombies_in_lof(t, c.at, s.alive & ~s.face_down) if c.status == STANDING else 0
    while rest:
        zombie = pop(&rest)
        z = &s.zombie[zombie]
        out = rows[zombie]
        near = out[<int>Z_NEAR]
        for side in range(0 if z.stunned else SIDES):
            threat = features + F_WAYS + side * WAY_COLUMNS + W_THREAT
            threat[0] = max(threat[0], near * in_front_arc(c.at, side, z.at))
            features[<int>G_THREAT] = max(features[<int>G_THREAT], near)
        if in_front_arc(c.at, c.facing, z.at):
            out[<int>Z_IN_FRONT], features[<int>G_TARGET] = 1, max(features[<int>G_TARGET], near)
            h2h = not spreading and blocks_apart(c.at, z.at) <= h2h_range(readied(t, seat))
            if h2h or shoots:
                shot = shot_at(t, seat, zombie, h2h)
                out[<int>Z_ODDS] = share(max(D12 + 1 - shot.number, 0), D12)
                out[<int>Z_ENDANGERS] = shot.endangered != NOBODY
            if s.spread_dice:
                out[<int>Z_SPREAD_COST] = share(squares_between(s.spread_from, z.at), 6)


cdef int describe(const Table* t, int seat, float* features) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[seat]
    cdef int point, square
    cdef float* out = features + F_POINTS
    _describe_game(t, seat, features)
    if c.status == STANDING:
        _describe_ways(t, seat, features + F_WAYS)
        _describe_weapons(t, c, features + F_WEAPONS)
    _describe_characters(t, seat, features + F_CHARACTERS)
    _describe_zombies(t, seat, features)
    for point in range(mission_of(t).points):
        square = mission_of(t).point[point]
        out[<int>P_NEAR], out[<int>P_QUEUED] = _near(blocks_apart(c.at, square)), share(s.queued[point], ZOMBIES)
        out[<int>P_DX], out[<int>P_DY] = tabled(column(square) - column(c.at)), tabled(row(square) - row(c.at))
        out += POINT_COLUMNS
    return throw_centre(t, seat, s.subject) if _aiming(s, seat) else c.at


cdef void paint(const Table* t, int seat, const Window* window) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Zombie* z
    cdef uint64_t rest = s.standing
    cdef int index, square, centre
    cdef Door door
    while rest:
        index = pop(&rest)
        mark(window, CHARACTER_PLANE, s.character[index].at, 1 + (index == seat))
    rest = s.alive
    while rest:
        z = &s.zombie[pop(&rest)]
        mark(window, ZOMBIE_PLANE, z.at, 1 if z.stunned else 2 if z.kind == FACE_DOWN else 3)
    rest = s.shut ^ m.shut  # the others are as the map has them
    while rest:
        index = pop(&rest)
        door = stage_of(t).board.door[index]
        mark(window, NORTH_PLANE if door.side == NORTH else WEST_PLANE, door.square,
             CLOSED_DOOR if has(s.shut, index) else OPEN_DOOR)
    for index in range(m.points):
        mark(window, SITE_PLANE, m.point[index], 1)
    for index in range(m.searches):
        if not has(s.searched, index):
            mark(window, SITE_PLANE, m.search[index], 2)
    if s.actor != NOBODY and s.plan != NOWHERE:
        mark(window, ZOMBIE_PLANE, s.plan, 4)
    if _aiming(s, seat):
        centre = throw_centre(t, seat, s.subject)
        for index in range(VIEW_AREA):
            if contains(s.head.legal, A_SQUARE + index):
                square = square_in_view(stage_of(t).board, centre, index)
                mark(window, THROW_PLANE, square, min(max(D12 + 1 - throw_number(t, seat, square), 0), D12))


cdef float potential(const Table* t, int seat) noexcept nogil:
    """The squad's progress and health, less its locks, the zombies, and in an escape the time spent."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Character* c
    cdef int who, squad = 0
    cdef float total = 0, time = share(s.head.turn - 1, stage_of(t).turn_limit)
    for who in range(<int>CHARACTERS):
        c = &s.character[who]
        squad += m.health[who] > 0
        if c.status == ESCAPED:
            total += 1
        elif c.status == DEAD:
            total -= <float>0.6
        elif c.status == STANDING:
            total += <float>0.9 * (1 - share(route_of(t, c), ground_of(t).longest) if m.goal == ESCAPE else time)
            total -= <float>0.4 * share(c.wounds, m.health[who]) + <float>0.1 * (c.locker != NOBODY)
    return total / squad - <float>0.01 * count(s.alive) - (<float>0.2 * time if m.goal == ESCAPE else 0)
