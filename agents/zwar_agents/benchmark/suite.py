"""Playing a suite."""

import os
import warnings
from collections.abc import Sequence
from typing import Any, cast

from zwar_env.core.files.documents import PathLike, printable
from zwar_env.envs.runner.policy import listed
from zwar_env.game.delegation import read_kinds

from ..evaluation.evaluation import seed_list
from .catalogue import Suite, SuiteSource, Task, load_suite
from .entrants import Entrants, named, origin
from .folder import BenchmarkPlan
from .methods import runs_of
from .scores import SuiteResult
from .stored import play_plan, suite_series
from .workers.chunks import CHUNK_GAMES, Arena, Series
from .workers.packing import Packed, pack
from .workers.spreading import Machines


def run_suite(
    name: SuiteSource,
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

    The suite is a published one's name, a TOML file, or a mapping of such a file's keys.
    `policies` is one, a list, or a mapping by name, in which a list holds the training runs of one method.
    `episodes` and `tuning` depart from the suite, for a quick look or for choosing settings.
    `out` is a new folder for the results; with `resume`, it is that of an interrupted run.
    """
    machines, suite, entrants = Machines(workers, ray), load_suite(name), named(policies)
    entrants = {
        label: [run for one in players for run in runs_of(one)] for label, players in entrants.items()
    }
    for bot, players in named(suite.baselines if baselines is None else baselines).items():
        if entrants.setdefault(bot, players) != players:
            raise ValueError(f"{bot!r} is the name of a baseline: call the policy something else")
    folders = [
        os.path.realpath(run)
        for runs in entrants.values()
        for run in runs
        if isinstance(run, str) and os.path.exists(run)
    ]
    if twice := [folder for folder in folders if folders.count(folder) > 1]:
        warnings.warn(
            printable(f"{twice[0]} is given twice, so those results are of one policy"), stacklevel=2
        )
    if not entrants:
        raise ValueError("there is no policy to play")
    episodes = suite.episodes if episodes is None else episodes
    stages = {task.name: _Stage(suite, task) for task in suite.tasks}
    first = stages[suite.tasks[0].name].arena
    if len(games := {stage.arena.level.ruleset.name for stage in stages.values()}) > 1:
        raise ValueError(f"a suite's tasks must be of one game, not of {' and '.join(sorted(games))}")
    packed = {
        label: [
            pack(player, first.level, suite.side, label if len(players) == 1 else None) for player in players
        ]
        for label, players in entrants.items()
    }
    tasks = [
        stage.task.fields()
        | {"first_seed": int(seed_list(episodes, stage.task.seed_list, reserved=not tuning)[0])}
        | stage.facts()
        for stage in stages.values()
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
    if not suite.is_published:
        asked["own_suite"] = {"episodes": suite.episodes}
    series = [
        stages[task["name"]].series(
            packed[label][run], range(task["first_seed"], task["first_seed"] + episodes), seats
        )
        for task, label, run, seats in suite_series(asked)
    ]
    fingerprints = {label: [run.fingerprint for run in runs] for label, runs in packed.items()}
    for task, stage in stages.items():
        if any(marks := [other.fingerprint for other in (*stage.opponent, *stage.teammates)]):
            fingerprints[f"the other players of {task}"] = marks
    plan = BenchmarkPlan(asked, {task: stage.arena.checksum for task, stage in stages.items()}, fingerprints)
    return cast(SuiteResult, play_plan(plan, series, machines, out, resume))


class _Stage:
    """A task with its scenario and its other players loaded."""

    def __init__(self, suite: Suite, task: Task) -> None:
        self.task = task
        try:
            self.arena = arena = Arena(task.scenario, suite.side, task.options, task.seats)
            self.opponent = [pack(name, arena.level, arena.rival_side) for name in listed(task.opponent)]
            self.teammates = [pack(name, arena.level, suite.side) for name in task.teammates or ()]
            self.delegate = None if task.delegate is None else read_kinds(task.delegate, arena.level.ruleset)
        except (ValueError, TypeError) as error:
            raise ValueError(f"the task {printable(task.name)}: {error}") from None

    def facts(self) -> dict[str, Any]:
        teams = [self.arena.seats] if self.task.seats else self.arena.teams.values()
        facts: dict[str, Any] = {"seats": [[seat.agent for seat in seats] for seats in teams]}
        if others := [one for one in (*self.opponent, *self.teammates) if not one.is_bot]:
            facts["players"] = [origin(one.name, self.arena.level.ruleset, one.side) for one in others]
        return facts

    def series(self, policy: Packed, seeds: range, seats: list[str] | None) -> Series:
        where = self.arena.levels, self.arena.versions, seeds
        return Series(
            *where, policy, self.opponent, self.teammates, seats or self.task.seats, delegate=self.delegate
        )
