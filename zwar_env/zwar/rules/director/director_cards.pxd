# Director cards, and the loot that blocks them. Agents play both as a director and heroes do.

from ...engine.state cimport Frame, World

cdef enum:  # the steps of run_loot and run_window
    OFFER, ANSWERED, TARGETED, ROAMERS

cdef int hand_of(const World* w, int seat) noexcept nogil
cdef int opposing_hand(const World* w, int seat) noexcept nogil
cdef void run_loot(World* w, Frame* f) noexcept nogil
cdef void open_window(World* w, int window) noexcept nogil
cdef void offer_director_cards(World* w, int seat, int window) noexcept nogil
cdef void run_window(World* w, Frame* f) noexcept nogil
