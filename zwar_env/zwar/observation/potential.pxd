# How well a seat stands, for reward shaping. It is designed, and lies between about -1 and 1.

from ..engine.state cimport World

cdef float standing_of(const World* w, int seat) noexcept nogil
