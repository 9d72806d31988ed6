"""What a suite found: win rates, paired gains, and the interquartile mean over training runs."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zwar_env.core.errors import did_you_mean
from zwar_env.core.files.documents import printable

from ..comparing.measures import (
    THRESHOLDS,
    gain_of_runs,
    interquartile_mean,
    mean_of_runs,
    performance_profile,
    probability_of_improvement,
)
from ..evaluation.evaluation import Evaluation
from ..evaluation.intervals import LEAST_RUNS
from ..output import aligned
from .catalogue import ALL
from .outputs import Estimate, Panel


@dataclass(frozen=True)
class SuiteResult:
    """Prints as a table. `runs[name][run][task]` is an `Evaluation`, with the games seat by seat."""

    plan: Mapping[str, Any] = field(repr=False)
    runs: Mapping[str, Sequence[Mapping[str, Evaluation]]] = field(repr=False)

    @property
    def tasks(self) -> list[str]:
        return [task["name"] for task in self.plan["tasks"]]

    @property
    def title(self) -> str:
        seeds = f"{self.plan['episodes']} {'tuning' if self.plan['tuning'] else 'reserved'} seeds a task"
        swapped = ", seats swapped" * any(len(task["seats"]) > 1 for task in self.plan["tasks"])
        unusual = " (not the standard run)" * (not self.plan["standard"])
        return printable(f"{self.plan['suite']}: {seeds}{swapped}{unusual}")

    def evaluation(self, name: str, task: str = ALL, run: int = 0) -> Evaluation:
        if name not in self.runs:
            raise ValueError(f"no policy is called {name!r}{did_you_mean(name, self.runs)}")
        if task not in (ALL, *self.tasks):
            raise ValueError(f"no task is called {task!r}{did_you_mean(task, self.tasks)}")
        by_task = self.runs[name][run]
        return Evaluation.joined(list(by_task.values())) if task == ALL else by_task[task]

    def score(self, name: str, task: str = ALL) -> Estimate:
        """The win rate, over all the runs of a method."""
        return mean_of_runs(self._won(name, task), self.evaluation(name, task).seeds)

    def iqm(self, name: str, task: str = ALL) -> Estimate:
        """The interquartile mean of the runs' win rates on the tasks. It compares only with another."""
        return interquartile_mean(self.matrix(name, task), self.plan["episodes"])

    def matrix(self, name: str, task: str = ALL) -> NDArray[np.float64]:
        """The win rates as runs x tasks, which is what rliable takes."""
        return np.transpose(
            [self._won(name, one).mean(axis=1) for one in (self.tasks if task == ALL else [task])]
        )

    def improvement(self, name: str, other: str, task: str = ALL) -> Estimate:
        """The probability that a run of one method beats a run of another, on a task drawn at random."""
        return probability_of_improvement(self.matrix(name, task), self.matrix(other, task))

    def profile(self, name: str, thresholds: ArrayLike = THRESHOLDS) -> list[Estimate]:
        """For each threshold, the share of the runs x tasks with a win rate above it."""
        return performance_profile(self.matrix(name), thresholds)

    @property
    def methods(self) -> list[str]:
        """The policies that have several runs."""
        return [name for name, runs in self.runs.items() if len(runs) > 1]

    def mean_gain(self, name: str, other: str, task: str = ALL) -> Estimate:
        """One `score` less another, paired seed by seed."""
        return gain_of_runs(self._won(name, task), self._won(other, task), self.evaluation(name, task).seeds)

    def gain(self, name: str, other: str, task: str = ALL, run: int = 0, other_run: int = 0) -> Estimate:
        """One run's win rate less another's, paired seed by seed."""
        return Estimate(*self.evaluation(name, task, run).gain_over(self.evaluation(other, task, other_run)))

    def rows(self) -> list[dict[str, Any]]:
        """One for each run and task, as in results.csv."""
        rows = []
        whole: dict[str, Any] = {"name": ALL, "seed_list": None, "first_seed": None}
        for name, runs in self.runs.items():
            for run, source in zip(range(len(runs)), self.plan["policies"][name], strict=True):
                for task in (*self.plan["tasks"], whole):
                    played = self.evaluation(name, task["name"], run)
                    rows.append(
                        {"policy": name, "run": run, "source": source["source"], "task": task["name"]}
                        | {"games": played.episodes, "wins": played.wins, "draws": played.draws}
                        | {"losses": played.losses}
                        | Estimate(played.win_rate, *played.interval).fields("win_rate")
                        | {key: task[key] for key in ("seed_list", "first_seed")}
                        | {key: self.plan[key] for key in ("suite", "episodes", "tuning")}
                        | self.plan["versions"]
                    )
        return rows

    def summary(self) -> dict[str, Any]:
        """Plain data, as in results.json."""
        methods = self.methods
        singles = [name for name in self.runs if name not in methods]
        gains = [
            {"policy": name, "run": run, "over": other, "task": task}
            | (
                self.mean_gain(name, other, task) if run is None else self.gain(name, other, task, run)
            ).fields("gain")
            for name, run, other in self._gains(methods)
            for task in (*self.tasks, ALL)
        ]
        return {
            **self.plan,
            "results": self.rows(),
            "means": self._figures(methods, self.score, "win_rate"),
            "iqm": self._figures(methods, self.iqm, "iqm"),
            "iqm_of_single_runs": self._figures(singles if methods else [], self.iqm, "iqm"),
            "gains": gains,
            "improvements": [
                {"policy": name, "over": other} | self.improvement(name, other).fields("probability")
                for name, other in combinations(methods, 2)
            ],
            "profiles": [
                {"policy": name, "above": threshold} | share.fields("share")
                for name in methods
                for threshold, share in zip(THRESHOLDS, self.profile(name), strict=True)
            ],
        }

    def panel(self) -> Panel:
        series = {
            self._heading(name): [self.score(name, task) for task in (*self.tasks, ALL)] for name in self.runs
        }
        return Panel(self.title, "win rate", [*self.tasks, ALL], series, shares=True)

    def _won(self, name: str, task: str) -> NDArray[np.bool_]:
        """Runs x games."""
        first = self.evaluation(name, task)  # it checks the names
        others = (self.evaluation(name, task, run) for run in range(1, len(self.runs[name])))
        return np.array([played.results > 0 for played in (first, *others)])

    def _figures(
        self, names: Sequence[str], figure: Callable[[str, str], Estimate], key: str
    ) -> list[dict[str, Any]]:
        return [
            {"policy": name, "runs": len(self.runs[name]), "task": task} | figure(name, task).fields(key)
            for name in names
            for task in (*self.tasks, ALL)
        ]

    def _gains(self, methods: Sequence[str]) -> Iterator[tuple[str, int | None, str]]:
        """Each two policies, where None is all their runs; and each run of a method with each single run."""
        for name, other in combinations(self.runs, 2):
            yield name, None if name in methods or other in methods else 0, other
        for name, other in product(methods, self.runs):
            if other not in methods:
                yield from ((name, run, other) for run in range(len(self.runs[name])))

    def _heading(self, name: str) -> str:
        return name if len(self.runs[name]) == 1 else f"{name} ({len(self.runs[name])} runs)"

    def __str__(self) -> str:
        rates = [["Win rate, 95% interval", *map(self._heading, self.runs)]]
        rates += [
            [task, *(self.score(name, task).share for name in self.runs)] for task in (*self.tasks, ALL)
        ]
        parts = [self.title, aligned(rates)]
        if pairs := list(combinations(self.runs, 2)):
            gains = [[" over ".join(pair), self.mean_gain(*pair).signed(100, 1)] for pair in pairs]
            parts.append(aligned([["Paired gain in points, all tasks", "95% interval"], *gains]))
        if pairs := list(combinations(self.methods, 2)):
            chances = [[" over ".join(pair), self.improvement(*pair).share] for pair in pairs]
            parts.append(aligned([["Probability of improvement", "95% interval"], *chances]))
        if self.methods:
            means = [[self._heading(name), self.iqm(name).share] for name in self.runs]
            parts.append(aligned([["IQM of runs x tasks", "95% interval"], *means]))
        parts += [
            f"{printable(name)} has too few runs for an interval: {len(runs)}, where it takes {LEAST_RUNS}"
            for name, runs in self.runs.items()
            if 1 < len(runs) < LEAST_RUNS
        ]
        return "\n\n".join(parts)
