# How a scripted Agent deals with the rival. Worths are in the units of `Style`.

from libc.stdint cimport uint32_t

from ...engine.state cimport World
from ...enums cimport AIMED, BY_DEATHMATCH, BY_ESCAPE, QUICK, REDLINE, THROWN
from ...rules.equipment cimport traits_of
from ...rules.perks cimport power_on, power_uses_left


cdef struct Tactics:
    float wound  # the worth of one
    float aiming  # the liking for aimed fire over quick
    float caution  # the price, in wounds, of a step into the rival's alert
    float haste  # how much more a goal pulls when fleeing, or with the rival dead
    int fewest_shots  # it comes into the rival's sight only with this many to fire
    int pursuit  # it leaves an objective for a rival within this many steps
    int watch  # it keeps 2 AP for an alert if the rival, yet to act, is within this many steps
    int patient_turns  # until this turn it lets such a rival come to it
    int greed  # the steps that it goes for a gun
    int lure  # the infected near the rival that are worth a pheromone
    int dodge  # it reacts to an attack if the attacker's AP could bring it to this stage
    bint traps  # plants C4 and takes meat shields
    bint flees  # would rather be the prey
    uint32_t perks, spare_perks  # bought first, and with what is left


cdef inline bint is_gun(const World* w, int card) noexcept nogil:
    return traits_of(w, card) & (QUICK | AIMED) and not traits_of(w, card) & THROWN


cdef inline int spare_ap(const World* w, int hero) noexcept nogil:
    """The AP that Redline could still add this turn."""
    return 2 * (power_uses_left(w, hero, REDLINE) > 0 and not power_on(w, hero, REDLINE))


cdef inline int shots_wanted(const World* w, const Tactics* tactics) noexcept nogil:
    """The shots that are worth leaving cover for. Goals draw both Agents out anyway, and prey does not wait."""
    if w.mission.victory == BY_DEATHMATCH:
        return tactics.fewest_shots
    return 1 if w.mission.victory == BY_ESCAPE else tactics.fewest_shots // 2
