"""Playing a suite."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from zwar_env.documents import PathLike

from ..evaluation import Evaluation, seed_list
from .catalogue import load_suite
from .chunks import CHUNK_GAMES, Arena, Series
from .entrants import Entrants, named, origin
from .outputs import write_results
from .packing import pack
from .scores import SuiteResult
from .spreading import Machines, open_folder


def run_suite(
    name: str,
    policies: Entrants = (),
    *,
    baselines: Sequence[str] | None = None,
    episodes: int | None = None,
    tuning: bool = False,
    out: PathLike | None = None,
    resume: bool = False,
    workers: int | None = None,
    ray: str | None = None,
) -> SuiteResult:
    """Play a suite with each policy, and with the baselines, on the same seeds.

    `policies` is one, a list, or a mapping by name, in which a list holds the training runs of one method.
    `episodes` and `tuning` depart from the suite, for a quick look or for choosing settings.
    `out` is a new folder for the results; with `resume`, it is that of an interrupted run.
    """
    machines, suite, entrants = Machines(workers, ray), load_suite(name), named(policies)
    for bot, players in named(suite.baselines if baselines is None else baselines).items():
        if entrants.setdefault(bot, players) != players:
            raise ValueError(f"{bot!r} is the name of a baseline: call the policy something else")
    if not entrants:
        raise ValueError("there is no policy to play")
    episodes = suite.episodes if episodes is None else episodes
    arenas = [Arena(task.scenario, suite.side, **task.options) for task in suite.tasks]
    packed = {
        (label, run): pack(player, arenas[0].level, suite.side, label if len(players) == 1 else None)
        for label, players in entrants.items()
        for run, player in enumerate(players)
    }
    series: list[tuple[tuple[str, int, str], Series]] = []
    tasks: list[dict[str, Any]] = []
    for task, arena in zip(suite.tasks, arenas, strict=True):
        seeds = seed_list(episodes, task.seed_list, reserved=not tuning).tolist()
        rival = [pack(task.opponent, arena.level, arena.rival_side)]
        seatings = [[seat.agent for seat in seats] for seats in arena.teams.values()]
        tasks.append(asdict(task) | {"first_seed": seeds[0], "seats": seatings})
        series += [
            ((*key, task.name), Series(arena.levels, arena.versions, seeds, policy, rival, seats=seats))
            for key, policy in packed.items()
            for seats in (seatings if len(seatings) > 1 else [None])
        ]
    game = arenas[0].level.ruleset.name
    plan = {
        "kind": "suite",
        "suite": suite.name,
        "versions": arenas[0].versions,
        "side": suite.side,
        "episodes": episodes,
        "tuning": tuning,
        "standard": episodes == suite.episodes and not tuning,
        "chunk": CHUNK_GAMES,
        "tasks": tasks,
        "policies": {
            label: [origin(player, game, suite.side) for player in players]
            for label, players in entrants.items()
        },
    }
    folder = open_folder(out, plan, resume)
    parts = defaultdict(list)
    for (key, _), played in zip(series, machines.play([one for _, one in series], folder), strict=True):
        parts[key].append(played.evaluation)
    runs = {
        label: [
            {task.name: Evaluation.joined(parts[label, run, task.name]) for task in suite.tasks}
            for run in range(len(players))
        ]
        for label, players in entrants.items()
    }
    result = SuiteResult(plan, runs)
    if folder:
        write_results(folder.path, result)
    return result
