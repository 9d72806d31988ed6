from libc.stdint cimport int16_t

from zwar_env.core.rules cimport Table
from ..engine.mission cimport MOST_WORDS, Ways
from ..engine.pairs cimport Pair


cdef struct Word:  # the same word of several sets of squares
    Ways ways  # with the doors as they are
    Pair clear, goal  # of characters, and adjacent to one
    Pair cut_off  # known to have no path, even through zombies
    Pair wave, unreached
    Pair reached[3]  # wave n is in n % 3. Neighbours differ by at most one wave, so that is enough to trace back.


cdef struct Pursuit:  # `ways` to `cut_off` hold while the zombies move and no character falls
    bint ready
    int words, width
    Word word[<int>MOST_WORDS + 1]


cdef void survey(const Table* t, Pursuit* p) noexcept nogil
cdef bint pursue(const Table* t, Pursuit* p, int start, bint through_zombies, int16_t* toward) noexcept nogil
