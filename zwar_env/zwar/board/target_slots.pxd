# Numbering the targets of a decision: attackable first, and then nearest first.

from ..engine.state cimport State, World

cdef void number_targets(World* w) noexcept nogil
cdef int action_on(const State* s, int verb, int target) noexcept nogil
