"""Draws the learning curves of runs: `python docs/make_curves.py runs/* --out docs/images/curves.png`."""

import csv
import json
from pathlib import Path

import tyro
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

COLUMNS = 3


def main(folders: list[Path], /, out: Path) -> None:
    """One panel for each scenario, side and opponent. A run with `init` goes on from the one before it."""
    folders = [folder for folder in folders if (folder / "curve.csv").is_file()]  # runs/ holds suites too
    if not folders:
        raise SystemExit("none of these folders holds a run of `zwar train`")
    panels: dict[str, list[Path]] = {}
    configs = {
        folder: json.loads((folder / "policy.json").read_text("utf-8"))["config"] for folder in folders
    }
    for folder, config in configs.items():
        rivals = "a league" if config["snapshots"] else config["opponent"][0]
        mission = "a mix" if config.get("mix") else config["scenario"] or "the usual mission"
        title = f"{config['side']}, {mission}" + f", against {rivals}" * (rivals != "scripted")
        panels.setdefault(title, []).append(folder)
    rows = -(-len(panels) // COLUMNS)
    figure = Figure(figsize=(4 * COLUMNS, 2.8 * rows), layout="constrained")
    for index, (title, runs) in enumerate(panels.items(), 1):
        axes, steps = figure.add_subplot(rows, COLUMNS, index), [0]
        for folder in runs:
            start = steps[-1] if steps and configs[folder]["init"] else 0
            points = list(csv.DictReader((folder / "curve.csv").read_text("utf-8").splitlines()))
            steps = [start + int(point["steps"]) for point in points]
            axes.plot(steps, [float(point["win_rate"]) for point in points], linewidth=1)
            if imitated := sum(point["phase"] == "imitation" for point in points):
                axes.axvspan(start, steps[imitated - 1], color="0.92", zorder=0)
        axes.set(title=title, xlabel="decisions", ylim=(0, 1))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    figure.savefig(out, dpi=90)


if __name__ == "__main__":
    tyro.cli(main)
