# What a game built on the kit provides, and the helpers that its rules call.
#
# Rules are plain functions that roll dice as they go. They stop only at decisions: `act` plays an action and
# all that follows it, and ends in `ask` or `win`. A game that waits for chance is made by match.pyx, which
# plays the action again with one more outcome.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t

from ..core.bits cimport bit, contains, insert
from ..core.geometry.board cimport Board
from ..core.geometry.paths cimport Paths
from ..core.grid cimport MAX_HEIGHT, SIDES, STRIDE, VIEW, VIEW_RADIUS, column, row, size
from ..core.rng cimport below, derive
from ..core.rules cimport GAME_OVER, MAX_SEATS, Table
from ..core.widening cimport Recipe

cdef extern from "<stdint.h>":
    # For the arrays of a state or a mission: Cython converts an array of chars to a string, and these to a list.
    ctypedef unsigned short byte "uint8_t"

cdef enum:
    MAX_ACTIONS = 640
    LEGAL_WORDS = MAX_ACTIONS // 64
    MAX_TALLIES = 14
    MAX_FEATURES = 4096
    PURPOSES = 8  # streams of chance
    MAX_OUTCOMES = 128  # of one die or draw
    TAPE_LENGTH = 4096  # outcomes, and events, of one action
    SQUARES = MAX_HEIGHT * STRIDE  # of the largest map; there is one floor
    PADDED_STRIDE = STRIDE + 32
    PADDED_SQUARES = (MAX_HEIGHT + VIEW) * PADDED_STRIDE
    NOTES = 1 << 15

cdef enum:  # the first action ids of every game
    WAIT, END, PASS
    FIRST_ACTION

cdef enum:  # the first bots
    RANDOM_BOT, PASSIVE_BOT
    FIRST_BOT

cdef enum:  # the first causes
    NO_CAUSE, FORFEIT
    FIRST_CAUSE

cdef enum:  # the first planes, which the kit fills from the map
    TERRAIN_PLANE, NORTH_PLANE, WEST_PLANE
    FIRST_PLANE

cdef enum:  # the first kinds of terrain and of edge; a game's legend adds its own
    SOLID = 0
    PLAIN_EDGE = 0
    WALL = 1


cdef struct Head:  # the first member of every game's state
    uint64_t seed
    uint64_t legal[LEGAL_WORDS]
    uint32_t rolled[PURPOSES]
    int32_t tally[MAX_TALLIES]  # the ruleset's counts after "turn" and "cause"
    int16_t seat, decision, turn, cause
    int16_t payoff[MAX_SEATS]
    int32_t seat_tally[MAX_SEATS][MAX_TALLIES]  # those of the events that each seat's figures did or suffered


cdef struct Window:  # the planes being painted: the local view, or the whole board
    uint8_t* planes
    int left, top, width, height, area


cdef struct Engine:  # all are pure functions of the table; only the first three and `redraw` change the state
    size_t state_size
    int entity_bytes  # of the game's own tables, which the first planes follow in the entity view
    int actions, seats, planes, tallies, decisions, causes
    void (*lay_out)(const Table* t) noexcept nogil  # on a zeroed state, with no chance; it can then be drawn
    void (*begin)(const Table* t) noexcept nogil  # from there to the first decision
    void (*act)(const Table* t, int action) noexcept nogil
    # `allow` each legal id, at least one. It returns whether to ask even if PASS alone is legal, lest not asking
    # betray a secret. It may keep in the state what gives the ids their meaning, but must be idempotent.
    bint (*offer)(const Table* t) noexcept nogil
    int (*bot)(const Table* t, int bot, uint64_t* stream) noexcept nogil  # from FIRST_BOT up
    int (*describe)(const Table* t, int seat, void* entities) noexcept nogil  # into zeros; returns the focus
    # The features that the ruleset's blocks leave out, since no one column gives them; or NULL.
    void (*refine)(const Table* t, int seat, const void* entities, float* features) noexcept nogil
    # `mark`, in the first planes alone, where they differ from the map; or NULL.
    void (*paint_map)(const Table* t, int seat, const Window* window) noexcept nogil
    void (*paint)(const Table* t, int seat, const Window* window) noexcept nogil  # the pieces, in the others
    float (*potential)(const Table* t, int seat) noexcept nogil  # of a game in play, about -1 to 1
    void (*redraw)(const Table* t, int seat, uint64_t* stream) noexcept nogil  # what the seat cannot see, or NULL
    # The first broken invariant, or NULL. It must be safe on any bytes, since it guards restored games.
    const char* (*fault)(const Table* t) noexcept nogil


cdef struct Stage:  # a level
    const Engine* engine
    const void* mission  # the game's own tables
    const Recipe* recipe
    const Board* board  # for core's sight and paths, with every edge but a wall as a door
    int width, height, turn_limit
    uint8_t team[MAX_SEATS]  # by seat, the seats that win with it; 0 for a seat that is not in the game
    uint8_t terrain[SQUARES]
    uint8_t edge[SQUARES][SIDES]
    uint8_t padded[<int>FIRST_PLANE][PADDED_SQUARES]


cdef struct Event:
    int16_t code, first, second, third


cdef struct Tape:  # the chance and the events of one action, while a `Game` plays it
    int given, taken  # outcomes: those that are set beforehand, and those used so far
    int dice, dice_used  # fixed rolls; `dice` is -1 if there are none
    int events
    bint explicit
    int wanted  # 0, or the outcomes 0 to wanted - 1 of the first chance that was not given
    int unfit  # 0, or the sides of the first die that no fixed roll could serve
    bint wants_die
    uint16_t weight[MAX_OUTCOMES]
    uint8_t outcome[TAPE_LENGTH]
    uint8_t die[TAPE_LENGTH]
    Event event[TAPE_LENGTH]


