# Dice and card draws. A card comes from those that remain, so no deck has a hidden order.

from libc.stdint cimport uint64_t

from .state cimport State, World

cdef bint is_draw(const State* s) noexcept nogil
cdef int chance_weights(const World* w, int* weights) noexcept nogil
cdef int own_outcome(const World* w) noexcept nogil
cdef void take_outcome(World* w, int outcome) noexcept nogil
cdef void resample(World* w, int seat, uint64_t seed) noexcept nogil
