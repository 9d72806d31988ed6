"""Levels that a batch makes for itself, one for each episode, inside the step."""

from cpython.mem cimport PyMem_Calloc, PyMem_Free

from ..digests cimport digest_number


cdef class LevelMaker:
    """Makes generated levels without the GIL."""


cdef class Supply:
    """Owns the levels made for `games` games. `makers` has one for each level of the pool, or None.

    `level_for` gives an episode's level again from its seed, as a Level, for whoever asks the batch for it.
    """

    def __cinit__(self, makers, level_for, int games):
        cdef LevelMaker maker
        self.makers, self.level_for = tuple(makers), level_for
        self.sources.making = <Making*>PyMem_Calloc(len(self.makers), sizeof(Making))
        self.sources.slot = <Slot*>PyMem_Calloc(games, sizeof(Slot))
        if self.sources.making == NULL or self.sources.slot == NULL:
            raise MemoryError()
        self.sources.members, self.sources.games = len(self.makers), games
        for member, maker in enumerate(self.makers):
            if maker is not None:
                self.sources.making[member] = maker.making

    def __dealloc__(self):
        cdef int game
        for game in range(self.sources.games):
            _empty(&self.sources.slot[game])
        PyMem_Free(self.sources.making)
        PyMem_Free(self.sources.slot)


cdef void _empty(Slot* slot) noexcept nogil:
    if slot.level != NULL:
        slot.discard(slot.level)


cdef int draw_member(uint64_t seed, int members) noexcept nogil:
    return digest_number("member", seed) % members


def member_index(uint64_t seed, int members):
    """The member of an endless mix that the episode with this seed plays."""
    if members < 1:
        raise ValueError("a mix needs at least one member")
    return draw_member(seed, members)


cdef bint refill(Slot* slot, const Making* making, uint64_t number, uint64_t seed) noexcept nogil:
    """On failure the slot keeps its level, which its game may still be on."""
    cdef void* level = making.make(making.recipe, number)
    if level == NULL:
        return False
    _empty(slot)
    slot[0] = Slot(level, making.discard, seed, False)
    return True
