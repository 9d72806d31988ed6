# Threads that stay parked between jobs. OpenMP's would hang in a forked child.

# Work on the items from `start` up to `stop`. `thread` is 0 for the caller's own.
ctypedef void (*Job)(void* context, int thread, int start, int stop) noexcept nogil

cdef struct Crew


cdef class Workers:
    cdef Crew* crew  # NULL until a job needs it
    cdef int threads  # the caller's included
    cdef long process  # in which the crew was started

    # Do every item once, without the GIL. Which thread does an item is left to chance.
    cdef int run(self, Job job, void* context, int items) except -1
    cdef void dismiss(self) noexcept
