# Whom an infected goes for, and which way it faces.

from libc.stdint cimport uint64_t

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_tie
    ROLL, ROLLED

cdef uint64_t best_targets(const World* w, int unit, int square, int kept, bint* sensed) noexcept nogil
cdef int facing_towards(const World* w, int square, int other) noexcept nogil
cdef void face_step(World* w, int unit, int direction, int goal) noexcept nogil
cdef void face_next_square(World* w, int unit) noexcept nogil
cdef void face_nearest_hero(World* w, int unit) noexcept nogil
cdef bint director_chooses(const World* w) noexcept nogil
cdef void break_tie(World* w, uint64_t heroes) noexcept nogil
cdef void run_tie(World* w, Frame* f) noexcept nogil
