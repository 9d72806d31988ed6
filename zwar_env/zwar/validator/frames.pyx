"""Whether a stack of frames is one that the engine can go on with.

A rule trusts its frame, and a saved game may hold any. So two tables say what each kind's fields may hold and
what it waits for at each step, and a function for each kind says what it relies on when it goes on. Saved games
hold the steps' numbers, so a module adds steps, and never renumbers them.
"""

from libc.stdint cimport uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, count, has, nth
from zwar_env.core.geometry.board cimport GROUND, MAX_ROOMS
from zwar_env.core.grid cimport MAX_ROWS, MAX_SQUARES, NOWHERE, STAIRS
from zwar_env.core.rules cimport CHANCE, GAME_OVER
from zwar_env.zwar.rules cimport equipment_actions, infection_test, turn
from zwar_env.zwar.rules.attacking cimport alert, attacks, explosives, shots
from zwar_env.zwar.rules.director cimport direct_control, director_cards
from zwar_env.zwar.rules.hero_move cimport activation, doors, searching
from zwar_env.zwar.rules.infected_move cimport grab_zones, grappling, moving, order, senses
from zwar_env.zwar.rules.infected_spawn cimport placing, roamers, spawning
from zwar_env.zwar.rules.missions cimport set_up
from ..board.figures cimport at_large, detectable_heroes, heroes_in_play, in_play, is_free, target_exists
from ..engine.actions cimport (
    AIM, ASK_ACTION, ASK_ACTIVATE, ASK_ALERT, ASK_AREA, ASK_ATTACK, ASK_CARD, ASK_CHASE, ASK_COMBINED, ASK_CONTROL,
    ASK_CONTROLLED, ASK_CONVERT, ASK_COPY, ASK_DIRECTOR_CARD, ASK_DROP_OFF, ASK_GRAPPLER, ASK_INITIATIVE, ASK_LOOT,
    ASK_ORDER, ASK_PERK, ASK_PLACE, ASK_REACTION, ASK_REDRAW, ASK_REROLL, ASK_ROLE, ASK_SPRINT, ASK_STEP, ASK_VICTIM,
    A_PERK, A_WITHDRAW, DECISIONS, MELEE, PICK, QUICK_ATTACKS, SLOTS, THROW, VOLLEY,
)
from ..engine.flow cimport top
from ..engine.mission cimport Mission
from ..engine.state cimport ANY_INFECTED, MAX_FRAMES, Activation, Frame, Hero, State
from ..enums cimport (
    AGENT_TARGET, AGENT_Z, AIMED, CARD_KINDS, COOP, DIRECTOR, DIRECTOR_CARD_DRAW, DIRECTOR_GAME, EXPLOSIVE, FACES,
    FIND_GEAR, FRAME_KINDS, F_ACTIVATION, F_ALERT, F_ATTACK, F_BLAST, F_CARDS, F_CONTROLLED, F_EVENTS, F_GRAB,
    F_GRAB_ZONES, F_GRAPPLER, F_HERO_MOVE, F_INFECTED_MOVE, F_INFECTION, F_LOOT, F_MOVER, F_PLACE, F_REACTION, F_ROAMER,
    F_ROOMS, F_SEARCH, F_SET_UP, F_SHOT, F_SPAWN, F_STEPS, F_TEST, F_TIE, F_TURN, F_WINDOW, HIT_MAN, MAX_BREEDS,
    MAX_DIRECTOR_CARDS, MAX_FINDS, MAX_GEAR, MAX_HEROES, MAX_INFECTED, NOBODY, PLAIN_DICE, QUICK, ROOM_DICE,
    SEARCH_CARD_DRAW, SET_UP_DICE, SPAWN_DICE, SPAWN_WINDOW, THROWN,
)
from ..rules.attacking.targets cimport fires_volleys
from ..rules.equipment cimport NO_CARD, gear_of, traits_of
from ..rules.hero_move.ap_table cimport ap_cost
from ..rules.hero_move.movement cimport steps_for
from ..rules.infected_spawn.placing cimport miniatures_left

