from zwar_env.core.rules cimport Table

cdef void raise_dead(const Table* t, int number) noexcept nogil
cdef bint has_room(const Table* t, int limit) noexcept nogil
cdef bint ask_for_place(const Table* t) noexcept nogil
cdef void offer_parts(const Table* t) noexcept nogil
cdef void offer_places(const Table* t) noexcept nogil
cdef int route_from_part(const Table* t, int part) noexcept nogil
