"""What a run shows as it goes: a progress bar, TensorBoard logs and the points of its learning curve."""

import math
import sys
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from stable_baselines3.common.callbacks import BaseCallback

from zwar_env.core.files.documents import write_whole

from ..output import unguarded

WINDOW = 500  # the latest episodes, over which training's win rate is taken
LINES = 20  # that stand for the bar in a log file
MOST_POINTS = 4000  # every save writes the whole curve


class Point(NamedTuple):
    steps: int
    seconds: float
    win_rate: float
    phase: str


class Record(BaseCallback):
    """Counts the episodes of one learner's rollouts."""

    def __init__(self) -> None:
        super().__init__()
        self.episodes: deque[tuple[bool, int, int]] = deque(maxlen=WINDOW)
        self.curve: list[Point] = []

    def _on_step(self) -> bool:
        for game in self.locals["dones"].nonzero()[0]:
            info = self.locals["infos"][game]
            self.episodes.append((info["is_success"], info["length"], info["turn"]))
        return True

    def add_point(self, phase: str, seconds: float) -> None:
        """Log a rollout and its update."""
        steps = self.model.num_timesteps
        win_rate, length, turns = np.mean(self.episodes, 0) if self.episodes else [math.nan] * 3
        if len(self.curve) == MOST_POINTS:
            gap = 2 * steps // MOST_POINTS
            self.curve = list({point.steps // gap: point for point in self.curve}.values())
        self.curve.append(Point(steps, round(seconds, 2), round(float(win_rate), 4), phase))
        self.logger.record("rollout/win_rate", win_rate)
        self.logger.record("rollout/decisions", length)
        self.logger.record("rollout/turns", turns)
        self.logger.record("time/seconds", seconds)
        self.logger.record("time/fps", steps / seconds)
        self.logger.dump(steps)

    def write_curve(self, path: Path) -> None:
        write_whole(
            path, "".join(",".join(map(str, row)) + "\n" for row in [Point._fields, *self.curve]).encode()
        )


class Bar(Progress):
    """On a terminal a bar, and elsewhere a line now and then."""

    def __init__(self) -> None:
        console = Console(file=unguarded(sys.stderr))
        columns = (
            BarColumn(bar_width=16),
            TaskProgressColumn(),
            TimeElapsedColumn(),
            TextColumn("{task.description}"),
        )
        super().__init__(*columns, console=console, auto_refresh=False, disable=not console.is_terminal)
        self.task = self.add_task("", total=1)
        self.lines = 0

    def show(self, used: float, points: Sequence[Point]) -> None:
        """`points` are the latest of each learner."""
        steps, last = sum(point.steps for point in points), points[-1]
        rates = [f"{point.win_rate:.1%}" for point in points if not math.isnan(point.win_rate)]
        wins = f"wins {' and '.join(rates)}" if rates else "no game over yet"
        text = f"{last.phase}: {steps:,} steps, {steps / last.seconds:,.0f}/s, {wins}"
        self.update(self.task, completed=used, description=text, refresh=True)
        if self.disable and int(used * LINES) > self.lines:
            self.lines = int(used * LINES)
            self.console.out(f"{used:4.0%} {last.seconds:5.0f} s  {text}", highlight=False)
