"""The invariants of a state. Each check returns the first that is broken, or NULL.

They guard restored games, so they are safe on any bytes, and bound every field that the rules index or count by.
"""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memset

from zwar_env.core.bits cimport bit, contains, count, count_all, has, insert, pop
from zwar_env.core.geometry.board cimport CORRIDOR, Door
from zwar_env.core.geometry.sight cimport line_clear
from zwar_env.core.grid cimport MAX_ROWS, NOWHERE, OFFSET, SIDES, STAIRS, STRIDE, column
from zwar_env.core.rules cimport CHANCE, GAME_OVER
from ..board.figures cimport breed_of, in_play, is_active, target_exists, target_square
from ..engine.actions cimport OPTIONS, QUICK_ATTACKS, SLOTS, TURBO_SQUARES
from ..engine.mission cimport Card, Mission
from ..engine.state cimport ANY_INFECTED, CARD_WORDS, FULL_AP, SUBJECTS, Activation, Hero, Infected, State, World
from ..enums cimport (
    AGENT_WINS, AGENT_Z, CAUSE_FORFEIT, COOP, DEAD, DIRECTOR, DIRECTOR_CARD_DRAW, DIRECTOR_GAME, DISCARDED, DUAL_WIELD,
    FACES, FIND_GEAR, FIND_LOOT, F_SET_UP, IN_PLAY, KILL, LASTING_EFFECTS, LYING, MAX_CARDS, MAX_DIRECTOR_CARDS,
    MAX_FINDS, MAX_GEAR, MAX_GOALS, MAX_HEROES, MAX_INFECTED, MAX_SPAWN_TABLES, NOBODY, PERKS, PHASES, POWERS,
    POWER_USES, RISEN, STAGES, TALLIES, TASK_GOAL, UNDECIDED, WAITING, WEAPON, ZOMBIE,
)
from ..rules.equipment cimport ANY_OBJECT, gear_of
from ..rules.missions.set_up cimport DEAL
from ..rules.perks cimport changes_left
from .frames cimport frame_fault, is_seat, on_ground, stack_fault
from .prompts cimport prompt_fault

cdef enum:
    MOST_AP = FULL_AP + 2 + MAX_HEROES - 1  # with Redline, and every other hero's Moral Support
    MOST_TALLY = 1 << 30
    MOST_AMOUNT = 8  # of any card
    MOST_XP = 9999


cdef bint _is_card(const World* w, int index) noexcept nogil:
    """Whether a card is the scenario's own or, after those, one that a search can find."""
    cdef const Mission* m = w.mission
    cdef const Card* card = &w.state.card[index]
    cdef int find
    if card.personal | card.used | card.fired > 1:
        return False
    if index < m.cards:
        return card.kind == m.card[index].kind and card.rounds <= m.card[index].rounds
    for find in range(m.finds):
        if m.find[find].kind == FIND_GEAR and m.find[find].value == card.kind:
            return card.rounds <= m.gear[card.kind].rounds
    return False


cdef const char* _card_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef const Card* card
    cdef uint32_t holds[MAX_HEROES]
    cdef int index, held = 0
    memset(holds, 0, sizeof(holds))
    for index in range(s.cards):
        card = &s.card[index]
        if not _is_card(w, index) or not LYING <= card.holder < w.mission.heroes:
            return "a card has no kind or no holder"
        if card.holder == LYING and not on_ground(w, card.at):
            return "a card lies off the board"
        if card.holder != DISCARDED and w.mission.gear[card.kind].rounds and not card.rounds:
            return "an empty gun was not discarded"
        if card.holder >= 0:
            if card.kind >= MAX_GEAR and holds[card.holder] & ANY_OBJECT:
                return "a hero carries two objects"
            holds[card.holder] |= bit(card.kind)
            if not contains(s.hero[card.holder].cards, index):
                return "a card is missing from its holder's"
            held += 1
    for index in range(w.mission.heroes):
        held -= count_all(s.hero[index].cards, CARD_WORDS)
    if held:
        return "a hero has a card that is another's"
    for index in range(w.mission.heroes):
        if holds[index] != s.hero[index].holds:
            return "a hero's kinds of card differ from the cards"
    for index in range(s.options):
        if s.option[index] >= s.cards or s.card[s.option[index]].holder < 0:
            return "a card on offer is nobody's"
    return NULL


