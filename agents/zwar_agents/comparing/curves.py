"""A method's learning curve, from those of its runs."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.files.documents import DocumentError, PathLike, reading, user_path

from ..benchmark.methods import runs_of
from ..benchmark.outputs import Estimate
from .measures import interquartile_mean

CURVE_FILE = "curve.csv"
WINDOW = 500  # the latest episodes, over which training's win rate is taken
POINTS = 50


class Curve(NamedTuple):
    steps: list[int]
    win_rates: list[Estimate]


def learning_curve(runs: PathLike | Iterable[PathLike], points: int = POINTS) -> Curve:
    """The interquartile mean of runs x missions in training, with its band, over the steps that all have.

    `runs` is a method's folder, or any folders with a curve.csv that has the columns `steps` and `win_rate`.
    """
    given = [runs] if isinstance(runs, str | Path) else list(runs)  # type: ignore[arg-type]
    curves = [_read(user_path(str(run)) / CURVE_FILE) for one in given for run in runs_of(one)]
    if not curves or any(own.keys() != curves[0].keys() for own in curves):
        raise ValueError("a learning curve needs runs, and all of them on the same missions")
    lines = [line for own in curves for line in own.values()]
    if not all(line.size for line in lines) or (
        (first := max(line[0, 0] for line in lines)) > (last := min(line[-1, 0] for line in lines))
    ):
        return Curve([], [])  # too short for a game to end
    steps = np.unique(np.linspace(first, last, points).round().astype(int))
    rates = np.array([[np.interp(steps, *own[name].T) for name in curves[0]] for own in curves])
    return Curve(steps.tolist(), [interquartile_mean(table, WINDOW) for table in rates.transpose(2, 0, 1)])


def _read(file: Path) -> dict[str, NDArray[np.float64]]:
    """By mission, rows of the steps and the win rate."""
    try:
        content = file.read_bytes()
    except OSError as error:
        raise DocumentError(f"cannot read {file}: {error.strerror}") from None
    with reading(file):
        rows = csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""))
        names = [name for name in rows.fieldnames or () if name.startswith("win_rate/")] or ["win_rate"]
        table = np.array([[row["steps"], *(row[name] or "nan" for name in names)] for row in rows], float)
    table = table.reshape(-1, 1 + len(names))
    return {name: table[~np.isnan(table[:, place])][:, [0, place]] for place, name in enumerate(names, 1)}
