# What attacks, alert and weapons are worth to a scripted hero.

from ...board.threats cimport Surroundings
from ...engine.state cimport World
from ..scoring cimport Choice, Style

cdef float kill_worth(const World* w, const Style* style, int target) noexcept nogil
cdef float blast_worth(const World* w, const Style* style, int kind, int centre) noexcept nogil
cdef Choice best_attack(const World* w, const Style* style, int hero, int verbs) noexcept nogil
cdef Choice best_alert(World* w, const Style* style, int hero) noexcept nogil
cdef int weapon_change(World* w, const Style* style, int hero, const Surroundings* around) noexcept nogil
