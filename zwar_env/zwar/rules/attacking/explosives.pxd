# An explosion: a roll against everything in the blast, and then the doors.

from libc.stdint cimport uint32_t

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_blast
    BEGIN, NEXT_TARGET

cdef uint32_t caught_in_blast(const World* w, int centre) noexcept nogil
cdef void run_blast(World* w, Frame* f) noexcept nogil
cdef bint in_blast(const World* w, int centre, int square) noexcept nogil
cdef bint endangers_hero(const World* w, int thrower, int centre) noexcept nogil
cdef void explode(World* w, int hero, int kind, int centre, bint spares_hero) noexcept nogil
cdef void detonate(World* w, int owner, int hero) noexcept nogil
