from zwar_env.core.rules cimport Table

cdef bint activate_zombies(const Table* t) noexcept nogil  # returns whether it stopped at a decision
cdef int victims_of(const Table* t, int zombie) noexcept nogil
cdef void zombie_attack(const Table* t, int who) noexcept nogil
cdef bint has_markers(const Table* t) noexcept nogil
cdef void remove_markers(const Table* t) noexcept nogil
