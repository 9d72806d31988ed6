# How a scripted director, or an Agent in the director's shoes, uses the infected.

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport bit, pop
from ...board.figures cimport heroes_in_play
from ...board.threats cimport gap
from ...engine.state cimport Hero, World
from ...enums cimport AGENT_Z
from ...rules.equipment cimport bite_bonus


cdef struct Scheme:
    float weak, straggler  # the liking for a hero who is hurt or down, and for one far from friends
    float stealth  # the price of an alert shot; a fifth of it for ending a move in a hero's sight
    float lurking  # what a controlled infected that cannot grab this turn pays to stay unseen
    float patience  # the bites that a card must promise while cards are scarce
    float numbers  # the weight of the cards that bring more infected; the others get its inverse
    float standoff, ahead  # a placed infected's best distance; the liking for the heroes' way forward
    int forgotten  # infected further than this are dropped off when miniatures run short


cdef inline uint64_t quarries_of(const World* w, int seat) noexcept nogil:
    """The heroes whom a seat wants bitten."""
    return heroes_in_play(w) & ~bit(seat)


cdef inline float appeal(const World* w, const Scheme* scheme, int hero) noexcept nogil:
    """What a bite at a hero is worth; 1 for a fit one among friends."""
    cdef const Hero* body = &w.state.hero[hero]
    cdef uint64_t friends = 0 if w.mission.mode == AGENT_Z else heroes_in_play(w) & ~bit(hero)
    cdef int apart = 6 if friends else 0
    while friends:
        apart = min(apart, gap(w, body.at, w.state.hero[pop(&friends)].at) - 1)
    return (1 + scheme.weak * (0.3 * body.stage + body.prone - 0.25 * bite_bonus(w, hero))
            + scheme.straggler * apart)
