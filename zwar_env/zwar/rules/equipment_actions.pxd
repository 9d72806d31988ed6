# What a hero does with a card: change weapon, ready a second pistol, exchange gear, use equipment.

from ..engine.state cimport Frame, World

cdef void offer_weapon_changes(World* w, int hero) noexcept nogil
cdef void offer_exchanges(World* w, int hero) noexcept nogil
cdef int use_cost(const World* w, int kind) noexcept nogil
cdef bint fits_between_halves(const World* w, int action) noexcept nogil
cdef void offer_uses(World* w, int hero, bint may_act) noexcept nogil
cdef void play_card_action(World* w, int hero, int action, bint just_equipped) noexcept nogil
cdef bint is_readied(const World* w, int card) noexcept nogil
cdef void run_cards(World* w, Frame* f) noexcept nogil
