"""What the workers do to a run of games.

The states of a batch outgrow the nearer caches, so each job fetches the next game while it works on one.
"""

from libc.stdint cimport uint64_t

from ..bits cimport count_all, nth
from ..network.network cimport network_action
from ..rng cimport next_below
from ..rules cimport Rules, Table
from .buffers cimport write_row
from .episodes cimport BROKEN, READY, Booth, carry_on, step_game, table_of
from .prefetch cimport prefetch_bytes

cdef enum:
    BUSY_BOOTH = 256  # the bytes of a booth that a step reads, unless it shapes rewards
    BUSY_STATE = 1664  # those of a state, where the game does not name them
    SAMPLED_AHEAD = 8  # sampling is quick, so it must look further ahead
    ASKING_BYTES = 128  # a state begins with what is asked
    GROUP = 8  # games are stepped, and then observed, so many at a time, while the code for each is in the cache


cdef inline Booth* booth_at(const Task* task, int row) noexcept nogil:
    """The last row's for any beyond it."""
    return &task.shared.booths[task.games[min(row, task.rows - 1)]]


cdef inline Booth* take_up(const Task* task, int row) noexcept nogil:
    """A row's booth. The next row's state and the booth after that are fetched meanwhile."""
    cdef const Rules* rules = task.shared.rules
    prefetch_bytes(booth_at(task, row + 2), BUSY_BOOTH)
    if rules.prefetch != NULL:
        rules.prefetch(booth_at(task, row + 1).state)
    else:
        prefetch_bytes(booth_at(task, row + 1).state, min(rules.state_size, <size_t>BUSY_STATE))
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
            take_up(task, row).row = row
            step_game(task.shared, &task.desks[thread], task.games[row])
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
        booth = take_up(task, row)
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
        booth = take_up(task, row)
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
