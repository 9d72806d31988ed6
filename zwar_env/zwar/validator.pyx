"""The invariants of a state. Each check returns the first that is broken, or NULL."""

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcmp, memset

from ..core.bits cimport bit, contains, count_all, has, insert, nth, pop
from ..core.board cimport GROUND, Door
from ..core.grid cimport MAX_ROWS, NOWHERE, OFFSET, SIDES
from ..core.rules cimport CHANCE, GAME_OVER
from .actions cimport ACTION_WORDS, ASK_PLACE, A_WAIT, DECISIONS, OPTIONS, SLOTS
from .equipment cimport ANY_OBJECT, gear_of
from .figures cimport breed_of, in_play, is_active, target_exists, target_square
from .line_of_sight cimport open_line
from .mission cimport (
    CARD_KINDS, DIRECTOR_GAME, DISCARDED, DUAL_WIELD, LYING, MAX_CARDS, MAX_GEAR, MAX_HEROES, MAX_INFECTED,
    MAX_PLOTS, MAX_SPAWN_TABLES, NOBODY, STAGES, WEAPON, ZOMBIE, Card,
)
from .perks cimport changes_left
from .state cimport (
    ANY_INFECTED, CARD_WORDS, DEAD, DIRECTOR, FRAME_KINDS, IN_PLAY, MAX_FRAMES, PERK_CLASSES, POWER_USES,
    RISEN, UNDECIDED, WAITING, Hero, Infected, State, World, byte,
)


cdef bint _on_ground(const World* w, int square) noexcept nogil:
    return 0 <= square < w.board.squares and w.board.flags[square] & GROUND


cdef const char* _card_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef const Card* card
    cdef uint32_t holds[MAX_HEROES]
    cdef int index, held = 0
    memset(holds, 0, sizeof(holds))
    for index in range(s.cards):
        card = &s.card[index]
        if card.kind >= CARD_KINDS or not LYING <= card.holder < w.mission.heroes:
            return "a card has no kind or no holder"
        if card.holder == LYING and not _on_ground(w, card.at):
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
    for index in range(w.mission.plots):
        if s.hand[0][index] + s.hand[1][index] + s.played[index] + s.plots_left[index] > (
                w.mission.plot[index].copies):
            return "there are too many of a director card"
    for index in range(2):
        if _sum(s.hand[index], MAX_PLOTS) != s.hand_size[index]:
            return "a hand's size differs from its cards"
    return NULL


cdef int _sum(const byte* values, int length) noexcept nogil:
    cdef int index, total = 0
    for index in range(length):
        total += values[index]
    return total


cdef bint _wields(const World* w, int hero, int card, int traits) noexcept nogil:
    return card == -1 or (
        0 <= card < w.state.cards and w.state.card[card].holder == hero and gear_of(w, card).traits & traits)


cdef const char* _hero_fault(const World* w, int index) noexcept nogil:
    cdef const State* s = w.state
    cdef const Hero* hero = &s.hero[index]
    cdef int power
    if not IN_PLAY <= hero.status <= RISEN or not -1 <= hero.role < w.mission.roles:
        return "a hero has no status or no role"
    if not _on_ground(w, hero.at) and not (hero.status == WAITING and hero.at == NOWHERE):
        return "a hero is off the board"
    if hero.status == IN_PLAY and not is_active(w, hero.at):
        return "a hero is in a closed room"
    if hero.stage > STAGES + (s.simultaneous > 0) or hero.bitten and not hero.stage or hero.ap < 0:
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
            and s.unit[hero.shield].holder == index
            and s.unit[hero.shield].at == hero.at + OFFSET[s.unit[hero.shield].facing]):
        return "a meat shield has come loose"
    if hero.charge_at != NOWHERE and not (_on_ground(w, hero.charge_at) and hero.charge_kind < MAX_GEAR):
        return "a charge is off the board"
    for power in range(PERK_CLASSES):
        if hero.power_uses[power] > POWER_USES:
            return "a power perk was used too often"
    if changes_left(w, index) < 0:
        return "a hero changed weapon too often"
    return NULL


