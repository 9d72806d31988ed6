from ..core.rules cimport Table

# These two play on, and return whether they stopped at a decision.
cdef bint activate_zombies(const Table* t) noexcept nogil
cdef bint spawn_next(const Table* t) noexcept nogil

cdef int victims_of(const Table* t, int zombie) noexcept nogil
cdef void zombie_attack(const Table* t, int who) noexcept nogil
cdef bint has_markers(const Table* t) noexcept nogil
cdef void remove_markers(const Table* t) noexcept nogil
cdef void push(const Table* t, int who, int direction) noexcept nogil
cdef void place_queued(const Table* t) noexcept nogil
cdef int pogs_in_play(const Table* t) noexcept nogil
