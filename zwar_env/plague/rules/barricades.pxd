from zwar_env.core.rules cimport Table

cdef enum:
    NO_WORK = -1  # any other is 2 * gate, + 1 to remove its barricade

cdef int mass_at(const Table* t, int square) noexcept nogil
cdef bint may_work(const Table* t, int square, int job) noexcept nogil
cdef int ap_to_erect(const Table* t, int human, int side, int tool) noexcept nogil
cdef int work_of(const Table* t, int human, int job) noexcept nogil
cdef void leave_work(const Table* t, int human) noexcept nogil
cdef void work_on(const Table* t, int leader) noexcept nogil
cdef void tear_down(const Table* t, int square, int side, bint both) noexcept nogil
cdef void press_barricades(const Table* t) noexcept nogil
cdef void drop_idle_work(const Table* t) noexcept nogil
