"""Weapons and items: which serve for what, the roll with its Oops, burst, aim and reroll; and searching.

An action that takes an item waits in `pending` while its seat chooses one.
"""

from libc.stdint cimport uint32_t, uint64_t

from zwar_env.core.bits cimport bit, has, pop
from zwar_env.core.grid cimport NOWHERE, SIDES, size, span
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport WALL, allow, allow_each, blocks_apart, count_one, draw, roll, stage_of, tell
from ..engine.ground cimport in_sight, is_closed, leads_on, next_to, square_at
from ..engine.mission cimport (
    BLAST, BOARDS, DARKNESS, HANDS, MAX_HUMANS, MAX_ITEMS, MAX_ZOMBIES, MEDIC, MEDICINE, NOTHING,
    WEAPON, WRECKER, Item, Mission, Odds, is_able, mission_of,
)
from ..engine.state cimport (
    A_AIM, A_ATTACK, A_BARRICADE, A_BREACH, A_DISCARD, A_GIVE, A_HEAL, A_SEARCH, A_THROW, D_HUMAN, D_REROLL, D_TARGET,
    E_BROKEN, E_CONFIRMED, E_DIE, E_DISCARDED, E_EMPTY, E_FOUND, E_FOUND_NO_CARD, E_GAVE, E_HEALED, E_REROLLED,
    E_RESULT, E_USED, FOR_HUMANS, FOR_SEARCHES, LIVES, LIVING, MISS, OOPS, PUSH, SUCCESS, T_SEARCHES, Human, State,
    actor, add_item, among, in_force, search_cost, state_of,
)
from ..observation.focus cimport allow_square
from .attacks cimport blast, breach, kill, push_back
from .barricades cimport work_on


cdef inline int range_of(const Table* t, const Item* item) noexcept nogil:
    cdef int dark = in_force(t, DARKNESS)
    return min(<int>item.range, dark) if dark else item.range


cdef uint32_t usable(const Table* t, int use) noexcept nogil:
    """The active human's items of one use that there is AP for."""
    cdef const Human* human = actor(t)
    cdef const Item* items = &mission_of(t).item[0]
    cdef uint32_t found = 0
    cdef uint64_t rest = human.kinds
    cdef int item
    while rest:
        item = pop(&rest)
        found |= ((items[item].use == use) & (items[item].ap <= human.ap)) << item
    return found


cdef uint32_t weapons_against(const Table* t, int square) noexcept nogil:
    """Of an attack on offer. Its target is in sight, and so next to the human if their squares touch."""
    cdef const Human* human = actor(t)
    cdef const Item* weapon
    cdef uint64_t rest = human.kinds
    cdef bint close = (not human.aboard) & (span(human.at, square) == 1)
    cdef uint32_t found = close << HANDS
    cdef int item, far = blocks_apart(human.at, square)
    while rest:
        item = pop(&rest)
        weapon = &mission_of(t).item[item]
        found |= ((weapon.use == WEAPON) & (weapon.ap <= human.ap)
                  & (close & (weapon.range == 0) | (far <= range_of(t, weapon)))) << item
    return found


cdef uint32_t items_for(const Table* t, int action) noexcept nogil:
    """The items with which the active human can carry out an action."""
    cdef uint32_t found = 0
    cdef uint64_t rest = actor(t).kinds
    cdef int item
    if among(action, A_ATTACK, MAX_ZOMBIES):
        return weapons_against(t, state_of(t).zombie[action - A_ATTACK].at)
    if among(action, A_BARRICADE, SIDES):
        return usable(t, BOARDS) | bit(HANDS)
    if among(action, A_BREACH, SIDES):
        return usable(t, WRECKER)
    if among(action, A_HEAL, MAX_HUMANS):
        return usable(t, MEDICINE)
    if action == A_THROW:
        return usable(t, BLAST)
    while rest:
        item = pop(&rest)
        found |= ((action != A_DISCARD) | (mission_of(t).item[item].size != 0)) << item
    return found