cdef enum:
    MAX_STEPS = 16
    ONLY_STEP = 0  # of a kind that has no others
    FIELDS = 5
    # What a frame waits for is a kind of frame above it, or one of these plus a decision or a stream of chance.
    ASKS = FRAME_KINDS
    ROLLS = ASKS + DECISIONS
    MOST_BLASTS = 3  # a grenade, and the two charges that it may set off
    MOST_SPAWN_ROLLS = 2 * 255
    MOST_ROAMERS = 8  # the largest amount of a card

cdef int LEAST[<int>FRAME_KINDS][FIELDS]
cdef int MOST[<int>FRAME_KINDS][FIELDS]
cdef uint64_t WAITS[<int>FRAME_KINDS][MAX_STEPS]


cdef int _tabulate() except -1:
    cdef int kind, index
    hero, seat, unit, flag = (0, MAX_HEROES - 1), (0, DIRECTOR), (0, MAX_INFECTED - 1), (0, 1)
    nobody, die, breed, group = (NOBODY, NOBODY), (0, FACES), (0, MAX_BREEDS - 1), (0, MAX_INFECTED)
    # A field that is left out stays 0. A frame that goes through the heroes ends one past the last.
    ranges = {
        F_SET_UP: {"hero": (NOBODY, MAX_HEROES), "count": (0, 2), "value": die},
        F_TURN: {"hero": (NOBODY, 1), "count": (0, 2), "value": die},
        F_EVENTS: {"hero": hero},
        F_HERO_MOVE: {"hero": (NOBODY, MAX_HEROES - 1)},
        F_ACTIVATION: {"hero": hero},
        F_STEPS: {"hero": hero, "count": (0, 2), "value": (0, STAIRS)},
        F_GRAB_ZONES: {"hero": hero, "target": unit},
        F_TEST: {"hero": hero, "count": die},
        F_GRAB: {"hero": hero, "target": unit},
        F_ATTACK: {"hero": hero, "target": (NOBODY, SLOTS - 1), "verb": (0, THROW), "count": flag, "value": flag},
        F_SHOT: {"hero": hero, "target": (0, SLOTS - 1), "verb": (0, THROW), "count": (0, 3), "value": flag},
        F_BLAST: {"hero": hero, "count": flag, "value": (0, MAX_GEAR - 1)},
        F_ALERT: {"hero": (0, MAX_HEROES), "target": (0, AGENT_TARGET + 1)},
        F_REACTION: {"hero": flag},
        F_GRAPPLER: {"hero": hero},
        F_CARDS: {"hero": hero, "target": (NOBODY, MAX_HEROES - 1), "verb": (0, 2), "value": (-1, CARD_KINDS - 1)},
        F_SEARCH: {"hero": hero, "value": (0, MAX_FINDS - 1)},
        F_ROOMS: {"hero": hero, "target": (0, MAX_ROOMS), "count": group, "value": breed},
        F_PLACE: {"hero": seat, "value": breed},
        F_INFECTED_MOVE: {"hero": nobody},
        F_MOVER: {"hero": nobody, "count": flag},
        F_CONTROLLED: {"hero": seat},
        F_TIE: {"count": die, "value": (0, (1 << MAX_HEROES) - 1)},
        F_SPAWN: {"hero": nobody, "count": group, "value": breed},
        F_ROAMER: {"hero": nobody, "count": (0, 2), "value": (0, MAX_SQUARES)},
        F_INFECTION: {"hero": (0, MAX_HEROES)},
        F_LOOT: {"hero": (0, MAX_HEROES)},
        F_WINDOW: {
            "hero": seat, "verb": (0, SPAWN_WINDOW), "count": (0, MOST_ROAMERS), "value": (0, MAX_DIRECTOR_CARDS - 1),
        },
    }
    plain_die, room_die, find = [ROLLS + PLAIN_DICE], [ROLLS + ROOM_DICE], [ROLLS + SEARCH_CARD_DRAW]
    blast = [F_SHOT, F_BLAST, F_ROOMS]  # a shot at a charge gives way to its blast, and that to the doors
    # By step. No kind but a blast and a window is above itself, even by way of others, which bounds the depth.
    waits = {
        F_SET_UP: {
            set_up.ROLES: [ROLLS + SET_UP_DICE], set_up.ROLE_CHOSEN: [ASKS + ASK_ROLE],
            set_up.DEALT: [ROLLS + DIRECTOR_CARD_DRAW], set_up.BOUGHT: [ASKS + ASK_PERK],
        },
        F_TURN: {
            turn.INITIATIVE: [F_EVENTS, *plain_die], turn.ORDER_CHOSEN: [ASKS + ASK_INITIATIVE],
            turn.HERO_CARDS: [F_LOOT], turn.HEROES: [F_WINDOW], turn.INFECTED_CARDS: [F_HERO_MOVE],
            turn.INFECTED: [F_WINDOW], turn.SPAWN: [F_INFECTED_MOVE], turn.INFECTION: [F_SPAWN],
            turn.END: [F_INFECTION],
        },
        F_EVENTS: {ONLY_STEP: [F_ROOMS]},
        F_HERO_MOVE: {activation.NEXT_HERO: [F_ACTIVATION], activation.HERO_CHOSEN: [ASKS + ASK_ACTIVATE]},
        F_ACTIVATION: {
            activation.SETTLE: [
                F_STEPS, F_GRAB_ZONES, F_ATTACK, F_BLAST, F_ALERT, F_GRAPPLER, F_CARDS, F_SEARCH, F_PLACE, F_ROOMS,
                F_EVENTS],
            activation.ACT: [ASKS + ASK_ACTION, ASKS + ASK_SPRINT, ASKS + ASK_COMBINED, ASKS + ASK_ATTACK],
        },
        F_STEPS: {ONLY_STEP: [F_GRAB_ZONES]},
        F_GRAB_ZONES: {grab_zones.TESTED: [F_TEST]},
        F_TEST: {infection_test.READ: plain_die, infection_test.REROLL: [ASKS + ASK_REROLL]},
        F_GRAB: {grappling.GRAB_TESTED: [F_TEST], grappling.BITE_TESTED: [F_TEST]},
        F_ATTACK: {attacks.ANSWERED: [F_ALERT], attacks.MADE: [F_REACTION, F_STEPS], attacks.DONE: blast},
        F_SHOT: {
            shots.ROLLED: plain_die, shots.REROLL: [ASKS + ASK_REROLL], shots.REROLLED: plain_die,
            shots.CONVERT: [ASKS + ASK_CONVERT], shots.GRAPPLER_HIT: [F_GRAPPLER],
        },
        F_BLAST: {explosives.NEXT_TARGET: blast},
        F_ALERT: {alert.OFFER: [F_SHOT], alert.ANSWERED: [ASKS + ASK_ALERT]},
        F_REACTION: {attacks.REACT: [ASKS + ASK_REACTION]},
        F_GRAPPLER: {grappling.CHOSEN: [ASKS + ASK_GRAPPLER]},
        F_CARDS: {equipment_actions.KIND_CHOSEN: [ASKS + ASK_CARD], equipment_actions.COPY_CHOSEN: [ASKS + ASK_COPY]},
        F_SEARCH: {searching.DRAWN: find, searching.KEEP_OR_REDRAW: [ASKS + ASK_REDRAW], searching.REDRAWN: find},
        F_ROOMS: {doors.COUNTED: room_die, doors.NEXT_INFECTED: [F_PLACE], doors.MEASURED: room_die},
        F_PLACE: {placing.AREA_CHOSEN: [ASKS + ASK_AREA], placing.SQUARE_CHOSEN: [ASKS + ASK_PLACE]},
        F_INFECTED_MOVE: {
            order.BITING: [F_GRAB], order.NEXT_MOVER: [F_MOVER, F_CONTROLLED, F_GRAB],
            order.ORDER_ANSWERED: [ASKS + ASK_ORDER],
        },
        F_MOVER: {
            moving.LOOK: [F_ALERT], moving.TARGET_ANSWERED: [ASKS + ASK_CHASE], moving.TARGET_CHOSEN: [F_TIE],
            moving.STEP_ANSWERED: [ASKS + ASK_STEP],
        },
        F_CONTROLLED: {direct_control.OFFER: [F_ALERT], direct_control.ANSWERED: [ASKS + ASK_CONTROLLED]},
        F_TIE: {senses.ROLLED: plain_die},
        F_SPAWN: {
            spawning.DROP_ANSWERED: [ASKS + ASK_DROP_OFF], spawning.BEGIN_ROLLS: [F_WINDOW],
            spawning.NEXT_SPAWN: [F_ROAMER, F_PLACE], spawning.POINT_ROLLED: [ROLLS + SPAWN_DICE],
            spawning.GROUP_ROLLED: [ROLLS + SPAWN_DICE], spawning.ARRIVING: [F_MOVER, F_GRAB],
        },
        F_ROAMER: {roamers.BEGIN: [F_PLACE], roamers.HERO_CHOSEN: [F_TIE]},
        F_INFECTION: {infection_test.TESTED: [F_TEST]},
        F_LOOT: {director_cards.ANSWERED: [ASKS + ASK_LOOT]},
        F_WINDOW: {
            director_cards.OFFER: [F_WINDOW], director_cards.ANSWERED: [ASKS + ASK_DIRECTOR_CARD],
            director_cards.TARGETED: [ASKS + ASK_CONTROL, ASKS + ASK_VICTIM], director_cards.ROAMERS: [F_PLACE],
        },
    }
    assert ROLLS + DIRECTOR_CARD_DRAW < 64
    for kind in range(<int>FRAME_KINDS):
        for index, name in enumerate(("hero", "target", "verb", "count", "value")):
            LEAST[kind][index], MOST[kind][index] = ranges[kind].get(name, (0, 0))
        for index, awaited in waits[kind].items():
            WAITS[kind][index] = sum([bit(each) for each in awaited])
    return 0


