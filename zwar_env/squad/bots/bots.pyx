"""The scripted character. It scores each legal id, and plays the best."""

from zwar_env.core.bits cimport pop
from zwar_env.core.geometry.view cimport square_in_view
from zwar_env.core.grid cimport OFFSET, SIDES
from zwar_env.kit.engine cimport END, LEGAL_WORDS, PASS, blocks_apart, stage_of
from ..engine.geometry cimport in_front_arc, in_lof, in_zone_of_control, zombies_in_lof
from ..engine.mission cimport (
    CHARACTERS, D12, ESCAPE, FIREARM, GRENADE, HIT_MARGIN, NO_ROUTE, NOBODY, RUNNING, SEARCHING, STATIONARY,
    THROW_RANGE, WALKING, ZOMBIES, Character, Weapon, Zombie, mission_of,
)
from ..engine.state cimport (
    A_ACTIVATE, A_BREAK, A_CALL, A_CHOOSE, A_CLOSE, A_DECLARE, A_FACE, A_FIRE, A_GIVE, A_MELEE, A_MOVE, A_OPEN, A_ORDER,
    A_PUSH, A_READY, A_SPREAD, A_SQUARE, A_THROW, D_CHASE, D_SPREAD, State, state_of,
)
from ..observation.routes cimport route_of, step_gain, turn_gain
from ..rules.attacks cimport Shot, readied, shot_at, squares_between
from ..rules.grenades cimport throw_centre
from ..rules.movement cimport cost_of

cdef enum:
    FAR = 999
    CLOSE = 3  # a zombie this near is dealt with before moving on
    SAFE_BLAST = 6  # from every character
    WORTH_A_GRENADE = 3  # zombies


cdef struct Outlook:
    int threat[<int>SIDES]  # the range of the nearest zombie that is not stunned, in LOF and in the arc that way
    int nearest  # of those
    int cluster  # the square for a grenade, or -1


cdef int _blast_worth(const Table* t, int square) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t rest = s.standing
    cdef int other, worth = 0
    while rest:
        other = s.character[pop(&rest)].at
        if blocks_apart(square, other) < (SAFE_BLAST if in_lof(t, square, other) else CLOSE + 1):
            return 0
    rest = s.alive
    while rest:
        other = s.zombie[pop(&rest)].at
        worth += blocks_apart(square, other) <= CLOSE and in_lof(t, square, other)
    return worth


cdef Outlook _look(const Table* t, int who) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[who]
    cdef const Zombie* z
    cdef uint64_t rest = zombies_in_lof(t, c.at, s.alive & ~s.face_down)
    cdef int side, distance
    cdef Outlook outlook
    cdef bint may_throw = s.active == who and s.pace != RUNNING and not s.attacked
    outlook.nearest, outlook.cluster = FAR, -1
    for side in range(SIDES):
        outlook.threat[side] = FAR
    while rest:
        z = &s.zombie[pop(&rest)]
        distance = blocks_apart(c.at, z.at)
        if z.stunned:
            continue
        outlook.nearest = min(outlook.nearest, distance)
        for side in range(SIDES):
            if in_front_arc(c.at, side, z.at):
                outlook.threat[side] = min(outlook.threat[side], distance)
        if (may_throw and SAFE_BLAST <= distance <= THROW_RANGE and in_front_arc(c.at, c.facing, z.at)
                and _blast_worth(t, z.at) >= WORTH_A_GRENADE):
            outlook.cluster = z.at
    if outlook.nearest <= CLOSE:
        outlook.cluster = -1
    return outlook


cdef int _weapon_worth(const Table* t, const Character* c, int index, const Outlook* outlook) noexcept nogil:
    cdef const Weapon* weapon = &mission_of(t).weapon[index]
    if weapon.kind == GRENADE:
        return 1000 if outlook.cluster >= 0 else 0
    if weapon.kind == FIREARM and c.ammo:
        return 100 + (D12 - weapon.hit) * weapon.rate_of_fire + weapon.point_blank
    return (D12 - weapon.h2h) * weapon.rate_of_fire


cdef int _score_declaration(const Table* t, int who, int pace, const Outlook* outlook) noexcept nogil:
    cdef const Character* c = &state_of(t).character[who]
    cdef int ahead = outlook.threat[c.facing]
    cdef bint armed = readied(t, who).kind == FIREARM and c.ammo
    if pace == SEARCHING:
        return 3 if outlook.nearest > CLOSE and (not c.ammo or mission_of(t).goal != ESCAPE) else 0
    if mission_of(t).goal != ESCAPE:
        return 2 * (pace == (STATIONARY if ahead == 1 or (armed and ahead == outlook.nearest) else WALKING))
    return 2 * (pace == (WALKING if c.locker != NOBODY or ahead <= (CLOSE + 1 if armed else 2) else RUNNING))


