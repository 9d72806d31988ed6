from zwar_env.core.rules cimport Table

cdef void start_zombies(const Table* t) noexcept nogil
cdef bint ask_director(const Table* t) noexcept nogil
cdef bint offer_director(const Table* t) noexcept nogil
cdef void act_director(const Table* t, int action) noexcept nogil