_tabulate()


cdef bint on_ground(const World* w, int square) noexcept nogil:
    return 0 <= square < w.board.squares and w.board.flags[square] & GROUND


cdef bint is_seat(const World* w, int seat) noexcept nogil:
    return 0 <= seat < w.mission.heroes or seat == DIRECTOR and w.mission.mode == DIRECTOR_GAME


cdef const Frame* frame_of(const World* w, int kind) noexcept nogil:
    """The lowest frame of a kind, or NULL."""
    cdef int depth
    for depth in range(w.state.depth):
        if w.state.frame[depth].kind == kind:
            return &w.state.frame[depth]
    return NULL


cdef bint _in_range(const World* w, const Frame* f) noexcept nogil:
    cdef int fields[FIELDS]
    cdef int index
    if f.kind >= FRAME_KINDS or f.step >= MAX_STEPS or not NOWHERE <= f.square < w.board.squares:
        return False
    fields[:] = [f.hero, f.target, f.verb, f.count, f.value]
    for index in range(FIELDS):
        if not LEAST[f.kind][index] <= fields[index] <= MOST[f.kind][index]:
            return False
    return True


cdef const char* stack_fault(const World* w) noexcept nogil:
    """Safe on any bytes. A game may end in the middle of any rule, so its frames need then only be readable."""
    cdef const State* s = w.state
    cdef const Frame* f
    cdef int depth, awaited
    cdef int kinds[<int>FRAME_KINDS]
    memset(kinds, 0, sizeof(kinds))
    if not 1 <= s.depth < MAX_FRAMES or s.frame[0].kind != F_SET_UP and s.frame[0].kind != F_TURN:
        return "the rules in progress have no beginning, or are too many"
    for depth in range(MAX_FRAMES):
        f = &s.frame[depth]
        if depth >= s.depth:
            if f.kind or f.step or f.hero or f.target or f.verb or f.count or f.square or f.value or f.set:
                return "a rule that is over has left something behind"
        elif not _in_range(w, f):
            return "a rule in progress has a field out of range"
        else:
            kinds[f.kind] += 1
    if s.decision >= DECISIONS or s.seat == CHANCE and s.decision > DIRECTOR_CARD_DRAW:
        return "the decision is unknown"
    for depth in range(0 if s.seat == GAME_OVER else s.depth):
        awaited = s.frame[depth + 1].kind if depth + 1 < s.depth else (ROLLS if s.seat == CHANCE else ASKS) + s.decision
        if not has(WAITS[s.frame[depth].kind][s.frame[depth].step], awaited):
            return "a rule in progress does not wait for what follows it"
    if kinds[<int>F_BLAST] > MOST_BLASTS or kinds[<int>F_WINDOW] > 2:
        return "too many blasts or cards are in progress"
    return NULL


