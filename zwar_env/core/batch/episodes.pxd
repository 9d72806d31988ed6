# One game of a batch, from episode to episode: seeds, bots, rewards and resets.
# Nothing here depends on another game or on the thread, so any number of threads gives one result.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t

from ..network.network cimport Net
from ..rules cimport MAX_COUNTS, MAX_SEATS, Rules, Table
from .buffers cimport Sheet
from .supply cimport Sources

cdef enum:  # Progress.phase
    IDLE  # nothing to play until a reset
    READY  # for the caller's action
    RESTING  # over; its next step begins a new episode
    # The rest occur only inside a step or a reset.
    BROKEN  # see Booth.fault
    NEEDS_LEVEL
    NEEDS_POLICY
    STALLED  # after FREE_REDRAWS; see Batch.resume
    DUE  # to draw the next seed
    SEEDED  # to draw a level
    ANSWERED  # by a policy
    RUNNING

cdef enum:  # a seat's driver. From 0 up it is a bot, and below CALLER a network, or a policy in Python.
    CALLER = -1

cdef enum:
    NEXT_STEP, SAME_STEP, DISABLED  # Shared.autoreset

cdef enum:
    FALLBACK, RAISE, FORFEIT  # Shared.on_illegal

cdef enum:  # the rows of Report.facts; the counts of Rules.tally follow
    LENGTH, POOL_INDEX, LAST_SEAT, OPPONENT
    FACTS

cdef enum:
    GUEST = -1  # as a pool index: a level from outside the pool
    FREE_REDRAWS = 4
    MAX_REDRAWS = 1000


cdef enum:
    HEROES, DIRECTOR, AGENTS
    SIDES

cdef enum:  # whose events a weight is for
    ANYONES  # but another Agent's
    OWN
    RIVALS
    SCOPES


cdef struct Bounties:  # what an event adds to a reward
    double weight[<int>SIDES][<int>SCOPES][MAX_COUNTS]


cdef struct Cast:  # sets of seats; the others are opponents
    uint8_t callers, teammates


cdef struct Casting:  # a level, with the casts from which each episode draws one
    const void* level
    int casts
    Cast cast[MAX_SEATS]
    uint8_t side[<int>SIDES]  # the seats of each


cdef struct Drivers:  # each episode draws one
    int count
    const int32_t* codes
    const double* bounds  # the running sums of their chances, which end in 1; NULL if all are as likely


cdef struct Networks:  # the policies that play inside the step
    int count
    const Net** nets  # by driver code, from CALLER - 1 down; NULL for a policy in Python


cdef struct Delegation:  # the kinds of decision that each driver leaves to a deputy
    int deputy  # a driver code
    int first, count  # the driver codes that `kinds` covers; no other delegates
    const uint64_t* kinds  # bits, by Rules.decision


cdef struct Progress:  # everything but the position that a pickle must keep
    int phase
    int seat  # the caller's that is asked, or was asked last
    int length  # the caller's decisions
    bint opening  # the caller has not stepped this episode yet
    bint chosen  # the caller named this episode, so it is never redrawn
    int pool_index, opponent, redraws
    uint8_t callers
    uint8_t greeted  # seats whose policy has been told that the episode began
    uint64_t run, episode, seed, sampler
    int driver[MAX_SEATS]
    uint64_t stream[MAX_SEATS]  # for bots and networks
    uint64_t deputy_stream  # apart, so that asking for a bot's advice changes no game
    # By column of the rewards.
    double earned[MAX_SEATS]
    double potential[MAX_SEATS]
    double credited[MAX_SEATS]  # the potential for which rewards have already paid
    double bounty[MAX_SEATS]  # the worth of the events for which they have
    double earned_before[MAX_SEATS]  # the seat's last decision
    int decided[MAX_SEATS]  # the length with that decision; 0 once it has been reported


cdef struct Booth:  # where one game of the batch is played
    void* state
    int row  # of the step's observations
    Casting casting
    Progress progress
    const char* fault
    int64_t begun  # episodes, however they were chosen


cdef struct Report:  # what a step leaves, by game. All is zero but for what happened in it.
    float* rewards  # games x columns, as are the next two
    float* results
    double* returns
    uint8_t* terminated
    uint8_t* truncated
    uint8_t* illegal
    uint64_t* seeds
    int32_t* facts  # rows x games
    # Only if each seat has a column.
    float* earned  # games x columns: since the seat's last decision, as it is asked again or the episode ends
    int32_t* waited  # likewise, the steps since
    int32_t* seat_counts  # counts x games x columns


cdef struct Shared:  # what the games of a batch share
    const Rules* rules
    int games
    Booth* booths
    int32_t* actions
    int pool_size  # 0 if the levels are endless: they come from `sources`, or else from Python
    const Casting* pool
    const Sources* sources  # or NULL
    Drivers teammates, opponents
    uint64_t seed_limit
    const uint64_t* script  # the seeds to play in place of drawn ones, or NULL
    uint64_t script_length
    Delegation delegation
    Networks networks
    int autoreset, on_illegal
    int max_steps  # 0 for no cap
    bint validate
    double shaping, gamma
    const Bounties* bounties  # or NULL
    bint one_learner  # one column of rewards, for whichever seats the caller holds
    bint common_clock  # every step is a time step for every seat, not just its own decisions
    int columns
    int column_seat[MAX_SEATS]
    const Sheet* out  # or NULL
    const Sheet* final  # for last observations under SAME_STEP, by game
    Report report


cdef struct Desk:  # one thread's
    void* scratch
    int ended, illegal, unfinished  # games, in this pass
    char padding[128]


cdef inline Table table_of(const Booth* booth, const Desk* desk) noexcept nogil:
    return Table(booth.state, booth.casting.level, desk.scratch, 0)


cdef inline bint is_legal(const Rules* rules, const void* state, int action) noexcept nogil:
    return (rules.legal(state)[action >> 6] >> (action & 63)) & 1


cdef inline bint is_delegated(const Shared* shared, const Booth* booth, int seat) noexcept nogil:
    """Whether the driver of the seat that is asked leaves this decision to the deputy."""
    cdef unsigned index = <unsigned>booth.progress.driver[seat] - <unsigned>shared.delegation.first
    if index >= <unsigned>shared.delegation.count:
        return False
    cdef unsigned kind = shared.rules.decision(booth.state)
    return kind < 64 and (shared.delegation.kinds[index] >> kind) & 1


cdef inline int decider(const Shared* shared, const Booth* booth, int seat) noexcept nogil:
    """The driver that takes the decision of the seat that is asked."""
    return shared.delegation.deputy if is_delegated(shared, booth, seat) else booth.progress.driver[seat]


cdef inline uint64_t* deciders_stream(const Shared* shared, Booth* booth, int seat) noexcept nogil:
    return &booth.progress.deputy_stream if is_delegated(shared, booth, seat) else &booth.progress.stream[seat]


cdef uint64_t run_key(uint64_t seed, int game) noexcept nogil
cdef int draw_level(uint64_t seed, int pool_size) noexcept nogil
cdef bint draw_seed(const Shared* shared, int game) noexcept nogil  # false once the script has run out
cdef void deal(const Shared* shared, Desk* desk, Booth* booth) noexcept nogil  # an episode from its seed and casting
cdef void seat_players(const Shared* shared, Booth* booth) noexcept nogil  # an episode from the state as it is
cdef void clear_report(const Shared* shared, int game) noexcept nogil
cdef void step_game(const Shared* shared, Desk* desk, int game) noexcept nogil
cdef void carry_on(const Shared* shared, Desk* desk, int game) noexcept nogil  # until Python is needed
