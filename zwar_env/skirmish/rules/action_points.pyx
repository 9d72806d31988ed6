"""The two action point tables: what each action costs, and which are legal."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from zwar_env.core.grid cimport COMPASS, NOWHERE, SIDES, span
from zwar_env.kit.engine cimport END, PASS, allow, allow_each, head_of, stage_of
from ..engine.ground cimport (
    bearing, cover_from, doorways, free_steps, has_spotted, in_contact, square_of, standing, touches, vacant,
)
from ..engine.mission cimport (
    BROKEN, FIGURES, GONE_FIRM, GRENADE, PINNED, RAGER, RETIRED, RETREATED, STATIONARY, STEADY, UNARMED, UNSEEN, WINDOW,
)
from ..engine.state cimport (
    A_ACTIVATE, A_AID, A_AIM, A_CLIMB, A_CLOSE, A_CRAWL, A_DIVE, A_FIRE, A_MELEE, A_NOISE, A_OPEN, A_PLACE, A_PRONE,
    A_PUNCH, A_RELOAD, A_RETRIEVE, A_RUN, A_SPOT, A_STAND, A_STEP, A_STOP, A_TEMPLATE, A_THROW, A_TURN, A_WALK,
    CONTROLLER, D_ACTION, D_ACTIVATE, D_DEFEND, D_GO_FIRM, D_MOVE, D_TEMPLATE, active, enemies_of, figure_of, is_zombie,
    mission_of, weapon_of,
)
from .combat.hand_to_hand cimport offer_defences
from .combat.modifiers cimport MOST_AIM, SERIOUS_WOUND, in_hand
from .noise cimport lured_ways

cdef enum:
    MOST_ATTACKS = 2  # of each kind, by a survivor in a phase


cdef int heading_of(const Table* t, int action) noexcept nogil:
    if action < A_WALK or action >= A_ACTIVATE:
        return -1
    if action < A_CLIMB:
        return (action - A_WALK) % COMPASS
    if action < A_FIRE:
        return (action - A_CLIMB) % SIDES
    return bearing(active(t).at, figure_of(t, (action - A_FIRE) % FIGURES).at)


cdef inline int _listed_cost(const Table* t, const Figure* f, int action) noexcept nogil:
    cdef const State* s = state_of(t)
    if action < A_WALK:
        return 0
    if action < A_CLIMB:
        return 1 if action < A_DIVE else 2 if action < A_TURN else 0
    if action < A_OPEN:
        return square_of(t, f.at).climb[is_zombie(f)][action - A_CLIMB]
    if action < A_FIRE:
        return 1 + is_zombie(f)
    if action < A_MELEE:
        return 1 + s.now.shots
    if action < A_SPOT:
        return s.now.blows > 0 if is_zombie(f) else 1 + s.now.blows
    if action == A_STAND:
        return 1 + is_zombie(f)
    return 3 if action == A_RELOAD else 2 if action == A_RETRIEVE or A_AID <= action < A_PLACE else 1


cdef inline bint _pays_to_turn(const Table* t, const Figure* f, int heading) noexcept nogil:
    return not is_zombie(f) and state_of(t).now.turned + eighths_between(f.facing, heading) > HALF_CIRCLE


cdef int cost_of(const Table* t, int action) noexcept nogil:
    cdef int heading = heading_of(t, action)
    return _listed_cost(t, active(t), action) + (heading >= 0 and _pays_to_turn(t, active(t), heading))


cdef inline void _afford(const Table* t, int action) noexcept nogil:
    cdef int spare = budget_of(t, active(t)) - _listed_cost(t, active(t), action)
    if spare > 0 or (spare == 0 and cost_of(t, action) <= budget_of(t, active(t))):
        allow(t, action)


cdef inline void _afford_each(const Table* t, int first, uint64_t members) noexcept nogil:
    while members:
        _afford(t, first + pop(&members))


cdef inline void _afford_ways(const Table* t, int first, int ways, int unpaid_turns) noexcept nogil:
    """`_afford_each` for a block of directions that have one price."""
    cdef int spare = budget_of(t, active(t)) - _listed_cost(t, active(t), first)
    if spare >= 0:
        allow_each(t, first, ways if spare else ways & unpaid_turns)


cdef inline int _climbs(const Table* t, const Figure* f) noexcept nogil:
    """A zombie starts on a window even if the far side is taken, and gets through in a later turn."""
    cdef int side, found = 0
    for side in range(SIDES):
        if not square_of(t, f.at).climb[is_zombie(f)][side]:
            continue
        if is_zombie(f) and stage_of(t).edge[f.at][side] == WINDOW and f.window != 1 + side:
            found |= 1 << side
        elif f.window != 1 + side or f.window_turn != head_of(t).turn:
            found |= vacant(t, f.at, 1 << side)
    return found


cdef inline void _offer_climbs(const Table* t, const Figure* f, uint64_t sides) noexcept nogil:
    """One that costs more than a figure may spend in a phase is its whole activation."""
    cdef const State* s = state_of(t)
    cdef int action, most = budget_of(t, f) if s.now.spent else s.pool
    while sides:
        action = A_CLIMB + pop(&sides)
        if cost_of(t, action) <= most:
            allow(t, action)


cdef void _offer_zombie(const Table* t, const Figure* f) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t targets = in_contact(t, f.at, enemies_of(t, f)) & ~s.now.evaded
    cdef uint64_t hidden = 0, rest = 0 if s.now.hunting else enemies_of(t, f)
    cdef int prey
    _afford_each(t, A_MELEE, targets)
    if not budget_of(t, f):
        return
    allow_each(t, A_CRAWL if f.prone else A_WALK, lured_ways(t, f.at, free_steps(t, f.at)))
    if f.prone:
        _afford(t, A_STAND)
    else:
        _offer_climbs(t, f, lured_ways(t, f.at, _climbs(t, f)))
        if f.profile == RAGER:
            _afford_each(t, A_OPEN, square_of(t, f.at).doors & ~doorways(t, f.at))
    while rest:
        prey = pop(&rest)
        hidden |= <uint64_t>(cover_from(t, f.at, s.figure[prey].at) != UNSEEN) << prey
    allow_each(t, A_SPOT, hidden)
    if (targets or hidden) and s.now.aim < MOST_AIM:
        allow(t, A_AIM)


cdef void _offer_movement(const Table* t, const Figure* f, int unpaid_turns) noexcept nogil:
    cdef int steps = free_steps(t, f.at)
    if f.prone:
        _afford_ways(t, A_CRAWL, steps, unpaid_turns)
        return
    _afford_ways(t, A_WALK, steps, unpaid_turns)
    if f.mount:
        return
    if f.damage < SERIOUS_WOUND:
        _afford_ways(t, A_RUN, steps, unpaid_turns)
    _afford_ways(t, A_DIVE, steps, unpaid_turns)
    _offer_climbs(t, f, _climbs(t, f))


cdef inline bint _cowers(const Figure* f) noexcept nogil:
    return f.nerve == PINNED or f.nerve == RETIRED or f.nerve == BROKEN


cdef void _offer_missiles(const Table* t, const Figure* f) noexcept nogil:
    """One who has gone firm returns fire at anything in sight, spotted or not."""
    cdef const State* s = state_of(t)
    cdef uint64_t rest = enemies_of(t, f)
    cdef int target, cover, distance
    cdef bint may_fire = s.now.shots < MOST_ATTACKS and not f.dodged and not _cowers(f)
    while rest:
        target = pop(&rest)
        cover = cover_from(t, f.at, s.figure[target].at)
        if cover == UNSEEN:
            continue
        if not (has_spotted(t, s.now.figure, &s.figure[target], cover) or f.nerve == GONE_FIRM):
            _afford(t, A_SPOT + target)
        elif may_fire:
            distance = span(f.at, s.figure[target].at)
            if f.missile != UNARMED and f.loaded and distance <= weapon_of(t, f.missile).range:
                _afford(t, A_FIRE + target)
            if f.grenades and distance <= weapon_of(t, GRENADE).range:
                _afford(t, A_THROW + target)


cdef void _offer_first_aid(const Table* t, const Figure* f) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t near = in_contact(t, f.at, s.side[f.seat] & ~bit(s.now.figure)) | bit(s.now.figure)
    cdef int patient
    while near:
        patient = pop(&near)
        if s.figure[patient].infection and not s.figure[patient].aided:
            _afford(t, A_AID + patient)


cdef void _offer_survivor(const Table* t, const Figure* f) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t touched = in_contact(t, f.at, enemies_of(t, f))
    cdef bint held = standing(t, touched) != 0, free_to_move = f.nerve == STEADY or f.nerve == RETREATED
    cdef int direction, unpaid_turns = 0
    for direction in range(COMPASS):
        unpaid_turns |= (not _pays_to_turn(t, f, direction)) << direction
    _afford_ways(t, A_TURN, 255 & ~(1 << f.facing), unpaid_turns)
    if free_to_move and (f.may_leave or not held):
        _offer_movement(t, f, unpaid_turns)
    if s.now.blows < MOST_ATTACKS and not f.dodged:
        _afford_each(t, A_MELEE, touched & ~s.now.evaded)
        if in_hand(f) != UNARMED:
            _afford_each(t, A_PUNCH, touched & ~s.now.evaded)
    if s.now.aim < MOST_AIM:
        allow(t, A_AIM)
    if f.pace != STATIONARY:
        allow(t, A_STOP)
    if f.prone and (held or not _cowers(f)):
        allow(t, A_STAND)
    if not (f.prone or f.mount):
        allow(t, A_PRONE)
    if not mission_of(t).versus:
        allow(t, A_NOISE)
    if f.dropped_at != NOWHERE and (f.dropped_at == f.at or touches(t, f.at, f.dropped_at)):
        _afford(t, A_RETRIEVE)
    if held:
        return
    _offer_missiles(t, f)
    _offer_first_aid(t, f)
    if f.missile != UNARMED and not f.loaded:
        _afford(t, A_RELOAD)
    if square_of(t, f.at).doors:
        _afford_each(t, A_OPEN, square_of(t, f.at).doors & ~doorways(t, f.at))
        _afford_each(t, A_CLOSE, doorways(t, f.at))


cdef void _offer_figures(const Table* t) noexcept nogil:
    """With an empty pool, only zombies that have a free attack."""
    cdef const State* s = state_of(t)
    cdef uint64_t ready = s.side[s.phase] & ~s.acted, prey = s.side[1 - s.phase]
    if s.pool:
        allow_each(t, A_ACTIVATE, ready)
    elif s.phase == CONTROLLER and not mission_of(t).versus:
        while prey:
            allow_each(t, A_ACTIVATE, in_contact(t, s.figure[pop(&prey)].at, ready))


cdef bint offer(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Figure* f = active(t)
    cdef int decision = s.head.decision
    if decision == D_ACTION:
        allow(t, END)
        if is_zombie(f):
            _offer_zombie(t, f)
        elif budget_of(t, f):
            _offer_survivor(t, f)
    elif decision == D_MOVE or decision == D_GO_FIRM:
        allow(t, PASS)
        allow_each(t, A_STEP, lured_ways(t, f.at, free_steps(t, f.at)))
    elif decision == D_ACTIVATE:
        allow(t, END)
        _offer_figures(t)
    elif decision == D_DEFEND:
        offer_defences(t)
    else:
        allow_each(t, A_TEMPLATE if decision == D_TEMPLATE else A_PLACE, bit(s.choices) - 1)
    return False
