# One game's state, and the numbers of its decisions, actions and events. Their names are in words.py, in order.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from zwar_env.core.bits cimport bit, erase, insert
from zwar_env.core.grid cimport COMPASS, MAX_HEIGHT, NOWHERE, SIDES, column, row
from zwar_env.core.rules cimport Table
from zwar_env.kit.engine cimport FIRST_ACTION, FIRST_CAUSE, Head, byte, roll, stage_of
from .mission cimport (
    FIGURES, MOST_AP, PLACES, PRESENT, RAGER, SEATS, SUPPLIES, SURVIVORS, WIDEST_TEMPLATE, Dice, Figure, Ground,
    Mission, Profile, Weapon,
)

cdef enum:
    HEROES, CONTROLLER  # the seats, unless both are rivals
    NOBODY = 255
    LANES = 4  # words of eight figures

cdef enum:
    D_ACTIVATE, D_ACTION, D_MOVE, D_GO_FIRM, D_FLEE, D_ENTER, D_TEMPLATE, D_DEFEND, DECISIONS

cdef enum:
    A_WALK = FIRST_ACTION
    A_RUN = A_WALK + COMPASS
    A_CRAWL = A_RUN + COMPASS
    A_DIVE = A_CRAWL + COMPASS
    A_TURN = A_DIVE + COMPASS
    A_STEP = A_TURN + COMPASS
    A_CLIMB = A_STEP + COMPASS
    A_OPEN = A_CLIMB + SIDES
    A_CLOSE = A_OPEN + SIDES
    A_FIRE = A_CLOSE + SIDES
    A_THROW = A_FIRE + FIGURES
    A_MELEE = A_THROW + FIGURES
    A_PUNCH = A_MELEE + FIGURES
    A_SPOT = A_PUNCH + FIGURES
    A_ACTIVATE = A_SPOT + FIGURES
    A_AID = A_ACTIVATE + FIGURES
    A_PLACE = A_AID + SURVIVORS
    A_TEMPLATE = A_PLACE + PLACES
    A_AIM = A_TEMPLATE + WIDEST_TEMPLATE
    A_STOP, A_PRONE, A_STAND, A_RELOAD, A_RETRIEVE, A_NOISE, A_PARRY, A_DODGE, ACTIONS

cdef enum:
    GOT_AWAY = FIRST_CAUSE
    HELD_OUT, OVERRUN, OUT_OF_TIME, WIPED_OUT, ON_POINTS, CAUSES

cdef enum:
    T_SHOTS, T_BLOWS, T_KILLS, T_WOUNDS, T_INFECTIONS, T_CASUALTIES, T_FAILED_TESTS, T_MISHAPS, T_SUPPLIES
    T_ESCAPES, TALLIES

cdef enum:  # the purposes of chance
    FOR_POOLS, FOR_ARRIVALS, FOR_COMBAT, FOR_MORALE

cdef enum:
    E_INITIATIVE, E_POOL, E_DIE, E_MOVES, E_TURNS, E_STOPS, E_GOES_PRONE, E_STANDS, E_HALF_THROUGH, E_OPENS
    E_CLOSES, E_AIMS, E_RELOADS, E_RETRIEVES, E_NOISE, E_SPOTS, E_FIRES, E_THROWS, E_STRIKES, E_PARRIES, E_DODGES
    E_AIDS, E_TESTS, E_ARMOUR_SAVE, E_COVER_SAVE, E_SUCCESS, E_FAILURE, E_MISHAP, E_BLAST, E_DAMAGE, E_KNOCKED_PRONE
    E_KILLED, E_WOUNDED, E_SERIOUSLY_WOUNDED, E_BITTEN, E_INFECTED, E_REANIMATES, E_LOSES_NERVE, E_FLEES_THE_BOARD
    E_ENTERS, E_TAKES_SUPPLIES, E_ESCAPES, E_HOLDS, E_DROPS_SUPPLIES


cdef struct Activation:  # of one figure; it begins as zeros
    uint32_t parrying, dodging  # the defenders who have chosen that skill
    uint32_t evaded  # those whose dodge took them out of this combat
    int16_t lure  # the noise that a zombie follows, or NOWHERE
    uint8_t figure, spent, aim, shots, blows
    uint8_t turned  # eighths of a circle since it last paid for turning
    uint8_t inches  # left of its move
    uint8_t hunting  # a zombie that has spotted a survivor
    uint8_t target, weapon  # of the attack that waits for a template or a defence


cdef struct State:
    Head head
    uint64_t open_doors
    uint64_t columns[LANES]  # of the figures, a byte each, for `within`
    uint64_t rows[LANES]
    uint32_t side[SEATS]  # the figures on the board
    uint32_t acted, untested
    uint32_t caught[WIDEST_TEMPLATE]  # by each way to lay a template
    Activation now
    int32_t score[SEATS]
    int16_t place[PLACES]
    int16_t noise[MOST_AP]  # every marker takes an AP, and all go at the end of the zombies' phase
    byte volume[MOST_AP]
    uint8_t noises, choices
    uint8_t phase  # the seat whose combat phase it is
    uint8_t second  # whether that is the last of the turn
    uint8_t pool, arrivals, arriving, escaped
    uint8_t supplies  # those that lie on the board
    byte carried[SURVIVORS]  # the supplies of each survivor on the board
    int16_t moved[SUPPLIES]  # how far each lies from the mission's square, as a difference of squares
    Figure figure[FIGURES]
    uint64_t occupied[MAX_HEIGHT]


