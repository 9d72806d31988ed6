# The state of a game, and the numbers of its actions, decisions and events. ruleset.py and game.py name them.

from libc.stdint cimport int16_t, uint16_t, uint32_t, uint64_t, uint8_t

from zwar_env.core.portable cimport wipe
from zwar_env.core.bits cimport bit, contains, insert, lowest, pop
from zwar_env.core.grid cimport SIDES, VIEW_AREA
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport FIRST_ACTION, FIRST_CAUSE, Head, byte, head_of, stage_of
from .mission cimport (
    CAR_DOORS, GATES, MAX_CARDS, MAX_HUMANS, MAX_ITEMS, MAX_ZOMBIES, PARTS, PORTER, ROWS, SCAVENGER, is_able,
    mission_of,
)

cdef enum:
    LIVES = 4
    HUMAN_AP = 4
    ZOMBIE_AP = 2
    RECENT_AP = 4
    MOST_ZOMBIE_AP = 6  # with a card
    CAPACITY = 4  # in small items
    TRAIL = 8
    NOBODY = -1

cdef enum:
    A_MOVE = FIRST_ACTION
    A_BARRICADE = A_MOVE + SIDES
    A_UNBARRICADE = A_BARRICADE + SIDES
    A_BREACH = A_UNBARRICADE + SIDES
    A_LEAVE = A_BREACH + SIDES
    A_ACTIVATE = A_LEAVE + CAR_DOORS
    A_LIFT = A_ACTIVATE + MAX_HUMANS
    A_GIVE = A_LIFT + MAX_HUMANS
    A_HEAL = A_GIVE + MAX_HUMANS
    A_HELP = A_HEAL + MAX_HUMANS
    A_BITE = A_HELP + MAX_HUMANS
    A_ATTACK = A_BITE + MAX_HUMANS
    A_ROUSE = A_ATTACK + MAX_ZOMBIES
    A_ITEM = A_ROUSE + MAX_ZOMBIES
    A_CARD = A_ITEM + MAX_ITEMS
    A_PART = A_CARD + MAX_CARDS
    A_AIM = A_PART + PARTS
    A_SEARCH, A_THROW, A_DISCARD, A_BOARD, A_START, A_SACRIFICE, A_REROLL, A_SQUARE
    ACTIONS = A_SQUARE + VIEW_AREA

cdef enum:
    D_HUMAN, D_ITEM, D_TARGET, D_REROLL, D_PUT_DOWN
    D_PART, D_PLACE, D_ZOMBIE  # the zombie player's
    DECISIONS

cdef enum:
    BY_CAR = FIRST_CAUSE
    BY_BARRICADES, ALL_DEAD, OUT_OF_TIME, CAUSES

cdef enum:
    T_KILLS, T_WOUNDS, T_DEATHS, T_SEARCHES, T_BARRICADES, T_SURVIVORS, TALLIES

cdef enum:  # the purposes of chance
    FOR_SET_UP, FOR_HAND, FOR_SHEETS, FOR_SEARCHES, FOR_HUMANS, FOR_ZOMBIES, FOR_CAR

cdef enum:  # what a human's roll comes to
    OOPS, MISS, PUSH, SUCCESS

cdef enum:  # Human.fate
    LIVING, KILLED, RISEN

cdef enum:
    E_TURN, E_MOVED, E_SHAMBLED, E_USED, E_DIE, E_CONFIRMED, E_RESULT, E_REROLLED, E_KILLED, E_PUSHED, E_HELD_FAST
    E_EMPTY, E_BROKEN, E_BLAST, E_BREACHED, E_HEALED, E_GAVE, E_DISCARDED, E_AIMED, E_FOUND, E_FOUND_NO_CARD
    E_WORKED, E_BARRICADED, E_UNBARRICADED, E_LIFTED, E_PUT_DOWN, E_BOARDED, E_LEFT, E_IGNITION, E_SACRIFICED
    E_LAPSED, E_BITE, E_BITE_MISSED, E_BITE_OOPS, E_WOUNDED, E_UNCONSCIOUS, E_DIED, E_ROSE, E_STOPPED, E_SHEET
    E_PLACED, E_CARD, E_DROVE_OFF, E_HOUSE_HELD, E_ALL_DEAD, E_OUT_OF_TIME, E_WORK_LOST


cdef struct Human:
    int16_t at
    uint16_t searched  # a bit for each marked square
    uint8_t lives, ap, fate, aboard, sacrificed
    uint8_t ended, stopped, aimed, rerolled  # in this turn
    uint8_t job, tool  # a builder's `barricade`, `unbarricade` or `help` action, or 0; and the first one's item
    byte held[MAX_ITEMS]  # copies of each
    uint32_t kinds  # the items held, and the AP that they cost: `take_stock` derives both
    int16_t overload


cdef struct Zombie:
    int16_t at
    uint8_t ap


