"""Playing a round robin."""

import os
from itertools import permutations
from typing import Any, cast

from zwar_env.core.errors import did_you_mean
from zwar_env.core.files.documents import PathLike, printable
from zwar_env.envs.runner.level_pools import has_generated

from ..evaluation.evaluation import seed_list
from .entrants import Entrants, file_hash, named, origin
from .folder import BenchmarkPlan
from .standings import Standings
from .stored import play_plan
from .workers.chunks import CHUNK_GAMES, Arena, Series
from .workers.packing import pack
from .workers.spreading import Machines

SCENARIO, EPISODES, USUAL_ANCHOR = "deathmatch", 250, "scripted"
MOST_SECONDS = 3600


def run_tournament(
    policies: Entrants,
    scenario: Any = SCENARIO,
    *,
    episodes: int = EPISODES,
    seed: int = 0,
    tuning: bool = False,
    anchor: str | None = None,
    move_seconds: float | None = None,
    out: PathLike | None = None,
    resume: bool = False,
    workers: int | None = None,
    ray: str | None = None,
    **options: Any,
) -> Standings:
    """Each two policies play the first `episodes` seeds of list `seed` twice, with their seats swapped.

    `policies` is a list, or a mapping by name, in which an entrant may be two policies: one for each seat.
    `anchor` is rated 0: by default `scripted` if it plays, or else the first.
    A policy that takes longer than `move_seconds` for a move, or kills its process, forfeits that game.
    `out` is a new folder for the results; with `resume`, it is that of an interrupted run.
    The other options are the scenario's.
    """
    machines, entrants = Machines(workers, ray), named(policies)
    if move_seconds is not None and not 0 < move_seconds <= MOST_SECONDS:
        raise ValueError(f"move_seconds must be above 0 and at most {MOST_SECONDS}, not {move_seconds}")
    if len(entrants) < 2:
        given = "".join(f", and has only {name!r}" for name in entrants)
        raise ValueError(f"a tournament needs at least two policies{given}")
    if anchor is None:
        anchor = USUAL_ANCHOR if USUAL_ANCHOR in entrants else next(iter(entrants))
    if anchor not in entrants:
        raise ValueError(f"the anchor {anchor!r} is not in the tournament{did_you_mean(anchor, entrants)}")
    seeds = seed_list(episodes, seed, reserved=not tuning).tolist()
    arena = Arena(scenario, None, options)
    mission = "generated" if has_generated(scenario) else arena.level.name  # not its first level's name
    if len(arena.teams) != 2:
        advice = "the mode agent-z or director" if has_generated(scenario) else "a duel or a director game"
        lack = printable(f"{mission} has only the {', '.join(arena.teams)}")
        raise ValueError(f"a tournament needs two sides, and {lack}: choose {advice}")
    teams = list(arena.teams.values())
    sides = [seats[0].side for seats in teams]
    packed, origins = {}, {}
    for name, players in entrants.items():
        if len(players) > 2:
            raise ValueError(
                printable(f"{name} must be one policy, or two: for {' and for '.join(arena.teams)}")
            )
        seated = list(zip((players[0], players[-1]), sides, strict=True))
        packed[name] = [pack(player, arena.level, side, name) for player, side in seated]
        origins[name] = [origin(player, arena.level.ruleset, side) for player, side in seated]
    asked = {
        "kind": "tournament",
        "scenario": os.fspath(scenario) if isinstance(scenario, os.PathLike) else scenario,
        "scenario_sha256": file_hash(scenario),
        "options": options,
        "versions": arena.versions,
        "seats": list(arena.teams),
        "episodes": episodes,
        "seed_list": seed,
        "first_seed": seeds[0],
        "tuning": tuning,
        "chunk": CHUNK_GAMES,
        "anchor": anchor,
        "policies": origins,
    }
    rules: dict[str, Any] = {"forfeits": True}
    if move_seconds is not None:
        asked["move_seconds"] = move_seconds
        rules |= {"guarded": True, "move_seconds": move_seconds}
    # Only two teams of one side, such as Agents, need their seats named.
    seats = [seat.agent for seat in teams[0]] if sides[0] == sides[1] else None
    series = [
        Series(arena.levels, arena.versions, seeds, packed[one][0], [packed[other][1]], (), seats, **rules)
        for one, other in permutations(entrants, 2)
    ]
    fingerprints = {name: [one.fingerprint for one in seated] for name, seated in packed.items()}
    plan = BenchmarkPlan(asked, {mission: arena.checksum}, fingerprints)
    return cast(Standings, play_plan(plan, series, machines, out, resume))
