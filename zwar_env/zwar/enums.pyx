"""The engine's limits and enums, under the names that files, snapshots and the log use."""

# In full, since Cython does not notice a change to a module that is named by a relative `cimport`.
cimport zwar_env.core.grid as grid
cimport zwar_env.zwar.engine.mission as m
cimport zwar_env.zwar.engine.state as s


def codes(enum, affix="", below=None):
    """The members by name, up to `below`: with the affix CAUSE, CAUSE_OWN_CHARGE is "own-charge"."""
    return {
        name.removeprefix(f"{affix}_").removesuffix(f"_{affix}").lower().replace("_", "-"): int(code)
        for name, code in enum.__members__.items() if below is None or code < below
    }


LIMITS = {
    "heroes": m.MAX_HEROES,
    "infected": m.MAX_INFECTED,
    "breeds": m.MAX_BREEDS,
    "gear": m.MAX_GEAR,
    "objects": m.MAX_OBJECTS,
    "cards": m.MAX_CARDS,
    "finds": m.MAX_FINDS,
    "director_cards": m.MAX_DIRECTOR_CARDS,
    "goals": m.MAX_GOALS,
    "events": m.MAX_EVENTS,
    "spawn_points": m.MAX_SPAWN_POINTS,
    "spawn_tables": m.MAX_SPAWN_TABLES,
    "chapters": m.MAX_CHAPTERS,
    "turns": m.MAX_TURNS,
    "movement": m.MAX_MOVEMENT,
    "faces": m.FACES,
    "stages": m.STAGES,
    "throw": grid.VIEW_RADIUS,  # an explosive is thrown at a square of the view
}
ARRIVALS = {"nothing": m.NO_SPAWN, "roamer": m.ROAMER, "sinkhole": m.SINKHOLE}
ZOMBIE, NEWBORN, DIGGER, LYING, NOWHERE = m.ZOMBIE, m.NEWBORN, m.DIGGER, m.LYING, grid.NOWHERE
DIRECTOR, AGENT_TARGET, POWER_USES = s.DIRECTOR, s.AGENT_TARGET, s.POWER_USES

# From a name to its code.
MODES = codes(_Mode, "GAME")
VICTORIES = codes(_Victory, "BY")
TRAITS = codes(_Trait, "WEAPON")
USES = codes(_Use, "USE")
FINDS = codes(_FindKind, "FIND")
WINDOWS = codes(_Window, "WINDOW")
EFFECTS = codes(_Effect)
GOAL_KINDS = codes(_GoalKind, "GOAL", <int>KINDS_OF_GOAL)

# From a code to its name.
PERK_NAMES = tuple(codes(_Perk, below=<int>PERKS))
POWER_NAMES = tuple([name for perk, name in enumerate(PERK_NAMES) if s.POWER_PERKS >> perk & 1])
EFFECT_NAMES = tuple(EFFECTS)[:m.LASTING_EFFECTS]
PHASE_NAMES = tuple(codes(_Phase, "PHASE", <int>PHASES))
STATUS_NAMES = tuple(codes(_Status))
RESULT_NAMES = tuple(codes(_Result, "WIN", <int>AGENT_WINS))
CAUSE_NAMES = ("", *tuple(codes(_Cause, "CAUSE"))[1:])
CHANCE_NAMES = tuple(["die" if name.endswith("-dice") else name for name in codes(_Stream, "DRAW")])
OUTCOME_NAMES = tuple(codes(_Outcome))
TALLY_NAMES = tuple(codes(_Tally, "DONE", <int>TALLIES))
FRAME_NAMES = tuple(codes(_FrameKind, "F", <int>FRAME_KINDS))
assert len(PERK_NAMES) < 32 and len(POWER_NAMES) == s.POWERS  # a hero's perks are the bits of one word
