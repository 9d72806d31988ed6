"""A run's pictures: its learning curve, and its league's ratings."""

import io
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

from zwar_env.core.files.documents import printable, write_whole

from ..comparing.curves import WINDOW
from ..evaluation.evaluation import Evaluation
from .reporting import Record


def draw_curve(
    path: Path,
    title: str,
    record: Record,
    results: Mapping[str, Evaluation],
    earlier: Sequence[Mapping[str, Any]] = (),
) -> None:
    """Training's win rate, with the final evaluations as bands of their 95% intervals.

    The `earlier` periods, under other rules or opponents, have lines of their own.
    """
    figure, axes = _chart(title, "win rate")
    curve = record.curve
    steps, rates = [point.steps for point in curve], [point.win_rate for point in curve]
    first = 0
    for period in earlier:
        end = bisect_right(steps, period["steps"])
        label = f"training, before {' and '.join(period['ended_by'])}"
        axes.plot(steps[first:end], rates[first:end], "0.5", linestyle=":", label=label)
        first = end
    axes.plot(steps[first:], rates[first:], "k", label=f"training, last {WINDOW} episodes")
    for index, name in enumerate(record.by_mission):
        own = [point.missions[index] for point in curve]
        axes.plot(
            steps, own, color=colormaps["tab20"](index % 20), linewidth=0.7, label=f" {printable(name)}"
        )
    if imitated := [point.steps for point in curve if point.phase == "imitation"]:
        axes.axvspan(0, imitated[-1], color="0.93", zorder=0, label="imitation")
    for index, (name, result) in enumerate(results.items()):
        axes.axhline(
            result.win_rate, color=f"C{index}", linestyle="--", label=f"{name}: {result.win_rate:.1%}"
        )
        axes.axhspan(*result.interval, color=f"C{index}", alpha=0.15, linewidth=0)
    axes.set(xlim=(0, max(steps, default=1)), ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    _write(path, figure)


def draw_ratings(path: Path, title: str, members: Sequence[Mapping[str, Any]]) -> None:
    """Each side's frozen copies as a line, and the other members as levels."""
    figure, axes = _chart(title, "Elo rating")
    frozen = [member for member in members if member["player"] is None]
    for side in dict.fromkeys(member["side"] for member in frozen):
        points = [(member["steps"], member["rating"]) for member in frozen if member["side"] == side]
        axes.plot(*zip(*points, strict=True), marker="o", label=f"frozen copies ({side})")
    for index, member in enumerate((member for member in members if member["player"]), 2):
        label = f" {printable(member['name'])}"  # a leading _ would hide it
        axes.axhline(member["rating"], color=f"C{index}", linestyle="--", label=label)
    _write(path, figure)


def _chart(title: str, measure: str) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(10, 4.5), layout="constrained")
    axes = figure.subplots()
    axes.set_title(printable(title), parse_math=False)  # a name may hold dollar signs
    axes.set(xlabel="decisions", ylabel=measure)
    axes.xaxis.set_major_formatter(EngFormatter(sep=""))
    return figure, axes


def _write(path: Path, figure: Figure) -> None:
    for label in figure.legend(loc="outside right upper", fontsize="small").get_texts():
        label.set_parse_math(False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", dpi=120)
    write_whole(path, picture.getvalue())