cdef const char* _infected_fault(const World* w, int unit) noexcept nogil:
    cdef const State* s = w.state
    cdef const Infected* infected = &s.unit[unit]
    cdef int heroes = w.mission.heroes
    if infected.breed >= w.mission.breeds or infected.facing >= SIDES or not _on_ground(w, infected.at):
        return "an infected has no breed, facing or square"
    if not (NOBODY <= infected.victim < heroes and NOBODY <= infected.holder < heroes
            and NOBODY <= infected.controller <= DIRECTOR):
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
    cdef int index, zombies = 0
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
    if zombies > w.mission.breed[ZOMBIE].miniatures:
        return "there are more zombies than miniatures"
    rest = s.sightlines.known & s.on_board if s.sightlines.closed == s.closed else 0
    while rest:
        index = pop(&rest)
        if has(s.sightlines.clear, index) != open_line(w, s.sightlines.origin, s.unit[index].at):
            return "a remembered line of sight is stale"
    return NULL


cdef const char* _door_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef const Door* door
    cdef int index
    if s.sealed & ~s.closed or s.destroyed & s.closed or s.searched & ~s.active or not s.active & 1:
        return "a door or a room is in two states"
    for index in range(w.board.doors):
        door = &w.board.door[index]
        if not has(s.closed | s.revealing, index) and not (
                is_active(w, door.square) and is_active(w, door.square + OFFSET[door.side])):
            return "an open door leads to a closed room"
    return NULL


cdef const char* _flow_fault(const World* w) noexcept nogil:
    cdef const State* s = w.state
    cdef int index
    if not 1 <= s.depth < MAX_FRAMES or s.cards > MAX_CARDS or s.slots > SLOTS or s.options > OPTIONS:
        return "a table has overflowed"
    for index in range(s.depth):
        if s.frame[index].kind >= FRAME_KINDS:
            return "a frame has no kind"
    if s.on_board & ~s.present or s.present & ~ANY_INFECTED or s.yet_to_move & ~s.on_board:
        return "the sets of infected disagree"
    if not (NOBODY <= s.mover.unit < MAX_INFECTED and NOBODY <= s.acting.hero < w.mission.heroes) or (
            s.mover.passing and s.mover.unit == NOBODY):
        return "the figure in action does not exist"
    if s.turn > w.mission.turn_limit or s.spawn_table >= MAX_SPAWN_TABLES:
        return "the turn or the spawn table is out of range"
    if (s.result != UNDECIDED) != (s.seat == GAME_OVER):
        return "the result and the seat to act disagree"
    if s.seat == GAME_OVER or s.seat == CHANCE:
        return NULL
    if not (0 <= s.seat < w.mission.heroes or s.seat == DIRECTOR and w.mission.mode == DIRECTOR_GAME):
        return "the seat to act is not at the table"
    if s.decision >= DECISIONS or not _on_ground(w, s.focus) and s.decision != ASK_PLACE:
        return "the decision or its square is out of range"
    if nth(s.legal, ACTION_WORDS, 0) <= A_WAIT:
        return "the seat to act has no legal action"
    for index in range(s.slots):
        if s.slot[index] >= SLOTS or not target_exists(w, s.slot[index]) or (
                s.slot_square[index] != target_square(w, s.slot[index])):
            return "a slot holds no figure"
    return NULL


cdef const char* first_fault(const World* w) noexcept nogil:
    """Each check relies on those before it to keep its indices in range."""
    cdef const char* fault = _flow_fault(w)
    cdef uint64_t rest = w.state.present
    cdef int hero
    while fault == NULL and rest:
        fault = _infected_fault(w, pop(&rest))
    if fault == NULL:
        fault = _card_fault(w)
    for hero in range(w.mission.heroes):
        if fault == NULL:
            fault = _hero_fault(w, hero)
    if fault == NULL:
        fault = _square_fault(w)
    return _door_fault(w) if fault == NULL else fault