cdef void offer_stuff(const Table* t) noexcept nogil:
    """For a human with AP: attacks, aiming, searching, and the actions that need an item."""
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const Human* human = actor(t)
    cdef uint64_t rest = human.kinds, near = 0, friends = 0, wounded = 0
    cdef int item, other, side, square, uses = 0, farthest = 0, reach = 0
    while rest:
        item = pop(&rest)
        if m.item[item].ap <= human.ap:
            uses |= 1 << m.item[item].use
            reach = max(reach, range_of(t, &m.item[item]) * (m.item[item].use == WEAPON))
            farthest = max(farthest, <int>m.item[item].range)
    rest = s.present
    while rest:
        other = pop(&rest)
        near |= <uint64_t>(blocks_apart(human.at, s.zombie[other].at) <= max(reach, 2)) << other
    while near:
        other = pop(&near)
        square = s.zombie[other].at  # bare hands serve next to it, and else the weapon that reaches farthest
        if ((not human.aboard and next_to(t, human.at, square))
                or (blocks_apart(human.at, square) <= reach and in_sight(t, human.at, square))):
            allow(t, A_ATTACK + other)
    if farthest and not human.aimed and human.ap > 1:
        allow(t, A_AIM)
    if has(uses, BLAST):
        allow(t, A_THROW)
    if search_at(t, human.at) & ~human.searched and human.ap >= search_cost(t, s.active):
        allow(t, A_SEARCH)
    for side in range(SIDES if has(uses, WRECKER) and not human.aboard else 0):
        if stage_of(t).edge[human.at][side] == WALL and leads_on(t, human.at, side) and is_closed(t, human.at, side):
            allow(t, A_BREACH + side)
    for other in range(m.humans if human.kinds else 0):
        friends |= ((s.human[other].fate == LIVING) & within_reach(t, human, &s.human[other])) << other
        wounded |= (s.human[other].lives < LIVES) << other
    allow_each(t, A_GIVE, friends & ~bit(s.active))
    allow_each(t, A_HEAL, (friends & wounded) * has(uses, MEDICINE))


cdef void offer_targets(const Table* t) noexcept nogil:
    cdef int x, y, square, start = actor(t).at, reach = range_of(t, &mission_of(t).item[state_of(t).item])
    for y in range(-reach, reach + 1):
        for x in range(size(y) - reach, reach - size(y) + 1):
            square = square_at(t, start, x, y)
            if square != NOWHERE and in_sight(t, start, square):
                allow_square(t, start, square)


cdef int read_die(const Table* t, int item, int face) noexcept nogil:
    """What one die comes to. No bonus lifts an Oops."""
    cdef const Item* card = &mission_of(t).item[item]
    if face <= card.oops:
        return OOPS
    face += bonus_with(t, item)
    return SUCCESS if face >= card.success else PUSH if 0 < card.push <= face else MISS


cdef Odds odds_with(const Table* t, int item, int bonus) noexcept nogil:
    cdef const Item* card = &mission_of(t).item[item]
    cdef int _die
    cdef int kills = max(0, 7 - max(card.oops + 1, card.success - bonus))  # faces
    cdef int hits = max(0, 7 - max(card.oops + 1, card.push - bonus)) if card.push else kills
    cdef double no_kill = 1, no_hit = 1, oops = 1
    if not card.success:
        return Odds(1, 0, 0)
    for _die in range(card.dice):
        no_kill *= (6 - kills) * (1 / 6.0)
        no_hit *= (6 - hits) * (1 / 6.0)
        oops *= card.oops * (1 / 6.0)
    return Odds((1 - no_kill) * (kills * (1 / 6.0) if item == HANDS else 1), no_kill - no_hit, oops)


cdef int likeliest(const Table* t, uint64_t items) noexcept nogil:
    """The first of the items that are likeliest to succeed; bare hands if there are none."""
    cdef int item, best = HANDS
    cdef double chance, highest = -1
    while items:
        item = pop(&items)
        chance = odds_of(t, item).success
        best, highest = item if chance > highest else best, max(chance, highest)
    return best