cdef struct State:
    Head head
    Human human[MAX_HUMANS]
    Zombie zombie[MAX_ZOMBIES]
    uint32_t present, recent, ready  # zombies: on the board, recently dead, and yet to end their turn
    uint64_t barred, doubled  # gates with a barricade, and with two
    uint64_t worked, begun  # gates worked on in this turn, and in this or the last
    byte erecting[GATES]  # AP spent so far
    byte removing[GATES]
    byte deck[MAX_ITEMS]
    byte cards[MAX_CARDS]  # not dealt; with `hand`, the only secret
    byte hand[MAX_CARDS]
    int16_t active  # the human or the zombie whose turn it is, or NOBODY
    int16_t foothold  # while it passes through an occupied square, the last that it had to itself; or NOWHERE
    int16_t carried
    int16_t trail[TRAIL]  # where the carried human may be put down
    int16_t pending, target  # the action that waits for its item, square or reroll; and that square
    uint8_t item, result, visited
    uint8_t switched  # `activate` was the last action, and may not follow itself
    uint8_t declined  # the humans who have said `end` since any other action
    uint8_t charging, breached, tried_car
    uint8_t played  # 1 + this turn's card, or 0
    uint8_t zombie_limit, opened, to_place, sheet, part
    uint64_t horde[ROWS]  # the squares that hold a zombie
    uint64_t crowd[ROWS]  # those that hold a human, living or not, as of the last whole action
    uint64_t breach[2][ROWS]  # the squares whose north wall, and whose west wall, is destroyed


cdef inline State* state_of(const Table* t) noexcept nogil:
    return <State*>t.state


cdef inline Human* actor(const Table* t) noexcept nogil:
    return &state_of(t).human[state_of(t).active]


cdef inline bint is_zombie_turn(const State* s) noexcept nogil:
    return s.head.decision >= D_PART


cdef inline bint among(int action, int first, int ids) noexcept nogil:
    return first <= action < first + ids


cdef inline bint is_barricading(int action) noexcept nogil:
    """Erecting or removing by oneself: the job that others may help with."""
    return among(action, A_BARRICADE, 2 * SIDES)


cdef inline int in_force(const Table* t, int effect) noexcept nogil:
    """The amount of this turn's card, if it has that effect."""
    cdef int card = max(0, state_of(t).played - 1)
    return mission_of(t).card[card].amount * ((state_of(t).played != 0) & (mission_of(t).card[card].effect == effect))


cdef inline int cards_in_hand(const State* s) noexcept nogil:
    cdef int card, total = 0
    for card in range(MAX_CARDS):
        total += s.hand[card]
    return total


cdef inline void take_stock(const Table* t, int number, Human* human) noexcept nogil:
    """A big item is two small ones, in room and in penalty alike."""
    cdef int item, load = 0
    cdef uint32_t kinds = 0
    for item in range(MAX_ITEMS):
        load += human.held[item] * mission_of(t).item[item].size
        kinds |= (human.held[item] != 0) << item
    human.kinds, human.overload = kinds, max(0, load - CAPACITY - 2 * is_able(t, number, PORTER))


cdef inline void add_item(const Table* t, int number, int item, int copies) noexcept nogil:
    state_of(t).human[number].held[item] += copies
    take_stock(t, number, &state_of(t).human[number])


cdef inline void find_crowd(const Table* t, uint64_t* crowd) noexcept nogil:
    cdef int number
    wipe(crowd, stage_of(t).height * sizeof(uint64_t))
    for number in range(mission_of(t).humans):
        insert(crowd, state_of(t).human[number].at)


cdef inline int full_ap(const Human* human) noexcept nogil:
    """The first wound costs no AP, and each later one costs 1."""
    return min(human.lives + 1, <int>HUMAN_AP) if human.lives else 0


cdef inline int search_cost(const Table* t, int human) noexcept nogil:
    return 3 - is_able(t, human, SCAVENGER)


cdef inline void add_zombie(State* s, int square, bint recent) noexcept nogil:
    cdef int zombie = lowest(~s.present)
    s.zombie[zombie] = Zombie(square, RECENT_AP if recent else ZOMBIE_AP)
    s.present |= bit(zombie)
    s.ready |= bit(zombie)
    s.recent |= <uint32_t>recent << zombie
    insert(s.horde, square)


cdef inline int zombie_on(const State* s, int square) noexcept nogil:
    cdef uint64_t rest = s.present
    cdef int zombie
    while rest:
        zombie = pop(&rest)
        if s.zombie[zombie].at == square:
            return zombie
    return NOBODY


cdef inline int humans_on(const Table* t, int square) noexcept nogil:
    """The living humans there, as a set."""
    cdef const State* s = state_of(t)
    cdef int human, found = 0
    for human in range(mission_of(t).humans if contains(s.crowd, square) else 0):
        found |= ((s.human[human].at == square) & (s.human[human].fate == LIVING)) << human
    return found