# What each kind relies on. `below` is the frame that waits for it.

cdef bint _is_target(const World* w, int target) noexcept nogil:
    return 0 <= target < (SLOTS if w.mission.mode == AGENT_Z else AGENT_TARGET)


cdef bint _set_up_fits(const World* w, const Frame* f) noexcept nogil:
    cdef const State* s = w.state
    cdef const Mission* m = w.mission
    cdef int index, due, short = 0
    for index in range(m.director_cards):
        if s.played[index]:
            return False
    if s.turn or (f.count != 0) != (f.step == set_up.ROLES):
        return False
    if f.step < set_up.DEAL:
        return m.roles and m.first_role < 0 and f.hero < 2 and (f.step == set_up.ROLES or f.hero >= 0) and not (
            s.hand_size[0] or s.hand_size[1])
    for index in range(2 if m.mode == AGENT_Z else 1 if m.mode == DIRECTOR_GAME else 0):
        due = m.role[s.hero[index].role].director_hand if m.roles else m.director_hand
        if s.hand_size[index] > due:
            return False
        short += due - s.hand_size[index]
    return 0 <= f.hero < m.heroes and (short != 0) == (s.seat == CHANCE)


cdef bint _turn_fits(const World* w, const Frame* f) noexcept nogil:
    cdef bint rolling = f == top(w) and w.state.seat == CHANCE
    if f == top(w) and not (w.mission.mode == AGENT_Z and heroes_in_play(w) == 3 and (rolling or f.hero >= 0)):
        return False
    return w.state.turn > 0 and (f.count != 0) == rolling