cdef int roll_item(const Table* t) noexcept nogil:
    """The best die of a burst counts, so it is an Oops only if every die is."""
    cdef int face, _die, best = OOPS, item = state_of(t).item
    if not mission_of(t).item[item].success:
        return SUCCESS
    for _die in range(mission_of(t).item[item].dice):
        face = roll(t, FOR_HUMANS, 6)
        tell(t, E_DIE, face, 0, 0)
        best = max(best, read_die(t, item, face))
    if item == HANDS and best == SUCCESS:
        face = roll(t, FOR_HUMANS, 6)
        tell(t, E_CONFIRMED, face, 0, 0)
        if read_die(t, item, face) != SUCCESS:
            best = MISS
    tell(t, E_RESULT, best, 0, 0)
    return best


cdef void choose_item(const Table* t, int item) noexcept nogil:
    """Go on with the pending action. The decision is left as D_HUMAN once that is done."""
    cdef State* s = state_of(t)
    cdef Human* human = actor(t)
    s.item, s.head.decision = item, D_HUMAN
    if s.pending == A_THROW:
        s.head.decision = D_TARGET
    elif s.pending == A_DISCARD:
        add_item(t, s.active, item, -1)
        tell(t, E_DISCARDED, s.active, item, 0)
    elif among(s.pending, A_GIVE, MAX_HUMANS):
        human.ap -= 1
        add_item(t, s.active, item, -1)
        add_item(t, s.pending - A_GIVE, item, 1)
        tell(t, E_GAVE, s.active, item, s.pending - A_GIVE)
    elif among(s.pending, A_BARRICADE, SIDES):
        human.job, human.tool = s.pending, item
        work_on(t, s.active)
    else:
        if among(s.pending, A_ATTACK, MAX_ZOMBIES):
            s.target = s.zombie[s.pending - A_ATTACK].at
        else:
            s.target = s.human[s.pending - A_HEAL].at if among(s.pending, A_HEAL, MAX_HUMANS) else human.at
        use_item(t)


cdef void use_item(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    actor(t).ap -= m.item[s.item].ap
    tell(t, E_USED, s.active, s.item, s.target)
    s.result = roll_item(t)
    if (s.result != SUCCESS and s.item != HANDS and s.item == m.character[s.active].preferred
            and not actor(t).rerolled and (m.reroll_gun_oops or s.result != OOPS or not m.item[s.item].gun)):
        s.head.decision = D_REROLL
    else:
        settle_roll(t, False)


cdef void settle_roll(const Table* t, bint again) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Human* human = actor(t)
    cdef const Item* card = &mission_of(t).item[s.item]
    cdef Human* patient
    if again:
        human.rerolled = True
        tell(t, E_REROLLED, s.active, 0, 0)
        s.result = roll_item(t)
    s.head.decision = D_HUMAN
    if s.item != HANDS and (card.once or s.result == OOPS):
        add_item(t, s.active, s.item, -1)
    if s.result == OOPS:
        if card.empty:
            add_item(t, s.active, card.empty, 1)
        if human.ap and not card.gun:
            human.ap -= 1
        if s.item != HANDS:
            tell(t, E_EMPTY if card.gun else E_BROKEN, s.active, s.item, 0)
    elif s.result == MISS:
        return
    elif card.use == BLAST:
        blast(t, s.target, card.amount)
    elif card.use == WRECKER:
        breach(t, human.at, s.pending - A_BREACH)
    elif card.use == MEDICINE:
        patient = &s.human[s.pending - A_HEAL]
        patient.lives = min(<int>LIVES, patient.lives + card.amount + is_able(t, s.active, MEDIC))
        tell(t, E_HEALED, s.pending - A_HEAL, patient.lives, 0)
    elif s.result == PUSH:
        push_back(t, s.pending - A_ATTACK)
    else:
        kill(t, s.pending - A_ATTACK)


cdef void search(const Table* t) noexcept nogil:
    cdef State* s = state_of(t)
    cdef Human* human = actor(t)
    cdef int item, left = 0
    human.ap -= search_cost(t, s.active)
    human.searched |= search_at(t, human.at)
    count_one(t, T_SEARCHES)
    for item in range(MAX_ITEMS):
        left += s.deck[item]
    if not left:
        tell(t, E_FOUND_NO_CARD, s.active, human.at, 0)
        return
    item = draw(t, FOR_SEARCHES, s.deck, MAX_ITEMS)
    s.deck[item] -= 1
    add_item(t, s.active, item, mission_of(t).item[item].use != NOTHING)
    tell(t, E_FOUND, s.active, human.at, item)