cdef struct Scratch:
    Tape* tape  # NULL in a batch
    Paths* paths
    uint64_t notes[NOTES]  # the game's own, zero at first. Several levels and games may share them.


cdef int taped(Tape* tape, int own, int outcomes, const byte* weights) noexcept nogil


cdef inline Head* head_of(const Table* t) noexcept nogil:
    return <Head*>t.state


cdef inline const Stage* stage_of(const Table* t) noexcept nogil:
    return <const Stage*>t.level


cdef inline Scratch* scratch_of(const Table* t) noexcept nogil:
    return <Scratch*>t.scratch


cdef inline bint on_map(const Stage* stage, int square) noexcept nogil:
    """Whether any number is a square that is not solid."""
    return 0 <= square < SQUARES and stage.terrain[square] != SOLID


cdef inline int blocks_apart(int square, int other) noexcept nogil:
    """The Manhattan distance."""
    return size(column(square) - column(other)) + size(row(square) - row(other))


cdef inline int three_abreast(uint64_t columns, int x) noexcept nogil:
    """A row's bits x - 1 to x + 1, by a rotation, since a shift would lose a column. What wraps is off the map."""
    return (columns >> ((x - 1) & 63) | columns << ((1 - x) & 63)) & 7


# Decisions and endings.

cdef inline void ask(const Table* t, int seat, int decision) noexcept nogil:
    head_of(t).seat, head_of(t).decision = seat, decision


cdef inline void allow(const Table* t, int action) noexcept nogil:
    insert(head_of(t).legal, action)


cdef inline void allow_each(const Table* t, int first, uint64_t members) noexcept nogil:
    """Allow first + n for each n of a set."""
    head_of(t).legal[first >> 6] |= members << (first & 63)
    if first >> 6 < LEGAL_WORDS - 1:
        head_of(t).legal[(first >> 6) + 1] |= members >> 1 >> (63 - (first & 63))


cdef inline bint is_allowed(const Table* t, int action) noexcept nogil:
    return contains(head_of(t).legal, action)


cdef inline uint64_t allowed_in(const Table* t, int first, int ids) noexcept nogil:
    """The allowed members of a block of at most 32 ids."""
    cdef const uint64_t* words = head_of(t).legal + (first >> 6)
    cdef uint64_t beyond = words[1] << 1 << (63 - (first & 63)) if first >> 6 < LEGAL_WORDS - 1 else 0
    return (words[0] >> (first & 63) | beyond) & (bit(ids) - 1)


cdef inline void count_for(const Table* t, int seat, int tally, int events) noexcept nogil:
    """Count events that a seat's figure did or suffered. Those of a seat below 0 are the game's alone."""
    head_of(t).tally[tally] += events
    if seat >= 0:
        head_of(t).seat_tally[seat][tally] += events


cdef inline void count_one(const Table* t, int tally) noexcept nogil:
    """Count an event for the seat whose action is being played."""
    count_for(t, head_of(t).seat, tally, 1)


cdef inline bint is_over(const Table* t) noexcept nogil:
    return head_of(t).cause != NO_CAUSE


cdef inline void end_drawn(const Table* t, int cause) noexcept nogil:
    head_of(t).seat, head_of(t).cause = GAME_OVER, cause


cdef inline void win(const Table* t, int winners, int cause) noexcept nogil:
    """End the game for a set of seats, which may be empty, and against all the others."""
    cdef int seat
    for seat in range(MAX_SEATS):
        head_of(t).payoff[seat] = 1 if winners >> seat & 1 else -1
    end_drawn(t, cause)


# Chance. Each purpose is a stream of its own, so that two policies on one seed meet the same spawns.

cdef inline int _own(const Table* t, int purpose, int bound) noexcept nogil:
    cdef Head* head = head_of(t)
    head.rolled[purpose] += 1
    return below(derive(head.seed, (<uint64_t>purpose << 32) | head.rolled[purpose]), bound)


cdef inline int roll(const Table* t, int purpose, int sides) noexcept nogil:
    """A die, from 1 to `sides`."""
    cdef int own = 1 + _own(t, purpose, sides)
    return own if scratch_of(t).tape == NULL else taped(scratch_of(t).tape, own, sides + 1, NULL)


cdef inline int draw(const Table* t, int purpose, const byte* copies, int kinds) noexcept nogil:
    """A kind of card, by the copies of each that are left; there must be one. The caller takes it out."""
    cdef int kind, rank, total = 0
    for kind in range(kinds):
        total += copies[kind]
    kind, rank = 0, _own(t, purpose, total)
    while rank >= copies[kind]:
        rank -= copies[kind]
        kind += 1
    return kind if scratch_of(t).tape == NULL else taped(scratch_of(t).tape, kind, kinds, copies)


cdef inline void tell(const Table* t, int code, int first, int second, int third) noexcept nogil:
    """A public event, for the log."""
    cdef Tape* tape = scratch_of(t).tape
    if tape != NULL and tape.events < TAPE_LENGTH:
        tape.event[tape.events] = Event(code, first, second, third)
        tape.events += 1


# Observations.

cdef float SQUASHED[512]


cdef inline float tabled(int offset) noexcept nogil:
    """`squashed` from -256 to 255, with no division."""
    return SQUASHED[(offset + 256) & 511]


cdef inline void mark(const Window* window, int plane, int square, int value) noexcept nogil:
    cdef unsigned int x = column(square) - window.left, y = row(square) - window.top
    if x < <unsigned int>window.width and y < <unsigned int>window.height:
        window.planes[plane * window.area + y * window.width + x] = value


cdef inline int padded_index(int square) noexcept nogil:
    return (row(square) + VIEW_RADIUS) * PADDED_STRIDE + column(square) + VIEW_RADIUS
