"""Threads that stay parked between jobs."""

from libc.stdlib cimport calloc, free

from ..portable cimport atomic_add, atomic_load, relax
from .threads cimport (
    Lock, Signal, Thread, acquire, drop_lock, drop_signal, join, make_lock, make_signal, process_id, release,
    start_thread, wait_for, wake_all,
)

cdef enum:
    CHUNK = 8  # items taken at a time
    SPINS = 3000  # before sleeping: about the gap between two steps of a tight loop
    STACK_BYTES = 4 << 20


cdef struct Hand:  # a thread, and its share of the items
    int next, stop, number
    Crew* crew
    Thread thread
    char padding[128]  # keeps each `next` in a cache line of its own


cdef struct Crew:
    Lock lock
    Signal wake, idle
    int size  # hands that run
    int round  # changes with each job
    int working  # hands inside the job
    bint open  # to hands that have not joined; the caller never waits for one that wakes late
    bint leaving
    Job job
    void* context
    Hand* hands


cdef void work(Crew* crew, int number) noexcept nogil:
    """A hand's own share first, whose data its core has cached, and then what others have left."""
    cdef int turn, start
    cdef Hand* share
    for turn in range(crew.size):
        share = &crew.hands[(number + turn) % crew.size]
        while True:
            start = atomic_add(&share.next, CHUNK)
            if start >= share.stop:
                break
            crew.job(crew.context, number, start, min(start + CHUNK, share.stop))


cdef void serve(void* argument) noexcept nogil:
    cdef Hand* hand = <Hand*>argument
    cdef Crew* crew = hand.crew
    cdef int _spin, seen = 0
    while True:
        for _spin in range(SPINS):
            if atomic_load(&crew.round) != seen:
                break
            relax()
        acquire(&crew.lock)
        while crew.round == seen and not crew.leaving:
            wait_for(&crew.wake, &crew.lock)
        seen = crew.round
        if crew.leaving:
            release(&crew.lock)
            return
        if crew.open:
            atomic_add(&crew.working, 1)
            release(&crew.lock)
            work(crew, hand.number)
            acquire(&crew.lock)
            if atomic_add(&crew.working, -1) == 1:
                wake_all(&crew.idle)
        release(&crew.lock)


cdef void share_out(Crew* crew, Job job, void* context, int items) noexcept nogil:
    cdef int number, _spin
    acquire(&crew.lock)
    for number in range(crew.size):
        crew.hands[number].next = <int>(<long long>items * number // crew.size)
        crew.hands[number].stop = <int>(<long long>items * (number + 1) // crew.size)
    crew.job, crew.context, crew.open = job, context, True
    atomic_add(&crew.round, 1)
    release(&crew.lock)
    wake_all(&crew.wake)
    work(crew, 0)
    for _spin in range(SPINS):
        if atomic_load(&crew.working) == 0:
            break
        relax()
    acquire(&crew.lock)
    crew.open = False
    while crew.working:
        wait_for(&crew.idle, &crew.lock)
    release(&crew.lock)


cdef Crew* hire(int threads) noexcept nogil:
    """A crew of as many of these threads as the system grants, or NULL without memory."""
    cdef Hand* hand
    cdef Crew* crew = <Crew*>calloc(1, sizeof(Crew) + threads * sizeof(Hand))
    if crew == NULL:
        return NULL
    crew.hands, crew.size = <Hand*>(crew + 1), 1
    make_lock(&crew.lock)
    make_signal(&crew.wake)
    make_signal(&crew.idle)
    while crew.size < threads:
        hand = &crew.hands[crew.size]
        hand.crew, hand.number = crew, crew.size
        hand.thread.work, hand.thread.argument = serve, hand
        if not start_thread(&hand.thread, STACK_BYTES):
            break
        crew.size += 1
    return crew


cdef class Workers:
    """A crew of threads, started on first use and again after a fork."""

    def __cinit__(self, int threads):
        self.threads = threads

    def __dealloc__(self):
        self.dismiss()

    cdef int run(self, Job job, void* context, int items) except -1:
        if self.threads == 1 or items <= CHUNK:
            with nogil:
                job(context, 0, 0, items)
            return 0
        if self.crew == NULL or self.process != process_id():
            self.dismiss()
            self.crew, self.process = hire(self.threads), process_id()
            if self.crew == NULL:
                raise MemoryError("no memory for worker threads")
        with nogil:
            share_out(self.crew, job, context, items)
        return 0

    cdef void dismiss(self) noexcept:
        cdef int number
        cdef Crew* crew = self.crew
        self.crew = NULL
        # A forked child has none of the threads, and its copy of the lock may be held for ever.
        if crew != NULL and self.process == process_id():
            acquire(&crew.lock)
            crew.leaving = True
            wake_all(&crew.wake)
            release(&crew.lock)
            for number in range(1, crew.size):
                join(&crew.hands[number].thread)
            drop_signal(&crew.wake)
            drop_signal(&crew.idle)
            drop_lock(&crew.lock)
        free(crew)
