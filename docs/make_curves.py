"""Draws the learning curves of runs: `python docs/make_curves.py runs/* --out docs/images/curves.png`."""

import csv
from pathlib import Path

import numpy as np
import tyro
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

COLUMNS = 4
POINTS = 100  # of a curve, each the mean of its stretch


def main(folders: list[Path], /, out: Path) -> None:
    """One panel for each run, under its folder's name."""
    folders = [folder for folder in folders if (folder / "curve.csv").is_file()]  # runs/ holds suites too
    if not folders:
        raise SystemExit("none of these folders holds a run of `zwar train`")
    columns = len(folders) if len(folders) <= COLUMNS + 2 else COLUMNS
    rows = -(-len(folders) // columns)
    figure = Figure(figsize=(3.3 * columns, 2.5 * rows), layout="constrained")
    for index, folder in enumerate(folders, 1):
        axes = figure.add_subplot(rows, columns, index)
        points = list(csv.DictReader((folder / "curve.csv").read_text("utf-8").splitlines()))
        curve = np.array([(point["steps"], point["win_rate"]) for point in points], float)
        axes.plot(*np.transpose([part.mean(0) for part in np.array_split(curve, min(POINTS, len(curve)))]))
        if imitated := sum(point.get("phase") == "imitation" for point in points):
            axes.axvspan(0, curve[imitated - 1, 0], color="0.92", zorder=0)
        axes.set(title=folder.name, xlabel="decisions", ylim=(-0.02, 1.02))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    figure.savefig(out, dpi=90)


if __name__ == "__main__":
    tyro.cli(main)
