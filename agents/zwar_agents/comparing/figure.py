"""A comparison as a figure for a paper: aggregates, improvements, profiles and learning curves."""

import io
import textwrap
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import EngFormatter, PercentFormatter

from ..benchmark.outputs import Estimate
from ..benchmark.scores import SuiteResult
from .curves import Curve
from .tables import caption_of, ranked_pairs

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # Okabe and Ito's
DASHES = ("-", "--", "-.", ":")
STYLE: Any = {
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "pdf.fonttype": 42,  # which publishers ask for
    "text.parse_math": False,  # a name may hold dollar signs
}


def draw_comparison(result: SuiteResult, curves: Mapping[str, Curve]) -> dict[str, bytes]:
    """The content of a PDF and of a PNG file, by their endings. It is as wide as two columns of text."""
    pens: dict[str, Any] = {name: pen for name, *pen in zip(result.runs, cycle(COLOURS), cycle(DASHES))}
    pairs = ranked_pairs(result, result.methods)
    with matplotlib.rc_context(STYLE):
        panels = 2 + bool(pairs) + bool(curves)
        figure = Figure(figsize=(7, 4.4 if panels == 4 else 2.8), layout="constrained")
        grid = figure.subplots(2, 2, height_ratios=(1, 2)) if panels == 4 else figure.subplots(1, panels)
        each = iter(np.ravel(grid))

        axes = next(each)
        _bars(axes, {name: result.iqm(name) for name in pens}, [colour for colour, _ in pens.values()])
        axes.set(xlabel="Win rate, interquartile mean")
        if pairs:
            axes = next(each)
            chances = {" over ".join(pair): result.improvement(*pair) for pair in pairs}
            _bars(axes, chances, [pens[name][0] for name, _ in pairs])
            axes.axvline(0.5, color="0.6", linewidth=0.8, zorder=0)
            axes.set(xlabel="Probability of improvement", xlim=(0, 1))
        axes = next(each)
        rates = np.unique(np.concatenate([result.matrix(name).ravel() for name in pens]))
        steps = [rates[0] - 0.03, *rates, rates[-1] + 0.03]  # a profile falls at each of the win rates
        for name, pen in pens.items():
            _band(axes, steps, result.profile(name, steps), pen, "post")
        axes.set(
            xlabel="Win rate x", ylabel="Share of results above x", xlim=(max(0, steps[0]), min(1, steps[-1]))
        )
        axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
        if curves:
            axes = next(each)
            for name, curve in curves.items():
                _band(axes, curve.steps, curve.win_rates, pens[name], None)
            axes.set(xlabel="Training steps", ylabel="Win rate in training", xlim=(0, None))
            axes.xaxis.set_major_formatter(EngFormatter(sep=""))

        for letter, axes in zip("abcd", np.ravel(grid), strict=False):
            axes.set_title(f"({letter})")
        lines = [Line2D([], [], color=colour, linestyle=dashes) for colour, dashes in pens.values()]
        names = [f" {name}" for name in pens]  # a leading _ would hide one
        figure.legend(lines, names, loc="outside upper center", ncols=min(len(pens), 5), frameon=False)
        figure.supxlabel(textwrap.fill(caption_of(result), 140), fontsize=6.5, color="0.3")
        files = {}
        for kind in ("pdf", "png"):
            figure.savefig(content := io.BytesIO(), format=kind, dpi=200)
            files[kind] = content.getvalue()
    return files


def _bars(axes: Axes, estimates: Mapping[str, Estimate], colours: Sequence[str]) -> None:
    values, lows, highs = np.transpose(list(estimates.values()))
    rows = np.arange(len(estimates))
    axes.hlines(rows, lows, highs, colors=colours, linewidth=6, alpha=0.35)
    axes.scatter(values, rows, c=colours, s=14, zorder=3, clip_on=False)
    axes.set_yticks(rows, [textwrap.fill(name, 18) for name in estimates])
    axes.set(ylim=(len(rows) - 0.5, -0.5))
    axes.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def _band(
    axes: Axes, places: Sequence[float], estimates: Sequence[Estimate], pen: Sequence[str], step: Any
) -> None:
    values, lows, highs = np.transpose(estimates)
    axes.plot(
        places, values, color=pen[0], linestyle=pen[1], drawstyle=f"steps-{step}" if step else "default"
    )
    axes.fill_between(
        places, lows, highs, facecolor=(pen[0], 0.07), edgecolor=(pen[0], 0.5), linewidth=0.5, step=step
    )
    axes.set(ylim=(-0.02, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
