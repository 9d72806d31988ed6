# Levels that a batch makes for itself, one for each episode, inside the step.

from libc.stdint cimport uint64_t

from ..rules cimport Canvas, Rules


cdef struct Making:  # any number of threads may use one at once
    const void* recipe
    void* (*make)(const void* recipe, uint64_t number) noexcept nogil  # a Table.level, or NULL on failure
    void (*discard)(void* level) noexcept nogil
    int numbers  # a seed draws one of so many levels; with 0, it is the level's number


cdef class LevelMaker:  # a game's generator derives from this, and fills it in
    cdef Making making
    cdef const Rules* rules
    cdef Canvas canvas  # which holds any of its levels


cdef struct Slot:  # the last level that was made for one game
    void* level
    void (*discard)(void* level) noexcept nogil
    uint64_t seed
    bint is_guest  # the batch's guest for this game is this level's Level


cdef struct Sources:
    int members, games
    Making* making  # by member of the pool; `make` is NULL for one that is played as it is
    Slot* slot  # by game


cdef class Supply:
    cdef Sources sources
    cdef tuple makers
    cdef object level_for


cdef int draw_member(uint64_t seed, int members) noexcept nogil
cdef bint refill(Slot* slot, const Making* making, uint64_t number, uint64_t seed) noexcept nogil