cdef int _score_attack(const Table* t, int who, int action) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int zombie = s.listed[(action - A_FIRE) % ZOMBIES]
    cdef const Zombie* z = &s.zombie[zombie]
    cdef Shot shot = shot_at(t, who, zombie, action >= A_MELEE)
    cdef int faces = D12 + 1 - shot.number, distance = blocks_apart(s.character[who].at, z.at)
    if s.head.decision == D_SPREAD:
        return faces - 4 * (shot.endangered != NOBODY) - squares_between(s.spread_from, z.at)
    if A_SPREAD <= action < A_MELEE or faces <= (<int>HIT_MARGIN if z.stunned or distance > CLOSE else 0):
        return -1
    if shot.endangered != NOBODY and faces < 6:
        return -1
    return faces + (200 if distance <= CLOSE and not z.stunned else 1)


cdef int _score_movement(const Table* t, int who, int action, const Outlook* outlook) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[who]
    cdef int gain, way, cost = cost_of(t, who, action)
    if action < A_FACE:
        way = action - A_MOVE
        gain = step_gain(t, c, way)
        if gain <= 0:
            return -1
        if route_of(t, c) > gain and in_zone_of_control(t, c.at + OFFSET[way]):
            return -1 if s.attacked or s.pace == RUNNING else 14
        return 20 + 40 * gain // cost
    if action < A_OPEN:
        way = action - A_FACE
        if outlook.threat[way] < outlook.threat[c.facing] and mission_of(t).goal != ESCAPE:
            return max(100 - outlook.threat[way], 1)
        gain = turn_gain(t, c, way)
        return 19 + 40 * gain // cost if gain > 0 else -1
    if action < A_CLOSE:
        return 70 if step_gain(t, c, action - A_OPEN) > 0 else -1
    if A_READY <= action < A_GIVE:
        gain = _weapon_worth(t, c, action - A_READY, outlook)
        return 300 + gain if gain > _weapon_worth(t, c, c.readied, outlook) else -1
    return -1


cdef int _score_victim(const Table* t, int who) noexcept nogil:
    """The healthiest takes the attack. A zombie is sent after whoever is nearest to the exit, and so soon gone."""
    cdef const Character* c = &state_of(t).character[who]
    if state_of(t).head.decision == D_CHASE and mission_of(t).goal == ESCAPE:
        return -route_of(t, c)
    return mission_of(t).health[who] - c.wounds


cdef int _score(const Table* t, int who, int action, const Outlook* outlook) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Character* c = &s.character[who]
    cdef int square
    if action == END or action == PASS:
        return 0
    if action < A_DECLARE:
        return -route_of(t, &s.character[action - A_ACTIVATE])  # the leader first, to clear the way
    if action < A_MOVE:
        return _score_declaration(t, who, action - A_DECLARE, outlook)
    if action < A_GIVE + CHARACTERS:
        return _score_movement(t, who, action, outlook)
    if action <= A_BREAK:
        return 400  # or any gear or search square
    if action < A_THROW:
        return _score_attack(t, who, action)
    if action < A_CALL:
        return 500 if outlook.cluster >= 0 and action - A_THROW == c.facing else -1
    if action < A_ORDER:
        return -NO_ROUTE - 1  # below any activation
    if action < A_CHOOSE:
        return action == A_ORDER
    if action < A_PUSH:
        return _score_victim(t, action - A_CHOOSE)
    if action < A_SQUARE:
        return step_gain(t, c, action - A_PUSH) - 4 * in_zone_of_control(t, c.at + OFFSET[action - A_PUSH])
    square = square_in_view(stage_of(t).board, throw_centre(t, who, s.subject), action - A_SQUARE)
    return 100 * _blast_worth(t, square) + blocks_apart(c.at, square)


cdef int scripted(const Table* t, int bot, uint64_t* stream) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef Outlook outlook = _look(t, s.head.seat)
    cdef uint64_t rest
    cdef int word, action, score, best = END, most = -(1 << 30)
    for word in range(LEGAL_WORDS):
        rest = s.head.legal[word]
        while rest:
            action = 64 * word + pop(&rest)
            score = _score(t, s.head.seat, action, &outlook)
            if score > most:
                best, most = action, score
    return best
