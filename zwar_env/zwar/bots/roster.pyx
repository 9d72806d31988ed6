"""Every bot, by number."""

from libc.stdint cimport uint64_t

from ...core.bits cimport count_all, nth
from ...core.rng cimport next_below
from ..actions cimport ACTION_WORDS
from ..engine cimport progress_action
from ..state cimport DIRECTOR, State, World
from .hero cimport hero_action, hero_style

BOT_NAMES = ("random", "passive", "scripted")

cdef enum:
    RANDOM, PASSIVE, SCRIPTED


cdef int bot_action(World* w, int bot, uint64_t* stream) noexcept nogil:
    cdef const State* s = w.state
    if bot == RANDOM:
        return nth(s.legal, ACTION_WORDS, next_below(stream, count_all(s.legal, ACTION_WORDS)))
    if bot == PASSIVE or s.seat == DIRECTOR:
        return progress_action(s)
    return hero_action(w, hero_style())
