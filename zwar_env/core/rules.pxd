# What a game gives to the code that runs it. One batch runner and one set of adapters serve every game.

from libc.stdint cimport int32_t, uint8_t, uint64_t

cdef enum:
    MAX_SEATS = 8
    MAX_COUNTS = 32
    GAME_OVER = -1  # as the seat to act
    CHANCE = -2  # as the seat to act, under STOP_AT_DICE or STOP_AT_DRAWS

cdef enum:  # Table.stops. With none, play runs on to the next decision that has two legal actions.
    STOP_AT_DICE = 1
    STOP_AT_DRAWS = 2
    STOP_AT_END = 4  # wait for a forced `end`
    STOP_AT_FORCED = 8  # wait at every decision

cdef enum Need:  # what a game is about to read of its level. Each is found through the one before.
    LEVEL_TABLES, SQUARES_TO_STEP, SQUARES_TO_OBSERVE


cdef struct Table:  # one game, as a rule function sees it
    void* state  # Rules.state_size bytes with no pointer: a copy is a clone
    const void* level  # immutable, and shared between games
    void* scratch  # one a thread; it holds nothing that changes a result
    int stops


cdef struct Canvas:  # the shape of the board view, which is padded to a batch's largest level
    int floors, height, width


cdef inline int planes_on(Canvas canvas, int named, int features) noexcept nogil:
    """Of the board view: the named planes, and then the features, packed."""
    return named + (features - 1) // (canvas.floors * canvas.height * canvas.width) + 1


cdef struct Rules:
    size_t state_size
    int actions, seats, planes, features, counts
    int entity_bytes
    int named_planes  # of the board view
    int wait_action  # never legal; it is the mask of a seat that is not asked

    void* (*new_scratch)(int squares, size_t budget) noexcept nogil  # NULL without memory
    void (*free_scratch)(void* scratch) noexcept nogil
    void (*prefetch)(const void* state) noexcept nogil  # the parts that most steps touch; NULL for the first bytes
    void (*prefetch_level)(const Table* table, Need need) noexcept nogil  # or NULL

    void (*reset)(const Table* table, uint64_t seed) noexcept nogil
    void (*step)(const Table* table, int action) noexcept nogil  # the action must be legal
    int (*seat)(const void* state) noexcept nogil  # to act, or GAME_OVER or CHANCE
    int (*decision)(const void* state) noexcept nogil  # of the ruleset's, while a seat is to act
    const uint64_t* (*legal)(const void* state) noexcept nogil  # bits; never empty while a seat is to act
    int (*fallback)(const Table* table) noexcept nogil  # a legal action that makes progress
    int (*bot)(const Table* table, int bot, uint64_t* stream) noexcept nogil  # acts for the seat asked
    void (*forfeit)(const Table* table, int seat) noexcept nogil  # end the game against that seat's side
    void (*redraw)(const Table* table, int seat, uint64_t seed) noexcept nogil  # all that the seat cannot know

    # Any seat may be observed at any time, in a finished game too. Each writes every byte.
    void (*observe_entities)(const Table* table, int seat, void* entities) noexcept nogil
    void (*observe)(const Table* table, int seat, uint8_t* planes, float* features) noexcept nogil
    void (*observe_board)(const Table* table, int seat, Canvas canvas, uint8_t* planes) noexcept nogil

    float (*reward)(const Table* table, int seat) noexcept nogil  # +1, -1 or 0; 0 until the game is over
    float (*potential)(const Table* table, int seat) noexcept nogil  # for shaping; 0 once the game is over
    void (*tally)(const Table* table, int32_t* counts) noexcept nogil  # turn, cause, kills and the like
    # Likewise, the events that a seat's figures did or suffered. It has zeros for the turn and the like.
    void (*seat_tally)(const Table* table, int seat, int32_t* counts) noexcept nogil
    const char* (*fault)(const Table* table) noexcept nogil  # the first broken invariant, or NULL


cdef class Level:  # a compiled scenario
    cdef const Rules* rules
    cdef const void* data
    cdef readonly str name
    cdef readonly tuple seats  # of Seat
    cdef readonly object ruleset
    cdef readonly int squares  # what scratch must serve
    cdef readonly int floors, height, width  # the largest of each, where a level has several boards


cdef class Position:  # one game's state, with its level
    cdef Table table
    cdef readonly Level level


cdef void* address(array) except? NULL  # of a contiguous array, which the caller keeps alive
