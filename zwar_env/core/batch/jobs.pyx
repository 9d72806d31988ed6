"""What the workers do to a run of games.

The states of a batch outgrow the nearer caches, so each job fetches the next game while it works on one.
"""

from libc.stdint cimport uint64_t

from ..bits cimport count_all, nth
from ..network.network cimport network_action
from ..rng cimport next_below
from ..rules cimport LEVEL_TABLES, SQUARES_TO_OBSERVE, SQUARES_TO_STEP, Need, Rules, Table
from .buffers cimport write_row
from .episodes cimport BROKEN, READY, Booth, carry_on, step_game, table_of
from .prefetch cimport prefetch, prefetch_bytes

cdef enum:
    BUSY_BOOTH = 256  # the bytes of a booth that a step reads, unless it shapes rewards
    BUSY_STATE = 1664  # those of a state, where the game does not name them
    SAMPLED_AHEAD = 8  # sampling is quick, so it must look further ahead
    ASKING_BYTES = 128  # a state begins with what is asked
    GROUP = 8  # games are stepped, and then observed, so many at a time, while the code for each is in the cache


cdef inline Booth* booth_at(const Task* task, int row) noexcept nogil:
    """The last row's for any beyond it."""
    return &task.shared.booths[task.games[min(row, task.rows - 1)]]


cdef inline bint levels_differ(const Task* task) noexcept nogil:
    """Whether the games' levels are worth fetching. One that they all share stays in the cache."""
    return task.shared.pool_size != 1 and task.shared.rules.prefetch_level != NULL


cdef inline void prefetch_level(const Task* task, int row, Need need) noexcept nogil:
    cdef const Booth* booth = booth_at(task, row)
    cdef Table table = Table(booth.state, booth.casting.level, NULL, 0)
    if booth.progress.phase == READY:
        task.shared.rules.prefetch_level(&table, need)


cdef inline Booth* take_up(const Task* task, int row, int stop) noexcept nogil:
    """A row's booth. Later rows are fetched meanwhile, each a link further: booth, state, level and squares.

    The games from `stop` on may be another thread's, and so nothing that play changes is read of them.
    """
    cdef const Rules* rules = task.shared.rules
    cdef int ahead = 3 if levels_differ(task) else 1
    prefetch_bytes(booth_at(task, row + ahead + 1), BUSY_BOOTH)
    if rules.prefetch != NULL:
        rules.prefetch(booth_at(task, row + ahead).state)
    else:
        prefetch_bytes(booth_at(task, row + ahead).state, min(rules.state_size, <size_t>BUSY_STATE))
    if levels_differ(task) and row + 1 < stop:
        prefetch(booth_at(task, min(row + 3, stop - 1)).casting.level)
        prefetch_level(task, min(row + 2, stop - 1), LEVEL_TABLES)
        prefetch_level(task, row + 1, SQUARES_TO_STEP)
    return booth_at(task, row)


cdef inline void write_rows(const Task* task, int thread, int start, int stop) noexcept nogil:
    """The observations of the games that do not wait for Python."""
    cdef Booth* booth
    cdef Table table
    cdef int row
    for row in range(start, stop if task.shared.out != NULL else start):
        booth = booth_at(task, row)
        if booth.progress.phase < BROKEN:
            table = table_of(booth, &task.desks[thread])
            write_row(task.shared.out, booth.row, &table, booth.progress.seat)


cdef void step_games(void* context, int thread, int start, int stop) noexcept nogil:
    cdef Task* task = <Task*>context
    cdef int row, last
    while start < stop:
        last = min(start + GROUP, stop)
        for row in range(start, last):
            take_up(task, row, stop).row = row
            step_game(task.shared, &task.desks[thread], task.games[row])
            if levels_differ(task) and task.shared.out != NULL:
                prefetch_level(task, row, SQUARES_TO_OBSERVE)
        write_rows(task, thread, start, last)
        start = last


cdef void resume_games(void* context, int thread, int start, int stop) noexcept nogil:
    cdef Task* task = <Task*>context
    cdef int row
    for row in range(start, stop):
        carry_on(task.shared, &task.desks[thread], task.games[row])
        write_rows(task, thread, row, row + 1)


cdef void observe_games(void* context, int thread, int start, int stop) noexcept nogil:
    cdef Task* task = <Task*>context
    cdef Booth* booth
    cdef Table table
    cdef int row
    for row in range(start, stop):
        booth = take_up(task, row, stop)
        table = table_of(booth, &task.desks[thread])
        write_row(task.sheet, row, &table, booth.progress.seat if task.seats == NULL else task.seats[row])


cdef inline bint asks(const Rules* rules, const Booth* booth) noexcept nogil:
    return booth.progress.phase == READY and rules.seat(booth.state) >= 0


cdef void ask_bot(void* context, int thread, int start, int stop) noexcept nogil:
    cdef Task* task = <Task*>context
    cdef const Rules* rules = task.shared.rules
    cdef Booth* booth
    cdef Table table
    cdef uint64_t* stream
    cdef int row
    for row in range(start, stop):
        booth = take_up(task, row, stop)
        task.actions[row] = rules.wait_action
        if asks(rules, booth):
            table, stream = table_of(booth, &task.desks[thread]), &booth.progress.stream[booth.progress.seat]
            if task.net == NULL:
                task.actions[row] = rules.bot(&table, task.bot, stream)
            else:
                task.actions[row] = network_action(task.net, rules, &table, stream)


cdef void sample_actions(void* context, int thread, int start, int stop) noexcept nogil:
    cdef Task* task = <Task*>context
    cdef const Rules* rules = task.shared.rules
    cdef Booth* booth
    cdef const uint64_t* legal
    cdef int row, words = (rules.actions + 63) >> 6
    for row in range(start, stop):
        prefetch_bytes(booth_at(task, row + 2 * SAMPLED_AHEAD), BUSY_BOOTH - 64)
        prefetch_bytes(booth_at(task, row + SAMPLED_AHEAD).state, ASKING_BYTES)
        booth = booth_at(task, row)
        task.actions[row] = rules.wait_action
        if asks(rules, booth):
            legal = rules.legal(booth.state)
            task.actions[row] = nth(legal, words, next_below(&booth.progress.sampler, count_all(legal, words)))
