from zwar_env.core.rules cimport Table

cdef void start_humans(const Table* t) noexcept nogil
cdef void offer_human(const Table* t) noexcept nogil
cdef void act_human(const Table* t, int action) noexcept nogil
