"""Estimates with their intervals, as a picture."""

import io

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from zwar_env.core.files.documents import printable

from .outputs import Panel


def draw(panel: Panel) -> bytes:
    """A PNG file's content."""
    count = len(panel.series)
    with matplotlib.rc_context({"text.parse_math": False}):  # a name may hold dollar signs
        figure = Figure(figsize=(9, 1.5 + len(panel.rows) * (0.25 + 0.08 * count)), layout="constrained")
        axes = figure.subplots()
        rows, marks = np.arange(len(panel.rows)), []
        for index, estimates in enumerate(panel.series.values()):
            values, lows, highs = np.transpose(estimates)
            heights = rows + 0.7 * (index - (count - 1) / 2) / count
            axes.hlines(heights, lows, highs, color=f"C{index}")
            marks += axes.plot(values, heights, "o", color=f"C{index}", markersize=4)
        for row in rows[::2].tolist():
            axes.axhspan(row - 0.5, row + 0.5, color="0.95", zorder=0)
        axes.set_yticks(rows, list(map(printable, panel.rows)))
        axes.set(xlabel=printable(f"{panel.measure} (95% intervals)"), ylim=(len(rows) - 0.5, -0.5))
        figure.suptitle(panel.title)
        if panel.shares:
            axes.set_xlim(-0.02, 1.02)
            axes.xaxis.set_major_formatter(PercentFormatter(1))
        if count > 1:
            names = [f" {printable(name)}" for name in panel.series]  # a leading _ would hide one
            figure.legend(marks, names, loc="outside lower center", ncols=min(count, 4))
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=120)
    return picture.getvalue()
