# The AP table: what each action costs, and which the acting hero may take.

from zwar_env.core.grid cimport COMPASS, DIRECTIONS, SIDES
from ...board.figures cimport has_perk
from ...engine.actions cimport (
    AIM, A_ALERT, A_CARD, A_CRAWL, A_DETONATE, A_DIVE, A_KICK, A_LEAVE, A_MOVE, A_OPEN, A_PERK, A_SEARCH, A_SHIELD,
    A_SPRINT, A_STAND, A_SUPPORT, A_SWEEP, A_TARGET, A_TASK, A_WITHDRAW, EXECUTE, SLOTS,
)
from ...engine.flow cimport within
from ...engine.state cimport FULL_AP, Hero, World
from ...enums cimport BANDIT, CARD_KINDS, CURE, DEAD_EYE, HIT_MAN, KIP_UP, MAX_HEROES, REDLINE, TURBO, USE_NONE
from ..perks cimport power_on

cdef void ask_for_action(World* w, int hero) noexcept nogil


cdef inline int ap_cost(const World* w, int hero, int action) noexcept nogil:
    """What an action costs by itself. The mask, the payment, the bots and the refusals all read it here.

    The mask offers the actions of a line with a note together, and asks the cost of only one.
    """
    cdef const Hero* actor = &w.state.hero[hero]
    cdef int use
    if within(action, A_MOVE, DIRECTIONS) or within(action, A_WITHDRAW, DIRECTIONS):  # a step
        return 1
    if within(action, A_TARGET + AIM * SLOTS, SLOTS):
        return 1 if power_on(w, hero, DEAD_EYE) else 2
    if within(action, A_TARGET + EXECUTE * SLOTS, SLOTS):
        return 2
    if action >= A_TARGET:  # a quick attack
        return 1
    if within(action, A_OPEN, A_ALERT - A_OPEN):  # opening, closing and knocking
        return 1
    if (action == A_SPRINT or within(action, A_CRAWL, DIRECTIONS) or within(action, A_SWEEP, DIRECTIONS)
            or within(action, A_ALERT, SIDES)):
        return 2
    if (action == A_KICK or within(action, A_DIVE, COMPASS) or within(action, A_SHIELD, SIDES)
            or within(action, A_SUPPORT, MAX_HEROES)):
        return 1
    if action == A_PERK + TURBO or action == A_PERK + HIT_MAN:
        return FULL_AP
    if action == A_PERK + REDLINE:
        return -2
    if action == A_STAND:
        return 1 if has_perk(w, hero, KIP_UP) else 2
    if action == A_LEAVE:
        return 2 if actor.prone else 1
    if action == A_SEARCH:
        return min(<int>actor.allowance, 3 if has_perk(w, hero, BANDIT) else FULL_AP)
    if action == A_TASK:
        return actor.allowance
    use = w.mission.gear[action - A_CARD].use if within(action, A_CARD, CARD_KINDS) else <int>USE_NONE
    if action == A_DETONATE or use != USE_NONE and use != CURE:  # using equipment, other than a med pack
        return 1
    return 0