cdef bint _activation_fits(const World* w, const Frame* f) noexcept nogil:
    cdef const Activation* acting = &w.state.acting
    cdef const Hero* hero = &w.state.hero[f.hero]
    if f.step == activation.SETTLE:
        return hero.acted
    # An attack that is owed is offered without a look at its cost.
    return hero.acted and in_play(w, f.hero) and (acting.combined or not acting.owed_tests) and (
        hero.ap >= max(ap_cost(w, f.hero, A_PERK + HIT_MAN) * acting.hit_man,
                       ap_cost(w, f.hero, A_WITHDRAW) * (acting.withdraw >= 0)))


cdef bint _attack_fits(const World* w, const Frame* f) noexcept nogil:
    cdef int card = w.state.hero[f.hero].offhand if f.value else w.state.hero[f.hero].weapon
    if f.verb == PICK or not on_ground(w, f.square) or not (
            f.target == NOBODY and not f.value if f.verb == THROW else _is_target(w, f.target)):
        return False
    if f.step == attacks.DONE:  # it has been made, and paid for
        return True
    if w.mission.mode != AGENT_Z or not has(QUICK_ATTACKS | 1 << AIM, f.verb):
        return False
    if f.verb == MELEE:
        return not f.value
    if f.verb == VOLLEY and (f.value or not fires_volleys(w, f.hero)):
        return False
    return traits_of(w, card) & (EXPLOSIVE if f.verb == THROW else QUICK | AIMED)


cdef bint _shot_fits(const World* w, const Frame* f, const Frame* below) noexcept nogil:
    cdef const State* s = w.state
    cdef int die, card
    if f.verb == PICK or not _is_target(w, f.target) or below.kind != F_BLAST and f.target != below.target:
        return False
    if f.step == shots.GRAPPLER_HIT:  # the misses hit a rival's grapplers
        return f[1].hero == f.target - AGENT_TARGET
    for die in range(s.shot.dice):
        card = s.shot.card[die]
        if card != NO_CARD and not (card < s.cards and gear_of(w, card).rounds and (
                s.card[card].holder < 0 or not traits_of(w, card) & THROWN)):
            return False
    return f.count < s.shot.dice and target_exists(w, f.target)


cdef bint _alert_fits(const World* w, const Frame* f, const Frame* below) noexcept nogil:
    cdef const State* s = w.state
    if below.kind == F_MOVER or below.kind == F_CONTROLLED:
        return f.target == s.mover.unit and not s.mover.passing
    return w.mission.mode == AGENT_Z and f.hero == 1 - s.acting.hero and f.target != AGENT_TARGET + f.hero


cdef bint _cards_fit(const World* w, const Frame* f) noexcept nogil:
    if f.verb == equipment_actions.TO_EXCHANGE:
        return 0 <= f.target < w.mission.heroes and f.target != f.hero
    return f.target == NOBODY and (f.verb == equipment_actions.TO_EQUIP or w.state.hero[f.hero].weapon >= 0)


