# An explosion: a roll against everything in the blast, and then the doors.

from libc.stdint cimport uint32_t

from ...engine.state cimport Frame, World

cdef uint32_t caught_in_blast(const World* w, int centre) noexcept nogil
cdef void run_blast(World* w, Frame* f) noexcept nogil
