"""What a suite found: win rates, paired gains, and the interquartile mean over training runs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from zwar_env.core.errors import did_you_mean

from ..evaluation import Evaluation
from .outputs import Estimate, Panel, aligned

ALL = "all"  # in place of a task: all of their games together
RESAMPLES = 10_000


def interquartile_mean(scores: ArrayLike) -> Estimate:
    """Of runs x tasks, with the 95% percentile interval of a bootstrap that redraws the runs of each task.

    This is the method of Agarwal and others (2021).
    """
    from scipy.stats import trim_mean  # half a second to import

    table = np.asarray(scores, float)
    rows = np.random.default_rng(0).integers(len(table), size=(RESAMPLES, *table.shape))
    redrawn = table[rows, np.arange(table.shape[1])].reshape(RESAMPLES, -1)
    low, high = np.quantile(trim_mean(redrawn, 0.25, axis=1), [0.025, 0.975])
    return Estimate(float(trim_mean(table.ravel(), 0.25)), float(low), float(high))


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
        return f"{self.plan['suite']}: {seeds}{swapped}" + " (not the standard run)" * (
            not self.plan["standard"]
        )

    def evaluation(self, name: str, task: str = ALL, run: int = 0) -> Evaluation:
        if name not in self.runs:
            raise ValueError(f"no policy is called {name!r}{did_you_mean(name, self.runs)}")
        if task not in (ALL, *self.tasks):
            raise ValueError(f"no task is called {task!r}{did_you_mean(task, self.tasks)}")
        by_task = self.runs[name][run]
        return Evaluation.joined(list(by_task.values())) if task == ALL else by_task[task]

    def score(self, name: str, task: str = ALL) -> Estimate:
        """The win rate with Wilson's interval or, of several runs, the interquartile mean with its own."""
        first = self.evaluation(name, task)
        if len(self.runs[name]) == 1:
            return Estimate(first.win_rate, *first.interval)
        tasks = self.tasks if task == ALL else [task]
        return interquartile_mean([[run[one].win_rate for one in tasks] for run in self.runs[name]])

    def gain(self, name: str, other: str, task: str = ALL, run: int = 0, other_run: int = 0) -> Estimate:
        """One win rate less another, paired game by game."""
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
        means = [
            {"policy": name, "runs": len(runs), "task": task} | self.score(name, task).fields("iqm")
            for name, runs in self.runs.items()
            if len(runs) > 1
            for task in (*self.tasks, ALL)
        ]
        gains = [
            {"policy": name, "run": run, "over": other, "task": task}
            | self.gain(name, other, task, run).fields("gain")
            for name, run, other in self._pairs()
            for task in (*self.tasks, ALL)
        ]
        return {**self.plan, "results": self.rows(), "iqm": means, "gains": gains}

    def panel(self) -> Panel:
        series = {
            self._heading(name): [self.score(name, task) for task in (*self.tasks, ALL)] for name in self.runs
        }
        return Panel(self.title, "win rate", [*self.tasks, ALL], series, shares=True)

    def _pairs(self) -> Iterator[tuple[str, int, str]]:
        """Each run with every other policy that has only one; two such policies are paired once."""
        names = list(self.runs)
        for name, runs in self.runs.items():
            for other in names[names.index(name) + 1 :] if len(runs) == 1 else names:
                if len(self.runs[other]) == 1:
                    yield from ((name, run, other) for run in range(len(runs)))

    def _heading(self, name: str) -> str:
        return name if len(self.runs[name]) == 1 else f"{name} (IQM of {len(self.runs[name])} runs)"

    def __str__(self) -> str:
        rates = [["Win rate, 95% interval", *map(self._heading, self.runs)]]
        rates += [
            [task, *(self.score(name, task).share for name in self.runs)] for task in (*self.tasks, ALL)
        ]
        gains = [["Paired gain in points, all tasks", "95% interval"]]
        for name, run, other in self._pairs():
            who = name if len(self.runs[name]) == 1 else f"{name} (run {run})"
            gains.append([f"{who} over {other}", self.gain(name, other, run=run).signed(100, 1)])
        return "\n\n".join([self.title, aligned(rates), *[aligned(gains)] * (len(gains) > 1)])
