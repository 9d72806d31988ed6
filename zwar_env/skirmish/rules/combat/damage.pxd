from zwar_env.core.rules cimport Table

cdef void remove_casualty(const Table* t, int survivor, int status) noexcept nogil
cdef void inflict(const Table* t, int victim, int damage, int pierce, int cover, int causes) noexcept nogil
cdef void bite(const Table* t, int survivor) noexcept nogil
cdef void reanimate(const Table* t, int survivor) noexcept nogil
cdef void mishap(const Table* t, int weapon) noexcept nogil
