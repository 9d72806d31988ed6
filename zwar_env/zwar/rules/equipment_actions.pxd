# What a hero does with a card: change weapon, ready a second pistol, exchange, use, spend or drop it.

from ..engine.mission cimport Mission
from ..engine.state cimport Frame, World

cdef enum:  # the steps of run_cards
    CHOOSE_KIND, KIND_CHOSEN, CHOOSE_COPY, COPY_CHOSEN

cdef enum:  # its `verb`
    TO_EQUIP, TO_PAIR, TO_EXCHANGE

cdef void sort_gear(Mission* mission) noexcept nogil
cdef void offer_weapon_changes(World* w, int hero) noexcept nogil
cdef void offer_exchanges(World* w, int hero) noexcept nogil
cdef bint fits_between_halves(const World* w, int action) noexcept nogil
cdef void offer_uses(World* w, int hero, bint may_act) noexcept nogil
cdef void play_card_action(World* w, int hero, int action, bint just_equipped) noexcept nogil
cdef bint is_readied(const World* w, int card) noexcept nogil
cdef void run_cards(World* w, Frame* f) noexcept nogil
cdef int card_held(const World* w, int hero, int kind) noexcept nogil
cdef void hand_over(World* w, int card, int holder) noexcept nogil
cdef void lay_down(World* w, int card, int square) noexcept nogil
cdef void spend_rounds(World* w, int hero, int card, int rounds, int target) noexcept nogil
