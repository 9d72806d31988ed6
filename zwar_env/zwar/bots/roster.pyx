"""Every bot, by number. A scripted bot's style is a scheme for the infected and tactics for an Agent."""

from libc.stdint cimport uint64_t

from zwar_env.core.bits cimport count_all, nth
from zwar_env.core.geometry.paths cimport FAR
from zwar_env.core.rng cimport next_below
from ..engine.actions cimport ACTION_WORDS
from ..engine.loop cimport progress_action
from ..engine.state cimport State, World
from ..enums cimport AGENT_Z, DEAD_EYE, DIRECTOR, DODGY, DOUBLE_TAP, GREASED, KIP_UP, REDLINE, RUN_AND_GUN, TURBO
from .agent.agent cimport agent_action
from .agent.tactics cimport Tactics
from .director.director cimport director_action
from .director.schemes cimport Scheme
from .hero.hero cimport hero_action, hero_style

BOT_NAMES = ("random", "passive", "scripted", "scripted-rush", "scripted-ambush", "scripted-swarm")

cdef enum:
    RANDOM, PASSIVE, SCRIPTED, RUSH, AMBUSH, SWARM
    BOTS

cdef Scheme SCHEMES[<int>BOTS]
cdef Tactics TACTICS[<int>BOTS]

# Found by trying each weight in turn, on training seeds of the built-in missions.
SCHEMES[<int>SCRIPTED] = Scheme(
    weak=2, straggler=0.4, stealth=0.6, lurking=0, patience=0.8, numbers=1.5, standoff=3.5, ahead=0.15,
    forgotten=12,
)
TACTICS[<int>SCRIPTED] = Tactics(
    wound=8, aiming=1.1, caution=1, haste=6, fewest_shots=4, pursuit=5, watch=10, patient_turns=0, greed=8,
    lure=4, dodge=6, traps=False, flees=False, perks=1 << DOUBLE_TAP | 1 << DEAD_EYE | 1 << REDLINE,
    spare_perks=1 << DODGY | 1 << KIP_UP,
)

# Straight at the nearest hero, with every card played as soon as it does anything.
SCHEMES[<int>RUSH] = Scheme(
    weak=0.1, straggler=0, stealth=0, lurking=0, patience=0, numbers=0.6, standoff=1, ahead=0, forgotten=FAR,
)
TACTICS[<int>RUSH] = Tactics(
    wound=8, aiming=0.6, caution=0, haste=3, fewest_shots=1, pursuit=16, watch=0, patient_turns=0, greed=0,
    lure=99, dodge=99, traps=False, flees=False, perks=1 << DOUBLE_TAP | 1 << REDLINE | 1 << RUN_AND_GUN,
    spare_perks=1 << TURBO | 1 << KIP_UP,
)

# Waits out of sight on the way that the other side must take, and keeps its cards for a heavy blow.
SCHEMES[<int>AMBUSH] = Scheme(
    weak=0.6, straggler=0.5, stealth=1.5, lurking=3, patience=1.5, numbers=0.8, standoff=5, ahead=0.5,
    forgotten=14,
)
TACTICS[<int>AMBUSH] = Tactics(
    wound=8, aiming=1.5, caution=2, haste=3, fewest_shots=5, pursuit=0, watch=12, patient_turns=10, greed=4,
    lure=4, dodge=5, traps=True, flees=False, perks=1 << DOUBLE_TAP | 1 << DEAD_EYE | 1 << REDLINE,
    spare_perks=1 << DODGY | 1 << KIP_UP,
)

# Leaves the work to as many infected as it can bring; an Agent runs for guns and goals meanwhile.
SCHEMES[<int>SWARM] = Scheme(
    weak=0.3, straggler=0, stealth=0.3, lurking=0, patience=0.3, numbers=4, standoff=7, ahead=0, forgotten=8,
)
TACTICS[<int>SWARM] = Tactics(
    wound=4, aiming=1, caution=1, haste=3, fewest_shots=4, pursuit=0, watch=0, patient_turns=0, greed=20,
    lure=1, dodge=3, traps=True, flees=True, perks=1 << REDLINE | 1 << DOUBLE_TAP | 1 << TURBO,
    spare_perks=1 << GREASED | 1 << KIP_UP,
)


cdef int bot_action(World* w, int bot, uint64_t* stream) noexcept nogil:
    cdef const State* s = w.state
    if bot == RANDOM:
        return nth(s.legal, ACTION_WORDS, next_below(stream, count_all(s.legal, ACTION_WORDS)))
    if bot == PASSIVE:
        return progress_action(s)
    if s.seat == DIRECTOR:
        return director_action(w, &SCHEMES[bot])
    if w.mission.mode == AGENT_Z:
        return agent_action(w, &TACTICS[bot], &SCHEMES[bot])
    return hero_action(w, hero_style())
