"""What a seat sees, from its own character's square, and the potential for shaping."""

from libc.stdint cimport uint64_t

from ..core.bits cimport contains, count, has, pop
from ..core.board cimport Door, door_at
from ..core.features cimport share, squashed
from ..core.grid cimport COMPASS, DX, DY, NORTH, OFFSET, SIDES, VIEW_AREA, column, row
from ..core.view cimport square_in_view
from ..kit.engine cimport NORTH_PLANE, WEST_PLANE, blocks_apart, mark, stage_of
from .attacks cimport Shot, own_modifier, readied, shot_at, squares_between
from .figures cimport move_of
from .geometry cimport FRONT_ARC, arc_of, can_step, in_lof, in_zone_of_control
from .grenades cimport throw_centre, throw_number
from .mission cimport (
    CLOSED_DOOR, D12, DEAD, ESCAPE, ESCAPED, FACE_DOWN, FIREARM, KINDS, MOST_CARRIED, NOBODY, OPEN_DOOR, RUNNING,
    RUNNING_POINTS, STANDING, WALKING, Character, Mission, Weapon, Zombie, ground_of, mission_of,
)
from .movement cimport step_cost
from .rounds cimport zombie_initiative
from .routes cimport route_of, step_gain, turn_gain
from .state cimport A_SQUARE, D_THROW, ESCAPES, State, state_of
from .zombies cimport pogs_in_play


cdef inline float _near(int distance) noexcept nogil:
    return 4 / <float>(distance + 4)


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
    out[<int>G_SPAWNS], out[<int>G_SPAWNS_NEXT] = m.spawns[s.head.turn], m.spawns[s.head.turn + 1]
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
    out[<int>G_HEALTH] = squashed(m.health[seat] - c.wounds)
    out[<int>G_AMMO] = squashed(c.ammo)
    out[G_DECISION + s.head.decision] = s.head.seat >= 0
    out[G_PHASE + s.phase] = 1
    for find in range(<int>FINDS):
        out[G_FINDS + find] = share(s.finds[find], 16)


cdef void _describe_ways(const Table* t, int seat, float* out) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[seat]
    cdef int way, door, pace = RUNNING if s.active == seat and s.pace == RUNNING else WALKING
    for way in range(COMPASS):
        out[<int>W_GAIN] = _signed(step_gain(t, c, way), 4)
        if can_step(t, c.at, way):
            out[<int>W_FREE] = 1
            out[<int>W_COST] = share(step_cost(t, pace, c.at, c.facing, way), RUNNING_POINTS)
            out[<int>W_ZONE] = in_zone_of_control(t, c.at + OFFSET[way])
        if way < SIDES:
            door = door_at(stage_of(t).board, c.at, way)
            out[<int>W_FACED] = way == c.facing
            out[<int>W_TURN_GAIN] = _signed(turn_gain(t, c, way), 2)
            out[<int>W_DOOR] = 0 if door < 0 else 1 if has(s.shut, door) else -1
        out += WAY_COLUMNS


cdef void _describe_characters(const Table* t, int seat, float* features) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* me = &s.character[seat]
    cdef const Character* c
    cdef uint64_t rest = s.standing
    cdef int who, weapon
    cdef float* out
    while rest:
        who = pop(&rest)
        c = &s.character[who]
        out = features + who * CHARACTER_COLUMNS
        out[<int>C_STANDING], out[<int>C_SELF] = 1, who == seat
        out[<int>C_DX], out[<int>C_DY] = squashed(column(c.at) - column(me.at)), squashed(row(c.at) - row(me.at))
        out[<int>C_FACING_X], out[<int>C_FACING_Y] = DX[c.facing], DY[c.facing]
        out[<int>C_HEALTH] = squashed(mission_of(t).health[who] - c.wounds)
        out[<int>C_AMMO] = squashed(c.ammo)
        out[<int>C_LOCKED] = c.locker != NOBODY
        out[<int>C_COVERING] = share(RUNNING + 1 - c.covering, RUNNING + 1) if c.covering != NOBODY else 0
        out[<int>C_UNACTIVATED], out[<int>C_ACTIVE] = has(s.unactivated, who), who == s.active
        out[<int>C_LEAD] = squashed(route_of(t, me) - route_of(t, c))
        for weapon in range(1, <int>WEAPONS):
            out[C_CARRIED + weapon - 1] = share(c.carried[weapon], MOST_CARRIED)
        if c.readied:
            out[C_CARRIED + c.readied - 1] *= -1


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
    """Also the nearest threat in each arc. The odds are those of one die to stun or better."""
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[seat]
    cdef const Zombie* z
    cdef int place, zombie, distance, side, who, locking = 0
    cdef float near
    cdef float* out
    cdef float* threat
    cdef Shot shot
    for who in range(<int>CHARACTERS):
        if s.character[who].locker != NOBODY:
            locking |= 1 << s.character[who].locker
    for place in range(<int>ZOMBIES):
        zombie = s.listed[place]
        if not has(s.alive, zombie):
            continue
        z = &s.zombie[zombie]
        out = features + F_ZOMBIES + place * ZOMBIE_COLUMNS
        distance = blocks_apart(c.at, z.at)
        near = out[<int>Z_NEAR] = _near(distance)
        out[<int>Z_DX], out[<int>Z_DY] = squashed(column(z.at) - column(c.at)), squashed(row(z.at) - row(c.at))
        out[<int>Z_TURN] = -1 if zombie == s.actor else has(s.unmoved, zombie)
        out[<int>Z_MOVES] = share(move_of(t, zombie) - (s.moved if zombie == s.actor else 0), 4)
        out[<int>Z_STUNNED] = z.stunned
        if z.kind == FACE_DOWN:
            out[<int>Z_KIND] = -1
            continue
        out[<int>Z_KIND] = share(z.kind, KINDS)
        out[<int>Z_HITS_LEFT] = share(mission_of(t).kind[z.kind].hits - z.hits, 6)
        out[<int>Z_LOCKING] = has(locking, zombie)
        if c.status != STANDING or not in_lof(t, c.at, z.at):
            continue
        for side in range(0 if z.stunned else SIDES):
            if arc_of(c.at, side, z.at) == FRONT_ARC:
                threat = features + F_WAYS + side * WAY_COLUMNS + W_THREAT
                threat[0], features[<int>G_THREAT] = max(threat[0], near), max(features[<int>G_THREAT], near)
        if arc_of(c.at, c.facing, z.at) == FRONT_ARC:
            shot = shot_at(t, seat, zombie, distance == 1 or readied(t, seat).kind != FIREARM)
            features[<int>G_TARGET] = max(features[<int>G_TARGET], near)
            out[<int>Z_IN_FRONT], out[<int>Z_ENDANGERS] = 1, shot.endangered != NOBODY
            out[<int>Z_ODDS] = _signed(D12 + 1 - shot.number, D12)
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
        out[<int>P_DX], out[<int>P_DY] = squashed(column(square) - column(c.at)), squashed(row(square) - row(c.at))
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
    for index in range(stage_of(t).board.doors):
        door = stage_of(t).board.door[index]
        mark(window, NORTH_PLANE if door.side == NORTH else WEST_PLANE, door.square,
             CLOSED_DOOR if has(s.shut, index) else OPEN_DOOR)
    for index in range(m.points):
        mark(window, SITE_PLANE, m.point[index], 1)
    for index in range(m.searches):
        if not has(s.searched, index):
            mark(window, SITE_PLANE, m.search[index], 2)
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
