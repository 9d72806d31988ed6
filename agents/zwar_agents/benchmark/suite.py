"""Playing a suite."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import cast

from zwar_env.core.files.documents import PathLike

from ..evaluation.evaluation import seed_list
from .catalogue import load_suite
from .entrants import Entrants, named, origin
from .folder import BenchmarkPlan
from .scores import SuiteResult
from .stored import play_plan, suite_series
from .workers.chunks import CHUNK_GAMES, Arena, Series
from .workers.packing import pack
from .workers.spreading import Machines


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
    arenas = {task.name: Arena(task.scenario, suite.side, task.options) for task in suite.tasks}
    first = arenas[suite.tasks[0].name]
    packed = {
        label: [
            pack(player, first.level, suite.side, label if len(players) == 1 else None) for player in players
        ]
        for label, players in entrants.items()
    }
    tasks = [
        asdict(task)
        | {"first_seed": int(seed_list(episodes, task.seed_list, reserved=not tuning)[0])}
        | {"seats": [[seat.agent for seat in seats] for seats in arenas[task.name].teams.values()]}
        for task in suite.tasks
    ]
    asked = {
        "kind": "suite",
        "suite": suite.name,
        "versions": first.versions,
        "side": suite.side,
        "episodes": episodes,
        "tuning": tuning,
        "standard": episodes == suite.episodes and not tuning,
        "chunk": CHUNK_GAMES,
        "tasks": tasks,
        "policies": {
            label: [origin(player, first.level.ruleset, suite.side) for player in players]
            for label, players in entrants.items()
        },
    }
    series = []
    for task, label, run, seats in suite_series(asked):
        arena, seeds = arenas[task["name"]], range(task["first_seed"], task["first_seed"] + episodes)
        rival = [pack(task["opponent"], arena.level, arena.rival_side)]
        series.append(Series(arena.levels, arena.versions, seeds, packed[label][run], rival, seats=seats))
    plan = BenchmarkPlan(
        asked,
        {task: arena.checksum for task, arena in arenas.items()},
        {label: [run.fingerprint for run in runs] for label, runs in packed.items()},
    )
    return cast(SuiteResult, play_plan(plan, series, machines, out, resume))