cdef const char* _deck_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef const Mission* m = w.mission
    cdef int index, hero, loot, copies, drawn = 0, first = 0, second = 0
    for index in range(MAX_FINDS):
        copies, loot = m.find[index].copies if index < m.finds else 0, 0
        for hero in range(m.heroes):
            loot += s.hero[hero].loot[index]
        if s.finds_left[index] + loot > copies or loot and m.find[index].kind != FIND_LOOT:
            return "there are too many of a search card"
        drawn += (m.find[index].kind == FIND_GEAR) * (copies - s.finds_left[index])
    if not 0 <= s.cards - m.cards <= min(drawn, count(s.searched)):  # and so there is room for every find
        return "the cards in play are not those of the scenario and its searches"
    for index in range(MAX_DIRECTOR_CARDS):
        copies = m.director_card[index].copies if index < m.director_cards else 0
        if s.hand[0][index] + s.hand[1][index] + s.played[index] + s.plots_left[index] != copies:
            return "there are too many or too few of a director card"
        first += s.hand[0][index]
        second += s.hand[1][index]
    if first != s.hand_size[0] or second != s.hand_size[1]:
        return "a hand's size differs from its cards"
    if first and m.mode == COOP or second and m.mode != AGENT_Z:
        return "a hand is nobody's"
    for index in range(<int>LASTING_EFFECTS):
        if s.effect[index] > _strongest(m, index):
            return "an effect is stronger than its card"
    return NULL


cdef int _strongest(const Mission* m, int effect) noexcept nogil:
    cdef int index, most = 0
    for index in range(m.director_cards):
        if m.director_card[index].effect == effect:
            most = max(most, <int>m.director_card[index].amount, 1)
    return most


cdef bint _wields(const World* w, int hero, int card, int traits) noexcept nogil:
    return card == -1 or (
        0 <= card < w.state.cards and w.state.card[card].holder == hero and gear_of(w, card).traits & traits)


