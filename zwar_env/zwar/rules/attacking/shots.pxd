# The roll of one attack: its dice, the perks that change them, and the result.

from ...engine.mission cimport Odds
from ...engine.state cimport Frame, Shot, World

cdef enum:  # the steps of run_shot
    ROLL, ROLLED, REVIEW, REROLL, REROLLED, CONVERT, GRAPPLER_HIT

cdef enum:
    AIM_BONUS = 2


cdef inline int bonus_of(const Shot* shot, int die) noexcept nogil:
    return shot.bonus + AIM_BONUS * (shot.aimed >> die & 1)


cdef int result_of(Odds odds, int total) noexcept nogil
cdef int gun_in_use(const World* w, int hero) noexcept nogil
cdef Shot plan_shot(const World* w, int hero, int verb, int target) noexcept nogil
cdef Shot plan_shot_with(const World* w, int hero, int card, int verb, int target) noexcept nogil
cdef void spend_attack(World* w, int hero, int verb, int target, int square) noexcept nogil
cdef void roll_shot(World* w, int hero, int verb, int target, Shot shot) noexcept nogil
cdef void shoot(World* w, int hero, int verb, int target) noexcept nogil
cdef bint can_be_floored(const World* w, int target) noexcept nogil
cdef int kills_needed(const World* w, int target) noexcept nogil
cdef void run_shot(World* w, Frame* f) noexcept nogil
