# Perks that change a number. Those that add a choice are with their rule, and those that cut a cost in ap_table.pxd.

from zwar_env.core.bits cimport bit, count, has
from ..board.figures cimport has_perk
from ..engine.actions cimport MELEE, QUICK_SHOTS, THROW
from ..engine.state cimport World
from ..enums cimport (
    BERSERKER, BLACK_BELT, BLESSED, HIT_AND_RUN, POWER_PERKS, POWER_USES, QUICK_DRAW, RUN_AND_GUN, SHOGUN,
)


cdef inline int power_of(int perk) noexcept nogil:
    """A power perk's place among the power perks."""
    return count(POWER_PERKS & (bit(perk) - 1))


cdef inline int power_uses_left(const World* w, int hero, int perk) noexcept nogil:
    return POWER_USES - w.state.hero[hero].power_uses[power_of(perk)] if has_perk(w, hero, perk) else 0


cdef inline bint power_on(const World* w, int hero, int perk) noexcept nogil:
    return has(w.state.hero[hero].powers, power_of(perk))


cdef inline void use_power(World* w, int hero, int perk) noexcept nogil:
    w.state.hero[hero].power_uses[power_of(perk)] += 1
    if perk != BLESSED:
        w.state.hero[hero].powers |= bit(power_of(perk))


cdef inline int changes_left(const World* w, int hero) noexcept nogil:
    return 1 + has_perk(w, hero, QUICK_DRAW) - w.state.hero[hero].changes


cdef inline int melee_bonus(const World* w, int hero, bint armed) noexcept nogil:
    return (power_on(w, hero, BERSERKER) + has_perk(w, hero, SHOGUN)
            + (not armed and has_perk(w, hero, BLACK_BELT)))


cdef inline int sprint_attacks(const World* w, int hero) noexcept nogil:
    """The verbs that Run & Gun and Hit & Run bring to a sprint."""
    return ((QUICK_SHOTS | (1 << THROW) if has_perk(w, hero, RUN_AND_GUN) else 0)
            | (1 << MELEE if has_perk(w, hero, HIT_AND_RUN) else 0))