cdef const char* _hero_fault(const World* w, int index) noexcept nogil:
    cdef const State* s = w.state
    cdef const Hero* hero = &s.hero[index]
    cdef bint choosing = s.frame[0].kind == F_SET_UP and s.frame[0].step < DEAL  # the roles
    cdef uint64_t rest = hero.grapplers & ANY_INFECTED
    cdef int power
    if index >= w.mission.heroes:
        if hero.status or hero.at or hero.charge_at or hero.grapplers or hero.holds or hero.score or hero.acted:
            return "a hero who is not in the scenario is in the game"
        return NULL
    if not IN_PLAY <= hero.status <= RISEN or hero.status == RISEN and w.mission.mode == COOP or not (
            hero.role == -1 if choosing or not w.mission.roles else 0 <= hero.role < 2):
        return "a hero has no status or no role"
    if w.mission.roles and (hero.status != WAITING if choosing else hero.role == s.hero[1 - index].role):
        return "the Agents have not taken one role each"
    if hero.status == WAITING:
        if not w.mission.roles or hero.at != (NOWHERE if choosing else w.mission.role[hero.role].at):
            return "a hero waits to enter, but not at a role's start"
    elif not on_ground(w, hero.at):
        return "a hero is off the board"
    if (hero.bitten | hero.prone | hero.melee_alert | hero.acted | hero.gave | hero.supported | hero.turned
            | hero.noisy) > 1 or hero.perks >> <int>PERKS or hero.powers >> POWERS or hero.cause > CAUSE_FORFEIT:
        return "a hero's flag, perk or cause of harm is unknown"
    if hero.score > w.mission.goals or hero.allowance > FULL_AP or hero.extra_ap >= MAX_HEROES:
        return "a hero's score or allowance is out of range"
    if max(hero.hidden, hero.marked, hero.penalty) > MOST_AMOUNT or hero.extra_ap < -MOST_AMOUNT or hero.xp > MOST_XP:
        return "a hero's XP, or a card's effect on a hero, is out of range"
    if hero.status != IN_PLAY and (hero.stage > STAGES or hero.alert >= 0 or hero.shield != NOBODY or (
            hero.grapplers and hero.status != DEAD)):
        return "a hero who is not in play is in a fight"
    while rest:
        if s.unit[pop(&rest)].victim != index:
            return "a hero's grapple is inconsistent"
    if hero.status == IN_PLAY and not is_active(w, hero.at):
        return "a hero is in a closed room"
    if hero.stage > STAGES + (s.simultaneous > 0) or hero.bitten and not hero.stage or not 0 <= hero.ap <= MOST_AP:
        return "a hero's stage or AP is out of range"
    if hero.grapplers & ~(s.present & ~s.on_board) or hero.grapplers and not hero.prone:
        return "a hero's grapple is inconsistent"
    if not -1 <= hero.alert < SIDES or hero.alert >= 0 and (hero.grapplers or not hero.acted):
        return "a hero is wrongly on alert"
    if not (_wields(w, index, hero.weapon, WEAPON) and _wields(w, index, hero.offhand, DUAL_WIELD)) or (
            hero.offhand >= 0 and (hero.weapon < 0 or hero.weapon == hero.offhand)):
        return "a hero wields a card that is not a weapon of theirs"
    if hero.shield != NOBODY and not (
            0 <= hero.shield < MAX_INFECTED and has(s.on_board, hero.shield) and not hero.prone
            and s.unit[hero.shield].holder == index and not s.unit[hero.shield].prone
            and s.unit[hero.shield].at == hero.at + OFFSET[s.unit[hero.shield].facing]):
        return "a meat shield has come loose"
    if hero.charge_at != NOWHERE and not (on_ground(w, hero.charge_at) and hero.charge_kind < MAX_GEAR):
        return "a charge is off the board"
    for power in range(POWERS):
        if hero.power_uses[power] > POWER_USES:
            return "a power perk was used too often"
    if changes_left(w, index) < 0:
        return "a hero changed weapon too often"
    return NULL


cdef const char* _infected_fault(const World* w, int unit) noexcept nogil:
    cdef const State* s = w.state
    cdef const Infected* infected = &s.unit[unit]
    cdef int heroes = w.mission.heroes
    cdef Infected nothing
    if not has(s.present, unit):
        memset(&nothing, 0, sizeof(Infected))
        if memcmp(infected, &nothing, sizeof(Infected)):
            return "an infected that is not in play has left something behind"
        return NULL
    if infected.prone > 1 or infected.provoked >> heroes:
        return "an infected's flag is out of range"
    if infected.breed >= w.mission.breeds or infected.facing >= SIDES or not on_ground(w, infected.at):
        return "an infected has no breed, facing or square"
    if not (NOBODY <= infected.victim < heroes and NOBODY <= infected.holder < heroes
            and (infected.controller == NOBODY or (
                infected.controller == DIRECTOR if w.mission.mode == DIRECTOR_GAME
                else w.mission.mode == AGENT_Z and 0 <= infected.controller < 2))):
        return "an infected belongs to nobody in the game"
    if infected.wounds >= breed_of(w, unit).kill_points:
        return "an infected outlived its kill points"
    if has(s.on_board, unit) != (infected.victim == NOBODY) or infected.victim != NOBODY and not (
            has(s.hero[infected.victim].grapplers, unit) and s.hero[infected.victim].at == infected.at):
        return "an infected's grapple is inconsistent"
    if infected.holder != NOBODY and s.hero[infected.holder].shield != unit:
        return "an infected is held by nobody"
    return NULL


cdef bint _claim(uint64_t* occupied, uint64_t* standing, int square, bint prone) noexcept nogil:
    if contains(occupied, square):
        return False
    insert(occupied, square)
    if not prone:
        insert(standing, square)
    return True


