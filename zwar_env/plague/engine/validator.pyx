"""The invariants of a state. Each index is checked before it is used, since a saved game may hold anything."""

from libc.stdint cimport uint64_t
from libc.string cimport memcmp, memset

from zwar_env.core.bits cimport contains, count, has, insert, pop
from zwar_env.core.grid cimport NORTH, NOWHERE, SIDES, STRIDE, VIEW_RADIUS, WEST, span
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport is_over, on_map, stage_of
from ..rules.victory cimport counts
from .ground cimport gate_at, leads_on
from .mission cimport (
    BLAST, CAR, DIRECTOR, HANDS, MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_ZOMBIES, MEDICINE, NOTHING, PARTS, ROWS, SHEETS,
    WEAPON, WRECKER, Mission, mission_of,
)
from .state cimport (
    A_ATTACK, A_BARRICADE, A_BREACH, A_DISCARD, A_GIVE, A_HEAL, A_HELP, A_THROW, D_ITEM, D_PUT_DOWN, D_REROLL, D_TARGET,
    D_ZOMBIE, HUMAN_AP, LIVES, LIVING, MOST_ZOMBIE_AP, NOBODY, PUSH, RISEN, SUCCESS, TRAIL, Human, State, actor, among,
    find_crowd, humans_on, is_barricading, is_zombie_turn, state_of, take_stock,
)

cdef enum:
    MOST_COPIES = 200  # of all items together, so that no count of them can wrap


cdef const char* turn_fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef bint zombies = is_zombie_turn(s)
    cdef int index
    if not NOBODY <= s.active < (MAX_ZOMBIES if zombies else m.humans) or (s.active == NOBODY and not zombies):
        return "the active figure is none"
    if not is_over(t) and s.head.seat != (DIRECTOR if zombies else s.active):
        return "the wrong seat is asked"
    if zombies and s.active != NOBODY and not has(s.present, s.active):
        return "the active zombie is not on the board"
    if not NOBODY <= s.carried < m.humans or (s.carried == NOBODY) != (s.visited == 0):
        return "the carried human is none"
    if s.carried == NOBODY:
        if s.head.decision == D_PUT_DOWN:
            return "nobody is carried"
    elif zombies or s.carried == s.active or s.visited + actor(t).ap > TRAIL or s.human[s.carried].at != actor(t).at:
        return "the carried human is not with a carrier"
    for index in range(s.visited):
        if not on_map(stage_of(t), s.trail[index]) or span(s.trail[index], actor(t).at) > VIEW_RADIUS:
            return "the carrier's trail is out of reach"
    if s.foothold != NOWHERE and (s.active == NOBODY or not on_map(stage_of(t), s.foothold)):
        return "the square passed from is off the map"
    if s.sheet >= SHEETS or s.part >= PARTS:
        return "the sheet or its part is out of range"
    if s.played > MAX_CARDS or s.zombie_limit > MAX_ZOMBIES or s.result > SUCCESS:
        return "the card, the limit or the roll is out of range"
    if s.to_place > MAX_ZOMBIES - MAX_HUMANS:
        return "there are too many zombies to place"
    if s.played and not m.cards[s.played - 1] + m.hand[s.played - 1]:
        return "the card in force is not in the scenario"
    if s.switched | s.charging | s.breached | s.tried_car | s.opened > 1 or s.declined >> m.humans:
        return "a flag is out of range"
    if zombies and s.head.decision != D_ZOMBIE and not (is_over(t) or (s.to_place and count(s.present) < MAX_ZOMBIES)):
        return "there is no zombie to place"
    return NULL


