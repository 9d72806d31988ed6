"""Between the chapters of a campaign: XP, loot and restarts."""

from libc.stdint cimport int32_t, uint32_t
from libc.string cimport memcpy

from zwar_env.core.rng cimport derive
from ...board.figures cimport has_perk
from ...engine.mission cimport Card, Gear
from ...engine.state cimport State, World
from ...enums cimport CAUSE_FORFEIT, FENCE, HEROES_WIN, MAX_HEROES, QUICK, RESTARTS, TALLIES
from ..equipment cimport gear_of
from .set_up cimport lay_out

cdef enum:
    FENCE_XP = 10
    MOST_XP = 9999


cdef int _xp_earned(const World* w, int hero) noexcept nogil:
    """What a hero gains if the chapter is won as things stand."""
    cdef int index, xp = w.campaign.award
    cdef const Card* card
    cdef const Gear* gear
    for index in range(w.mission.finds):
        xp += w.state.hero[hero].loot[index] * w.mission.find[index].value
    if has_perk(w, hero, FENCE):
        for index in range(w.state.cards):
            card, gear = &w.state.card[index], gear_of(w, index)
            if card.holder == hero and not card.fired and gear.traits & QUICK and gear.rounds:
                xp += FENCE_XP
    return xp


cdef bint play_on(World* w) noexcept nogil:
    """With a chapter decided, set up the next or the same again; false if the campaign is over."""
    cdef State* s = w.state
    cdef bint won = s.result == HEROES_WIN
    cdef int hero, tries = 0 if won else s.tries + 1
    cdef int xp[MAX_HEROES]
    cdef uint32_t perks[MAX_HEROES]
    cdef int32_t tally[<int>TALLIES]
    cdef int32_t hero_tally[MAX_HEROES][<int>TALLIES]
    if s.chapter + won == w.campaign.chapters or tries >= w.campaign.tries or s.cause == CAUSE_FORFEIT:
        return False
    for hero in range(w.mission.heroes):
        xp[hero], perks[hero] = s.hero[hero].xp + (_xp_earned(w, hero) if won else 0), s.hero[hero].perks
    memcpy(tally, s.tally, sizeof(tally))
    memcpy(hero_tally, s.hero_tally, sizeof(hero_tally))
    lay_out(w, derive(s.seed, won), s.chapter + won)
    memcpy(s.tally, tally, sizeof(tally))
    memcpy(s.hero_tally, hero_tally, sizeof(hero_tally))
    s.tries = tries
    s.tally[<int>RESTARTS] += not won
    for hero in range(w.mission.heroes):
        s.hero[hero].xp = min(xp[hero], <int>MOST_XP)
        s.hero[hero].perks |= perks[hero]
    return True
