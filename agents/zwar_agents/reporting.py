"""What a run shows as it goes: a progress bar, TensorBoard logs and the learning curve."""

import io
import math
from collections import deque
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from stable_baselines3.common.callbacks import BaseCallback

from zwar_env.documents import write_whole

from .evaluation import Evaluation

WINDOW = 500  # the latest episodes, over which training's win rate is taken
LINES = 20  # that stand for the bar in a log file


class Point(NamedTuple):
    steps: int
    win_rate: float
    phase: str


class Reporter(BaseCallback):
    """Counts the episodes of the rollouts. The bar shows inside `with reporter.bar:`."""

    def __init__(self) -> None:
        super().__init__()
        self.episodes: deque[tuple[bool, int, int]] = deque(maxlen=WINDOW)
        self.curve: list[Point] = []
        self.console = Console(stderr=True)
        self.bar = Progress(
            BarColumn(bar_width=16),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}"),
            console=self.console,
            auto_refresh=False,
            disable=not self.console.is_terminal,
        )
        self.task = self.bar.add_task("", total=1)
        self.lines = 0

    def _on_step(self) -> bool:
        for game in self.locals["dones"].nonzero()[0]:
            info = self.locals["infos"][game]
            self.episodes.append((info["is_success"], info["length"], info["turn"]))
        return True

    def report(self, phase: str, used: float, seconds: float) -> None:
        """Log a rollout and its update."""
        steps = self.model.num_timesteps
        win_rate, length, turns = np.mean(self.episodes, 0) if self.episodes else [math.nan] * 3
        self.curve.append(Point(steps, win_rate, phase))
        self.logger.record("rollout/win_rate", win_rate)
        self.logger.record("rollout/decisions", length)
        self.logger.record("rollout/turns", turns)
        self.logger.record("time/seconds", seconds)
        self.logger.record("time/fps", steps / seconds)
        self.logger.dump(steps)
        wins = f"wins {win_rate:.1%}" if self.episodes else "no game over yet"
        text = f"{phase}: {steps:,} steps, {steps / seconds:,.0f}/s, {wins}"
        self.bar.update(self.task, completed=used, description=text, refresh=True)
        if self.bar.disable and int(used * LINES) > self.lines:
            self.lines = int(used * LINES)
            self.console.out(f"{used:4.0%} {seconds:5.0f} s  {text}", highlight=False)


def draw_curve(path: Path, title: str, curve: list[Point], results: Mapping[str, Evaluation]) -> None:
    """Training's win rate, with the final evaluations as bands of their 95% intervals."""
    figure = Figure(figsize=(8, 4.5), layout="constrained")
    axes = figure.subplots()
    steps = [point.steps for point in curve]
    axes.plot(steps, [point.win_rate for point in curve], "k", label=f"training, last {WINDOW} episodes")
    if imitated := [point.steps for point in curve if point.phase == "imitation"]:
        axes.axvspan(0, imitated[-1], color="0.93", zorder=0, label="imitation")
    for index, (name, result) in enumerate(results.items()):
        axes.axhline(
            result.win_rate, color=f"C{index}", linestyle="--", label=f"{name}: {result.win_rate:.1%}"
        )
        axes.axhspan(*result.interval, color=f"C{index}", alpha=0.15, linewidth=0)
    axes.set(
        title=title,
        xlabel="decisions",
        ylabel="win rate",
        xlim=(0, max(steps, default=1)),
        ylim=(-0.02, 1.02),
    )
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend()
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    write_whole(path, picture.getvalue())
