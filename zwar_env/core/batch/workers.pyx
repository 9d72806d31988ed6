"""Threads that stay parked between jobs."""

from libc.stdlib cimport calloc, free
from posix.unistd cimport getpid


cdef extern from "<pthread.h>" nogil:
    ctypedef struct pthread_t:
        pass
    ctypedef struct pthread_attr_t:
        pass
    ctypedef struct pthread_mutex_t:
        pass
    ctypedef struct pthread_cond_t:
        pass
    int pthread_attr_init(pthread_attr_t*)
    int pthread_attr_setstacksize(pthread_attr_t*, size_t)
    int pthread_attr_destroy(pthread_attr_t*)
    int pthread_create(pthread_t*, const pthread_attr_t*, void* (*)(void*) noexcept nogil, void*)
    int pthread_join(pthread_t, void**)
    int pthread_mutex_init(pthread_mutex_t*, const void*)
    int pthread_mutex_lock(pthread_mutex_t*)
    int pthread_mutex_unlock(pthread_mutex_t*)
    int pthread_mutex_destroy(pthread_mutex_t*)
    int pthread_cond_init(pthread_cond_t*, const void*)
    int pthread_cond_wait(pthread_cond_t*, pthread_mutex_t*)
    int pthread_cond_broadcast(pthread_cond_t*)
    int pthread_cond_destroy(pthread_cond_t*)

cdef extern from * nogil:
    """
    #define crew_load(at) __atomic_load_n(at, __ATOMIC_ACQUIRE)
    #define crew_add(at, amount) __atomic_fetch_add(at, amount, __ATOMIC_ACQ_REL)
    #if defined(__x86_64__) || defined(__i386__)
    #define crew_relax() __builtin_ia32_pause()
    #elif defined(__aarch64__)
    #define crew_relax() __asm__ volatile("isb")
    #else
    #define crew_relax() ((void)0)
    #endif
    """
    int load "crew_load"(int* at)
    int add "crew_add"(int* at, int amount)  # returns the value before
    void relax "crew_relax"()

cdef enum:
    CHUNK = 8  # items taken at a time
    SPINS = 3000  # before sleeping: about the gap between two steps of a tight loop
    STACK_BYTES = 4 << 20


cdef struct Hand:  # a thread, and its share of the items
    int next, stop, number
    Crew* crew
    pthread_t thread
    char padding[128]  # keeps each `next` in a cache line of its own


cdef struct Crew:
    pthread_mutex_t lock
    pthread_cond_t wake, idle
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
            start = add(&share.next, CHUNK)
            if start >= share.stop:
                break
            crew.job(crew.context, number, start, min(start + CHUNK, share.stop))


cdef void* serve(void* argument) noexcept nogil:
    cdef Hand* hand = <Hand*>argument
    cdef Crew* crew = hand.crew
    cdef int _spin, seen = 0
    while True:
        for _spin in range(SPINS):
            if load(&crew.round) != seen:
                break
            relax()
        pthread_mutex_lock(&crew.lock)
        while crew.round == seen and not crew.leaving:
            pthread_cond_wait(&crew.wake, &crew.lock)
        seen = crew.round
        if crew.leaving:
            pthread_mutex_unlock(&crew.lock)
            return NULL
        if crew.open:
            add(&crew.working, 1)
            pthread_mutex_unlock(&crew.lock)
            work(crew, hand.number)
            pthread_mutex_lock(&crew.lock)
            if add(&crew.working, -1) == 1:
                pthread_cond_broadcast(&crew.idle)
        pthread_mutex_unlock(&crew.lock)


cdef void share_out(Crew* crew, Job job, void* context, int items) noexcept nogil:
    cdef int number, _spin
    pthread_mutex_lock(&crew.lock)
    for number in range(crew.size):
        crew.hands[number].next = <int>(<long long>items * number // crew.size)
        crew.hands[number].stop = <int>(<long long>items * (number + 1) // crew.size)
    crew.job, crew.context, crew.open = job, context, True
    add(&crew.round, 1)
    pthread_mutex_unlock(&crew.lock)
    pthread_cond_broadcast(&crew.wake)
    work(crew, 0)
    for _spin in range(SPINS):
        if load(&crew.working) == 0:
            break
        relax()
    pthread_mutex_lock(&crew.lock)
    crew.open = False
    while crew.working:
        pthread_cond_wait(&crew.idle, &crew.lock)
    pthread_mutex_unlock(&crew.lock)


cdef Crew* hire(int threads) noexcept nogil:
    """A crew of as many of these threads as the system grants, or NULL without memory."""
    cdef pthread_attr_t attributes
    cdef Hand* hand
    cdef Crew* crew = <Crew*>calloc(1, sizeof(Crew) + threads * sizeof(Hand))
    if crew == NULL:
        return NULL
    crew.hands, crew.size = <Hand*>(crew + 1), 1
    pthread_mutex_init(&crew.lock, NULL)
    pthread_cond_init(&crew.wake, NULL)
    pthread_cond_init(&crew.idle, NULL)
    pthread_attr_init(&attributes)
    pthread_attr_setstacksize(&attributes, STACK_BYTES)
    while crew.size < threads:
        hand = &crew.hands[crew.size]
        hand.crew, hand.number = crew, crew.size
        if pthread_create(&hand.thread, &attributes, serve, hand) != 0:
            break
        crew.size += 1
    pthread_attr_destroy(&attributes)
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
        if self.crew == NULL or self.process != getpid():
            self.dismiss()
            self.crew, self.process = hire(self.threads), getpid()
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
        if crew != NULL and self.process == getpid():
            pthread_mutex_lock(&crew.lock)
            crew.leaving = True
            pthread_cond_broadcast(&crew.wake)
            pthread_mutex_unlock(&crew.lock)
            for number in range(1, crew.size):
                pthread_join(crew.hands[number].thread, NULL)
            pthread_cond_destroy(&crew.wake)
            pthread_cond_destroy(&crew.idle)
            pthread_mutex_destroy(&crew.lock)
        free(crew)
