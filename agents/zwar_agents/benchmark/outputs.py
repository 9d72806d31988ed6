"""Results as text, JSON and CSV."""

import csv
import io
import math
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from zwar_env.core.errors import MissingExtraError, needing_extra
from zwar_env.core.files.documents import printable, write_whole

from ..folders import write_json

RESULTS_FILE = "results.json"
FORMULA_STARTS = ("=", "+", "-", "@")


class Estimate(NamedTuple):
    """A figure, and the ends of its 95% interval. They are NaN if the runs are too few to give one."""

    value: float
    low: float
    high: float

    @property
    def share(self) -> str:
        return f"{self.value:.1%}" + self._ends("{:.1f}", 100)

    def signed(self, scale: float, digits: int) -> str:
        form = f"{{:+z.{digits}f}}"
        return form.format(scale * self.value) + self._ends(form, scale)

    def fields(self, name: str) -> dict[str, Any]:
        low, high = (None if math.isnan(end) else end for end in (self.low, self.high))
        return {name: self.value, f"{name}_low": low, f"{name}_high": high}

    def widened(self, margin: float, least: float = 0.0) -> "Estimate":
        """With an independent error of so much to each side, between `least` and 1."""
        below, above = np.hypot([self.value - self.low, self.high - self.value], margin)
        low, high = np.clip([self.value - below, self.value + above], least, 1).tolist()
        return Estimate(self.value, low, high) if margin else self

    def _ends(self, form: str, scale: float) -> str:
        return (
            "" if math.isnan(self.low) else f" ({form} to {form})".format(scale * self.low, scale * self.high)
        )


class Panel(NamedTuple):
    """What a plot shows: for each series, an estimate in every row."""

    title: str
    measure: str
    rows: Sequence[str]
    series: Mapping[str, Sequence[Estimate]]
    shares: bool = False


class Results(Protocol):
    def summary(self) -> dict[str, Any]: ...
    def rows(self) -> list[dict[str, Any]]: ...
    def panel(self) -> Panel: ...


def write_results(folder: Path, results: Results) -> None:
    """The plot comes last, and its absence costs nothing else."""
    write_json(folder / RESULTS_FILE, results.summary())
    write_whole(folder / "results.csv", csv_of(results.rows()).encode())
    try:
        with needing_extra("train", "the plot"):
            from .plot import draw
    except MissingExtraError as error:
        warnings.warn(str(error), stacklevel=3)
    else:
        write_whole(folder / "results.png", draw(results.panel()))


def csv_of(rows: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_as_text, rows[0]))
    writer.writerows(map(_as_text, row.values()) for row in rows)
    return text.getvalue()


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run a name such as `=SUM(A1)`, unless an apostrophe comes first."""
    if not isinstance(cell, str):
        return cell
    return "'" * printable(cell).lstrip().startswith(FORMULA_STARTS) + printable(cell)