cdef const char* _square_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef uint64_t occupied[MAX_ROWS]
    cdef uint64_t standing[MAX_ROWS]
    cdef uint64_t rest = s.on_board & ~(bit(s.mover.unit) if s.mover.passing else 0)
    cdef int index, zombies = 0, places = MAX_INFECTED - count(s.present)
    memset(occupied, 0, sizeof(occupied))
    memset(standing, 0, sizeof(standing))
    for index in range(w.mission.heroes):
        if (in_play(w, index) or s.hero[index].status == DEAD) and not _claim(
                occupied, standing, s.hero[index].at, s.hero[index].prone):
            return "two figures share a square"
    while rest:
        index = pop(&rest)
        if not _claim(occupied, standing, s.unit[index].at, s.unit[index].prone):
            return "two figures share a square"
    if memcmp(occupied, s.occupied, sizeof(occupied)) or memcmp(standing, s.standing, sizeof(standing)):
        return "the occupied squares differ from the figures"
    rest = s.present
    while rest:
        zombies += s.unit[pop(&rest)].breed == ZOMBIE
    for index in range(0 if w.mission.mode == COOP else w.mission.heroes):
        places -= s.hero[index].status != RISEN
    if zombies > w.mission.breed[ZOMBIE].miniatures or places < 0:
        return "there are more zombies than miniatures"
    for index in range(MAX_ROWS):
        rest = s.choices[index]
        if rest & occupied[index]:
            return "a square on offer is not free"
        while rest:
            if not on_ground(w, index * STRIDE + pop(&rest)):
                return "a square on offer is off the board"
    if s.last_noise != NOWHERE and not on_ground(w, s.last_noise) or not (
            on_ground(w, s.sightlines.origin) or s.sightlines.origin == NOWHERE and not s.sightlines.known):
        return "a noise or a line of sight is off the board"
    rest = s.sightlines.known & s.on_board
    while rest:
        index = pop(&rest)
        if has(s.sightlines.clear, index) != line_clear(
                w.board, s.sightlines.origin, s.unit[index].at, s.sightlines.closed, NULL):
            return "a remembered line of sight is stale"
    return NULL


cdef const char* _door_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef const Door* door
    cdef int index
    if (s.closed | s.destroyed | s.revealing) & ~w.board.all_doors or s.active >> w.board.rooms > 1 or (
            has(s.searched, CORRIDOR)):
        return "a door or a room is not on the board"
    if s.sealed & ~s.closed or s.destroyed & s.closed or s.searched & ~s.active or not s.active & 1:
        return "a door or a room is in two states"
    for index in range(w.board.doors):
        door = &w.board.door[index]
        if not has(s.closed | s.revealing, index) and not (
                is_active(w, door.square) and is_active(w, door.square + OFFSET[door.side])):
            return "an open door leads to a closed room"
    return NULL


