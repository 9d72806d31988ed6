# A scripted hero's side decisions: perks, cards, placing and who acts next.

from libc.stdint cimport uint64_t

from ...engine.state cimport World
from ..scoring cimport Style

cdef int perk_to_buy(const World* w) noexcept nogil
cdef int square_to_place(const World* w, uint64_t heroes, bint near) noexcept nogil
cdef int hero_to_activate(const World* w) noexcept nogil
cdef int wanted_card(const World* w, const Style* style, int giver, int receiver) noexcept nogil
cdef int exchange_to_make(const World* w, const Style* style, int hero) noexcept nogil
cdef int cure_to_use(const World* w, const Style* style, int hero) noexcept nogil
cdef int perk_reply(const World* w, const Style* style) noexcept nogil
