from libc.stdint cimport uint64_t

from .blueprint cimport Blueprint, Drawings, Terms

cdef Terms terms_of(recipe) except *
cdef bint draft(const Terms* terms, uint64_t level, Blueprint* blueprint, Drawings* drawings) noexcept nogil
cdef object no_map(recipe, level)  # the error for a level that `draft` could not make