cdef const char* _goal_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef const Mission* m = w.mission
    cdef int index
    if (s.goals_done | s.goals_started) >> m.goals or s.goals_done & s.goals_started:
        return "a goal is unknown, or in two states"
    for index in range(MAX_GOALS):
        if s.claimant[index] >= m.heroes or has(s.goals_started, index) and not (
                m.goal[index].kind == TASK_GOAL and 0 < s.timer[index] <= m.goal[index].timer):
            return "a task has no hero or no timer"
    if s.events_done >> m.events or s.arrivals_due & ~s.events_done:
        return "an event is unknown"
    for index in range(<int>TALLIES):
        if not 0 <= s.tally[index] < MOST_TALLY:
            return "a count is out of range"
    for index in range(MAX_HEROES * TALLIES):
        if not 0 <= s.hero_tally[index // TALLIES][index % TALLIES] <= s.tally[index % TALLIES]:
            return "a hero's count is above the game's"
    return NULL


cdef const char* _action_fault(const World* w) noexcept nogil:
    """The acting hero, the moving infected, and the dice of the last attack."""
    cdef const State* s = w.state
    cdef const Activation* acting = &s.acting
    cdef int die
    if not (NOBODY <= s.mover.unit < MAX_INFECTED and NOBODY <= acting.hero < w.mission.heroes) or (
            s.mover.passing and (s.mover.unit == NOBODY or not has(s.on_board, s.mover.unit))):
        return "the figure in action does not exist"
    if s.mover.unit != NOBODY and has(s.yet_to_move, s.mover.unit) or not (
            s.mover.target == NOBODY or 0 <= s.mover.target < w.mission.heroes and in_play(w, s.mover.target)):
        return "the moving infected is to move again, or chases nobody"
    if (acting.over | acting.sprinting | acting.combined | acting.equipped | acting.hit_man | acting.draws_fire
            | acting.covered | acting.struck | s.mover.charging | s.mover.passing | s.mover.arriving | s.offhand
            | s.automatic | s.first | s.may_play[0] | s.may_play[1]) > 1:
        return "a flag is out of range"
    if not (acting.sprint_left <= TURBO_SQUARES * acting.sprinting and not acting.sprint_attacks & ~QUICK_ATTACKS
            and -1 <= acting.withdraw <= STAIRS and NOBODY <= acting.aim_target < SLOTS
            and -1 <= acting.aim_card < s.cards and not acting.owed_tests & ~s.present
            and (acting.aim_target == NOBODY or acting.hero != NOBODY and acting.aim_card >= 0)):
        return "the activation is out of range"
    for die in range(3):
        if s.shot.dice > 3 or s.shot.rolled[die] > FACES or s.shot.outcome[die] > KILL:
            return "an attack's dice are out of range"
    return NULL


cdef const char* _flow_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef int index
    if s.cards > MAX_CARDS or s.slots > SLOTS or s.options > OPTIONS:
        return "a table has overflowed"
    if s.on_board & ~s.present or s.present & ~ANY_INFECTED or s.yet_to_move & ~s.on_board:
        return "the sets of infected disagree"
    if s.turn > w.mission.turn_limit or s.spawn_table >= MAX_SPAWN_TABLES or s.tries >= w.campaign.tries:
        return "the turn, the try or the spawn table is out of range"
    if s.phase >= PHASES or s.subject >= SUBJECTS or s.stream > DIRECTOR_CARD_DRAW or s.cause > CAUSE_FORFEIT or (
            s.result >= AGENT_WINS + 2 * (w.mission.mode == AGENT_Z)):
        return "the phase or the result is unknown"
    if (s.result != UNDECIDED) != (s.seat == GAME_OVER):
        return "the result and the seat to act disagree"
    if not (s.seat == GAME_OVER or s.seat == CHANCE or is_seat(w, s.seat)):
        return "the seat to act is not at the table"
    if not 0 <= s.focus < w.board.squares or column(s.focus) >= w.board.width:
        return "the square in question is off the board"
    for index in range(s.slots):
        if s.slot[index] >= SLOTS or not on_ground(w, s.slot_square[index]):
            return "a slot holds no figure"
        # While chance is waited for, the slots are left from the last decision.
        if s.seat != CHANCE and not (
                target_exists(w, s.slot[index]) and s.slot_square[index] == target_square(w, s.slot[index])):
            return "a slot holds no figure"
    return stack_fault(w)


cdef const char* position_fault(const World* w) noexcept nogil:
    """Each check relies on those before it to keep its indices in range."""
    cdef const char* fault = _flow_fault(w)
    cdef int index
    if fault == NULL:
        fault = _action_fault(w)
    for index in range(MAX_INFECTED):
        if fault == NULL:
            fault = _infected_fault(w, index)
    if fault == NULL:
        fault = _card_fault(w)
    for index in range(MAX_HEROES):
        if fault == NULL:
            fault = _hero_fault(w, index)
    if fault == NULL:
        fault = _square_fault(w)
    if fault == NULL:
        fault = _door_fault(w)
    if fault == NULL:
        fault = _deck_fault(w)
    if fault == NULL:
        fault = _goal_fault(w)
    return frame_fault(w) if fault == NULL and w.state.seat != GAME_OVER else fault


cdef const char* first_fault(const World* w) noexcept nogil:
    cdef const char* fault = position_fault(w)
    return prompt_fault(w, False) if fault == NULL and w.state.seat >= 0 else fault