cdef inline State* state_of(const Table* t) noexcept nogil:
    return <State*>t.state


cdef inline const Ground* ground_of(const Table* t) noexcept nogil:
    return <const Ground*>stage_of(t).mission


cdef inline const Mission* mission_of(const Table* t) noexcept nogil:
    return &ground_of(t).mission


cdef inline Figure* figure_of(const Table* t, int figure) noexcept nogil:
    return &state_of(t).figure[figure]


cdef inline Figure* active(const Table* t) noexcept nogil:
    return figure_of(t, state_of(t).now.figure)


cdef inline const Profile* profile_of(const Table* t, const Figure* f) noexcept nogil:
    return &mission_of(t).profile[f.profile]


cdef inline const Weapon* weapon_of(const Table* t, int weapon) noexcept nogil:
    return &mission_of(t).weapon[weapon]


cdef inline bint is_zombie(const Figure* f) noexcept nogil:
    return f.profile <= RAGER


cdef inline uint64_t enemies_of(const Table* t, const Figure* f) noexcept nogil:
    return state_of(t).side[1 - f.seat]


cdef inline uint64_t everyone(const Table* t) noexcept nogil:
    return state_of(t).side[0] | state_of(t).side[1]


cdef inline uint64_t survivors(const Table* t) noexcept nogil:
    return everyone(t) if mission_of(t).versus else state_of(t).side[0]


cdef inline uint64_t spare_zombies(const Table* t) noexcept nogil:
    """The numbers that a new zombie may take."""
    return (bit(FIGURES) - bit(mission_of(t).survivors)) & ~everyone(t)


cdef inline int supply_at(const Table* t, int supply) noexcept nogil:
    """Where it lies, or last lay."""
    return mission_of(t).supply[supply] + state_of(t).moved[supply]


cdef inline int supplies_carried(const State* s) noexcept nogil:
    cdef int survivor, found = 0
    for survivor in range(SURVIVORS):
        found |= s.carried[survivor]
    return found


cdef inline void attend_to(const Table* t, int figure) noexcept nogil:
    memset(&state_of(t).now, 0, sizeof(Activation))
    state_of(t).now.figure, state_of(t).now.lure = figure, NOWHERE


cdef inline uint64_t within(const Table* t, int square, int inches, uint64_t figures) noexcept nogil:
    """Those of the figures that are so near, eight at a time. A byte's top bit survives only if it is in range."""
    cdef const State* s = state_of(t)
    cdef uint64_t ones = 0x0101010101010101ULL, inside, found = 0
    cdef uint64_t left = ones * (128 + inches - column(square)), right = ones * (128 + inches + column(square))
    cdef uint64_t top = ones * (128 + inches - row(square)), bottom = ones * (128 + inches + row(square))
    cdef int lane
    for lane in range(LANES):
        inside = (left + s.columns[lane]) & (right - s.columns[lane]) & (top + s.rows[lane]) & (bottom - s.rows[lane])
        found |= ((inside >> 7 & ones) * 0x0102040810204080ULL) >> 56 << 8 * lane
    return found & figures


cdef inline void put_on_board(const Table* t, int figure) noexcept nogil:
    cdef State* s = state_of(t)
    cdef int square = s.figure[figure].at, lane = figure >> 3, shift = 8 * (figure & 7)
    cdef uint64_t others = ~(<uint64_t>255 << shift)
    s.side[s.figure[figure].seat] |= bit(figure)
    insert(s.occupied, square)
    s.columns[lane] = s.columns[lane] & others | <uint64_t>column(square) << shift
    s.rows[lane] = s.rows[lane] & others | <uint64_t>row(square) << shift


cdef inline void raise_zombie(const Table* t, int figure, int profile, int square) noexcept nogil:
    cdef Figure* f = figure_of(t, figure)
    memset(f, 0, sizeof(Figure))
    f.at, f.dropped_at, f.threat = square, NOWHERE, NOBODY
    f.status, f.seat, f.profile = PRESENT, CONTROLLER, profile
    put_on_board(t, figure)
    state_of(t).acted &= ~bit(figure)


cdef inline void take_off_board(const Table* t, int figure, int status) noexcept nogil:
    cdef int other
    state_of(t).side[figure_of(t, figure).seat] &= ~bit(figure)
    erase(state_of(t).occupied, figure_of(t, figure).at)
    figure_of(t, figure).status = status
    state_of(t).untested &= ~bit(figure)
    for other in range(FIGURES):  # its number may come back as another zombie's
        figure_of(t, other).spotted_by &= ~bit(figure)


cdef inline int roll_dice(const Table* t, int purpose, Dice dice) noexcept nogil:
    cdef int _die, total = dice.bonus
    for _die in range(dice.number):
        total += roll(t, purpose, dice.sides)
    return total