cdef bint _search_fits(const World* w, const Frame* f) noexcept nogil:
    cdef const State* s = w.state
    cdef const Mission* m = w.mission
    cdef int index, left = 0, spare = m.cards - s.cards
    for index in range(m.finds):
        left += s.finds_left[index]
        spare += (m.find[index].kind == FIND_GEAR) * (m.find[index].copies - s.finds_left[index])
    if f.value >= m.finds or not left or s.cards - m.cards >= count(s.searched):
        return False
    left = m.find[f.value].copies - s.finds_left[f.value]  # a card in hand is neither in the deck nor dealt
    for index in range(m.heroes):
        left -= s.hero[index].loot[f.value]
    return w.board.room[s.hero[f.hero].at] and (
        f.step == searching.DRAWN or left and (spare or m.find[f.value].kind != FIND_GEAR))


cdef bint _mover_fits(const World* w, const Frame* f) noexcept nogil:
    cdef const State* s = w.state
    if f.step == moving.LOOK:  # it may have been shot
        return True
    if not at_large(w, s.mover.unit) or f.count and s.mover.passing or (
            f.step != moving.TARGET_CHOSEN and w.mission.mode != DIRECTOR_GAME):
        return False
    if f.step == moving.STEP_ANSWERED:
        return s.mover.target != NOBODY and on_ground(w, f.square)
    return f.set and not f.set & ~detectable_heroes(w)


cdef bint _spawn_fits(const World* w, const Frame* f) noexcept nogil:
    cdef const Mission* m = w.mission
    if f.value >= m.breeds or f.set > MOST_SPAWN_ROLLS or f.step == spawning.DROP_ANSWERED and m.mode != DIRECTOR_GAME:
        return False
    if (f.set or f.step == spawning.POINT_ROLLED) and not m.spawn_table[w.state.spawn_table].rolls:
        return False
    return (f.step < spawning.GROUP_ROLLED or on_ground(w, f.square)) and f.count <= (
        miniatures_left(w, f.value) if f.step == spawning.ARRIVING else 0)


cdef bint _fits(const World* w, const Frame* f, const Frame* below) noexcept nogil:
    cdef const State* s = w.state
    cdef const Mission* m = w.mission
    cdef int kind = f.kind
    if kind == F_PLACE:
        return is_seat(w, f.hero) and f.value < m.breeds and miniatures_left(w, f.value) and f.square == s.focus
    if kind == F_CONTROLLED:
        return is_seat(w, f.hero) and m.mode != COOP
    if kind == F_WINDOW:
        return (f.hero == DIRECTOR if m.mode == DIRECTOR_GAME else m.mode == AGENT_Z and f.hero < 2) and (
            f.step < director_cards.TARGETED or f.value < m.director_cards)
    if f.hero >= m.heroes:
        return False
    if kind == F_HERO_MOVE:
        return f.step == activation.NEXT_HERO or f.hero >= 0
    if kind == F_ACTIVATION:
        return _activation_fits(w, f)
    if kind == F_STEPS:
        return in_play(w, f.hero) and (f.hero == s.acting.hero) == (below.kind == F_ACTIVATION) and (
            f.count == 0 or f.count == 1 and has(steps_for(w, f.hero, s.hero[f.hero].at), f.value))
    if kind == F_GRAB_ZONES:
        return in_play(w, f.hero) and at_large(w, f.target) and f.set <= ANY_INFECTED
    if kind == F_GRAB:
        return in_play(w, f.hero) and not has(s.yet_to_move, f.target) and (
            at_large(w, f.target) if f.step == grappling.GRAB_TESTED else has(s.hero[f.hero].grapplers, f.target))
    if kind == F_ATTACK:
        return _attack_fits(w, f)
    if kind == F_SHOT:
        return _shot_fits(w, f, below)
    if kind == F_BLAST:
        return on_ground(w, f.square)
    if kind == F_ALERT:
        return _alert_fits(w, f, below)
    if kind == F_REACTION:
        return f.hero != below.hero and in_play(w, f.hero)
    if kind == F_GRAPPLER:
        return f.square == NOWHERE or below.kind == F_ACTIVATION and on_ground(w, f.square) and is_free(w, f.square)
    if kind == F_CARDS:
        return _cards_fit(w, f)
    if kind == F_SEARCH:
        return _search_fits(w, f)
    if kind == F_ROOMS:
        return (m.room_table.present and f.target and has(s.active, f.target) and on_ground(w, f.square)
                and f.value < m.breeds
                and (f.step == doors.NEXT_INFECTED or (f.count != 0) == (f.step == doors.MEASURED)))
    if kind == F_INFECTED_MOVE:
        return f.set <= ANY_INFECTED
    if kind == F_MOVER:
        return _mover_fits(w, f)
    if kind == F_TIE:
        return f.set and not (f.set | f.value) & ~heroes_in_play(w)
    if kind == F_SPAWN:
        return _spawn_fits(w, f)
    if kind == F_ROAMER:
        return m.mode == AGENT_Z and f.count if f.step == roamers.BEGIN else m.mode == COOP
    if kind == F_INFECTION:
        return in_play(w, f.hero)
    return kind != F_LOOT or m.mode != COOP


