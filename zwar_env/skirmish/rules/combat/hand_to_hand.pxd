from zwar_env.core.rules cimport Table

cdef bint strike(const Table* t, int target, int weapon) noexcept nogil
cdef void offer_defences(const Table* t) noexcept nogil
cdef void defend(const Table* t, int action) noexcept nogil
