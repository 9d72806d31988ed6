# Which director card a scripted seat plays, and on whom. A card's worth is the bites that it promises.

from ...engine.state cimport World
from .schemes cimport Scheme

cdef int card_to_play(const World* w, const Scheme* scheme) noexcept nogil
cdef int card_target(const World* w, const Scheme* scheme) noexcept nogil