cdef const char* _leftover_fault(const World* w) noexcept nogil:
    """The fields that frames share mean something only while their frame is in progress."""
    cdef const State* s = w.state
    cdef const Frame* acting = frame_of(w, F_ACTIVATION)
    cdef const Frame* firing = frame_of(w, F_ALERT)
    cdef const Frame* f = top(w)
    cdef int index, together = 0
    if s.acting.hero != (NOBODY if acting == NULL else acting.hero) or acting == NULL and (
            s.acting.over or s.acting.sprinting or s.acting.owed_tests or s.acting.draws_fire):
        return "the acting hero has no activation"
    if (s.acting.hit_man or s.acting.withdraw >= 0) and not (f == acting or frame_of(w, F_ATTACK) != NULL):
        return "an attack is owed, and not being made"
    if s.offhand and not (s.seat >= 0 and (f == acting or f == firing) and s.hero[f.hero].offhand >= 0):
        return "there is no second pistol to fire"
    if (s.mover.unit == NOBODY) != (frame_of(w, F_MOVER) == NULL and frame_of(w, F_CONTROLLED) == NULL) or (
            s.mover.unit == NOBODY and s.mover.target != NOBODY) or (
            s.yet_to_move and frame_of(w, F_INFECTED_MOVE) == NULL):
        return "an infected moves out of turn"
    for index in range(MAX_HEROES):
        if s.owed_shots[index] and not (in_play(w, index) and index != s.acting.hero and (
                s.mover.passing or firing != NULL and firing.hero <= index)):
            return "an alert attack is owed to nobody, or on nothing"
    for index in range(s.depth):
        together += s.frame[index].kind == F_BLAST or (
            s.frame[index].kind == F_ATTACK and has(QUICK_ATTACKS, s.frame[index].verb))
    if s.simultaneous != together:
        return "deaths wait for an attack that is not being made"
    if s.revealing and frame_of(w, F_ROOMS) == NULL:
        return "a door owes a spawn that is not being rolled"
    if nth(s.choices, MAX_ROWS, 0) >= 0 and f.kind != F_PLACE and not (f.kind == F_TIE and (f - 1).kind == F_ROAMER):
        return "there are squares to choose from, and nothing to place"
    return NULL


cdef const char* frame_fault(const World* w) noexcept nogil:
    """For a game in play whose stack and figures have no fault."""
    cdef const Frame* f = &w.state.frame[0]
    cdef const char* fault = _leftover_fault(w)
    cdef uint64_t heirs = (  # the kinds whose hero is that of the frame below
        bit(F_GRAB_ZONES) | bit(F_TEST) | bit(F_ATTACK) | bit(F_SHOT) | bit(F_BLAST) | bit(F_SEARCH))
    cdef int depth
    if fault != NULL:
        return fault
    if not (_set_up_fits(w, f) if f.kind == F_SET_UP else _turn_fits(w, f)):
        return "the set-up or the turn cannot go on"
    for depth in range(1, w.state.depth):
        f = &w.state.frame[depth]
        if has(heirs, f.kind) and f.hero != (f - 1).hero or not _fits(w, f, f - 1):
            return "a rule in progress cannot go on in this position"
    return NULL