cdef bint pending_fits(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef int side, use = NOTHING, action = s.pending
    if not D_ITEM <= s.head.decision <= D_REROLL:
        return action == 0 and s.item == 0
    if s.item >= MAX_ITEMS or not actor(t).lives:
        return False
    if among(action, A_ATTACK, MAX_ZOMBIES) and has(s.present, action - A_ATTACK):
        use = WEAPON
    elif among(action, A_HEAL, mission_of(t).humans):
        use = MEDICINE
    elif among(action, A_BREACH, SIDES):
        use = WRECKER
    elif action == A_THROW:
        use = BLAST
    elif among(action, A_BARRICADE, SIDES):
        side = action - A_BARRICADE
        return s.head.decision == D_ITEM and actor(t).ap and gate_at(t, actor(t).at, side) >= 0
    else:
        return s.head.decision == D_ITEM and (
            action == A_DISCARD or (among(action, A_GIVE, mission_of(t).humans) and actor(t).ap))
    if s.head.decision == D_ITEM:
        return actor(t).ap > 0
    if not actor(t).held[s.item] or mission_of(t).item[s.item].use != use:
        return False
    if s.head.decision == D_TARGET:
        return use == BLAST and actor(t).ap >= mission_of(t).item[s.item].ap
    return on_map(stage_of(t), s.target) and (use == WEAPON or s.result != PUSH)


cdef const char* human_fault(const Table* t, int number) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Human* human = &s.human[number]
    if not on_map(stage_of(t), human.at):
        return "a human is off the map"
    if human.lives > LIVES or human.ap > HUMAN_AP or human.fate > RISEN or (human.fate and human.lives):
        return "a human's lives, AP or fate are out of range"
    if human.aboard | human.sacrificed | human.ended | human.stopped | human.aimed | human.rerolled > 1:
        return "a human's flag is out of range"
    cdef Human stock = s.human[number]
    take_stock(t, number, &stock)
    if stock.kinds != human.kinds or stock.overload != human.overload or human.held[<int>HANDS]:
        return "a human's items and load disagree"
    if human.tool >= MAX_ITEMS or (
            human.job and not (is_barricading(human.job) or among(human.job, A_HELP, mission_of(t).humans))):
        return "a human's job is none"
    if human.searched >> mission_of(t).searches:
        return "a human has searched a square that is not marked"
    if human.aboard != (human.fate == LIVING and stage_of(t).terrain[human.at] == CAR):
        return "a human is both in the car and out of it"
    if human.fate != LIVING or human.aboard or number == s.carried:
        return NULL
    cdef int others = humans_on(t, human.at) & ~(1 << number) & ~(0 if s.carried == NOBODY else 1 << s.carried)
    if s.foothold != NOWHERE and not is_zombie_turn(s) and human.at == actor(t).at:
        return NULL
    if others or contains(s.horde, human.at):
        return "a human shares a square"
    return NULL


cdef const char* board_fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef uint64_t seen[ROWS]
    cdef uint64_t rest = s.present
    cdef int number, square, way, line, sharing = 0
    memset(seen, 0, sizeof(seen))
    find_crowd(t, seen)
    if memcmp(seen, s.crowd, sizeof(seen)):
        return "the humans and their squares disagree"
    memset(seen, 0, sizeof(seen))
    while rest:
        number = pop(&rest)
        square = s.zombie[number].at
        if not on_map(stage_of(t), square) or stage_of(t).terrain[square] == CAR:
            return "a zombie is off the map, or in the car"
        if s.zombie[number].ap > MOST_ZOMBIE_AP:
            return "a zombie has too many AP"
        if has(s.ready, number) and number != s.active and not s.zombie[number].ap:
            return "a zombie is to act, and has no AP"
        sharing += contains(seen, square)
        insert(seen, square)
    if sharing != (s.foothold != NOWHERE and s.head.decision == D_ZOMBIE) or memcmp(seen, s.horde, sizeof(seen)):
        return "the zombies and their squares disagree"
    if (s.recent | s.ready) & ~s.present:
        return "a zombie that is not on the board is to act"
    if (s.barred | s.begun) & ~stage_of(t).board.all_doors or s.doubled & ~s.barred or s.worked & ~s.begun:
        return "a barricade is on no door or window"
    for way in range(2):
        for line in range(ROWS):
            rest = s.breach[way][line]
            while rest:
                square = line * STRIDE + pop(&rest)
                if not (s.breached and on_map(stage_of(t), square) and leads_on(t, square, WEST if way else NORTH)):
                    return "a destroyed wall leads off the map"
    return NULL


cdef const char* find_fault(const Table* t) noexcept nogil:
    cdef const State* s = state_of(t)
    cdef const Mission* m = mission_of(t)
    cdef const char* fault = turn_fault(t)
    cdef int number, item, copies = 0, counted = 0, unrisen = 0
    for number in range(m.humans):
        if fault == NULL:
            fault = human_fault(t, number)
        counted += counts(&s.human[number])
        unrisen += s.human[number].fate != RISEN
        for item in range(MAX_ITEMS):
            copies += s.human[number].held[item]
    if fault == NULL:
        fault = board_fault(t)
    if fault != NULL:
        return fault
    if not (counted or is_over(t)) or count(s.present) + unrisen > MAX_ZOMBIES:
        return "no human is left to win, or there are too many zombies"
    if not pending_fits(t):
        return "the pending action cannot be carried out"
    for item in range(MAX_ITEMS):
        if s.deck[item] > m.deck[item] or copies > MOST_COPIES:
            return "there are more search cards than the scenario has"
    for item in range(MAX_CARDS):
        if s.cards[item] + s.hand[item] > m.cards[item] + m.hand[item]:
            return "there are more zombie cards than the scenario has"
    return NULL
