from libc.stdint cimport int16_t, uint64_t

from zwar_env.core.grid cimport MAX_HEIGHT
from zwar_env.core.rules cimport Table
from ..engine.mission cimport Ways


cdef struct Word:  # the same word of several sets of squares
    Ways ways  # with the doors as they are
    uint64_t clear, goal  # of characters, and adjacent to one
    uint64_t cut_off  # known to have no path, even through zombies
    uint64_t wave, unreached
    uint64_t reached[3]  # wave n is in n % 3. Neighbours differ by at most one wave, so that is enough to trace back.


cdef struct Pursuit:  # `ways` to `cut_off` hold while the zombies move and no character falls
    bint ready
    int words, width
    Word word[<int>MAX_HEIGHT + 1]


cdef void survey(const Table* t, Pursuit* p) noexcept nogil
cdef bint pursue(const Table* t, Pursuit* p, int start, bint through_zombies, int16_t* toward) noexcept nogil
