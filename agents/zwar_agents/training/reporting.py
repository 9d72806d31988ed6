"""What a run shows as it goes: a progress bar, TensorBoard logs and the points of its learning curve."""

import csv
import io
import math
import sys
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from torch.utils.tensorboard import SummaryWriter

from zwar_env.core.files.documents import printable, write_whole

from ..comparing.curves import WINDOW
from ..output import unguarded
from .rollouts import Episode

LINES = 20  # that stand for the bar in a log file
MOST_POINTS = 4000  # every save writes the whole curve


class Point(NamedTuple):
    steps: int
    seconds: float
    win_rate: float
    phase: str
    missions: Sequence[float] = ()  # of a mix, each one's win rate


def _means(episodes: Collection[Episode]) -> list[float]:
    facts = [(episode.won, episode.length, episode.turns) for episode in episodes]
    return [round(float(mean), 4) for mean in np.mean(facts, 0)] if facts else [math.nan] * 3


class Record:
    """The episodes of one side's rollouts."""

    def __init__(self, missions: Mapping[str | None, str]) -> None:
        """`missions` are those of a mix, by their levels' names; None stands for any other level."""
        self.missions = missions
        self.episodes: deque[Episode] = deque(maxlen=WINDOW)
        self.by_mission: dict[str, deque[bool]] = {name: deque(maxlen=WINDOW) for name in missions.values()}
        self.curve: list[Point] = []

    def logging_to(self, folder: Path) -> SummaryWriter:
        self.writer = SummaryWriter(str(folder))
        return self.writer

    def add_episodes(self, episodes: Sequence[Episode]) -> None:
        self.episodes += episodes
        for episode in episodes if self.missions else ():
            self.by_mission[self.missions.get(episode.mission) or self.missions[None]].append(episode.won)

    def add_point(
        self, steps: int, seconds: float, phase: str, measures: Mapping[str, float]
    ) -> dict[str, float]:
        """Log a rollout and its update, and return what was logged."""
        win_rate, length, turns = _means(self.episodes)
        rates = {
            name: round(sum(won) / len(won), 4) if won else math.nan for name, won in self.by_mission.items()
        }
        if len(self.curve) == MOST_POINTS:
            gap = 2 * steps // MOST_POINTS
            self.curve = list({point.steps // gap: point for point in self.curve}.values())
        self.curve.append(Point(steps, round(seconds, 2), win_rate, phase, [*rates.values()]))
        scalars = {
            "rollout/win_rate": win_rate,
            "rollout/decisions": length,
            "rollout/turns": turns,
            **measures,
        }
        scalars |= {f"win_rate/{printable(name)}": rate for name, rate in rates.items()}
        scalars |= {"time/seconds": seconds, "time/fps": steps / seconds}
        scalars = {name: value for name, value in scalars.items() if not math.isnan(value)}
        for name, value in scalars.items():
            self.writer.add_scalar(name, value, steps)
        return scalars

    def write_curve(self, path: Path) -> None:
        """A column's name begins with our words, so that no spreadsheet takes a mission's for a formula."""
        names = [*Point._fields[:-1], *(f"win_rate/{printable(name)}" for name in self.by_mission)]
        rows: list[Sequence[object]] = [names, *([*point[:-1], *point.missions] for point in self.curve)]
        csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
        write_whole(path, text.getvalue().encode())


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
