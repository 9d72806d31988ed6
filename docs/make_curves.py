"""Draws docs/images/curves.png from the folders of runs: `python docs/make_curves.py runs/*`."""

import csv
import json
import sys
from pathlib import Path

from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, PercentFormatter

COLUMNS = 3


def main(folders: list[Path]) -> None:
    """One panel for each scenario, side and opponent. A run with `init` goes on from the one before it."""
    panels: dict[str, list[Path]] = {}
    configs = {
        folder: json.loads((folder / "policy.json").read_text("utf-8"))["config"] for folder in folders
    }
    for folder, config in configs.items():
        rivals = "a league" if config["snapshots"] else config["opponent"][0]
        title = f"{config['side']}, {config['scenario']}" + f", against {rivals}" * (rivals != "scripted")
        panels.setdefault(title, []).append(folder)
    rows = -(-len(panels) // COLUMNS)
    figure = Figure(figsize=(4 * COLUMNS, 2.8 * rows), layout="constrained")
    for index, (title, runs) in enumerate(panels.items(), 1):
        axes, steps = figure.add_subplot(rows, COLUMNS, index), [0]
        for folder in runs:
            start = steps[-1] if configs[folder]["init"] else 0
            points = list(csv.DictReader((folder / "curve.csv").read_text("utf-8").splitlines()))
            steps = [start + int(point["steps"]) for point in points]
            axes.plot(steps, [float(point["win_rate"]) for point in points], linewidth=1)
            if imitated := sum(point["phase"] == "imitation" for point in points):
                axes.axvspan(start, steps[imitated - 1], color="0.92", zorder=0)
        axes.set(title=title, xlabel="decisions", ylim=(0, 1))
        axes.xaxis.set_major_formatter(EngFormatter(sep=""))
        axes.yaxis.set_major_formatter(PercentFormatter(1))
        axes.grid(alpha=0.3)
    figure.savefig(Path(__file__).parent / "images" / "curves.png", dpi=90)


if __name__ == "__main__":
    main([Path(name) for name in sys.argv[1:]])
