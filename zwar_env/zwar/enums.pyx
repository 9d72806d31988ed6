"""The engine's limits and enums, under the names that files, snapshots and the log use."""

# In full, since Cython does not notice a change to a module that is named by a relative `cimport`.
cimport zwar_env.core.grid as grid


def codes(enum, affix="", below=None):
    """The members by name, up to `below`: with the affix CAUSE, CAUSE_OWN_CHARGE is "own-charge"."""
    return {
        name.removeprefix(f"{affix}_").removesuffix(f"_{affix}").lower().replace("_", "-"): int(code)
        for name, code in enum.__members__.items() if below is None or code < below
    }


LIMITS = {
    "heroes": MAX_HEROES, "infected": MAX_INFECTED, "breeds": MAX_BREEDS, "gear": MAX_GEAR, "objects": MAX_OBJECTS,
    "cards": MAX_CARDS, "finds": MAX_FINDS, "director_cards": MAX_DIRECTOR_CARDS, "goals": MAX_GOALS,
    "events": MAX_EVENTS, "spawn_points": MAX_SPAWN_POINTS, "spawn_tables": MAX_SPAWN_TABLES, "chapters": MAX_CHAPTERS,
    "turns": MAX_TURNS, "movement": MAX_MOVEMENT, "faces": FACES, "stages": STAGES,
    "throw": grid.VIEW_RADIUS,  # an explosive is thrown at a square of the view
}
ARRIVALS = {"nothing": NO_SPAWN, "roamer": ROAMER, "sinkhole": SINKHOLE}
NOWHERE = grid.NOWHERE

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
POWER_NAMES = tuple([name for perk, name in enumerate(PERK_NAMES) if POWER_PERKS >> perk & 1])
EFFECT_NAMES = tuple(EFFECTS)[:LASTING_EFFECTS]
PHASE_NAMES = tuple(codes(_Phase, "PHASE", <int>PHASES))
STATUS_NAMES = tuple(codes(_Status))
RESULT_NAMES = tuple(codes(_Result, "WIN", <int>AGENT_WINS))
CAUSE_NAMES = ("", *tuple(codes(_Cause, "CAUSE"))[1:])
CHANCE_NAMES = tuple(["die" if name.endswith("-dice") else name for name in codes(_Stream, "DRAW")])
OUTCOME_NAMES = tuple(codes(_Outcome))
TALLY_NAMES = tuple(codes(_Tally, "DONE", <int>TALLIES))
FRAME_NAMES = tuple(codes(_FrameKind, "F", <int>FRAME_KINDS))
assert len(PERK_NAMES) < 32 and len(POWER_NAMES) == POWERS  # a hero's perks are the bits of one word
