"""Results as text, JSON and CSV."""

import csv
import io
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from zwar_env.core.errors import MissingExtraError, needing_extra
from zwar_env.documents import write_whole

from ..runs import write_json

FORMULA_STARTS = ("=", "+", "-", "@")


class Estimate(NamedTuple):
    """A figure, and the ends of its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def share(self) -> str:
        return f"{self.value:.1%} ({100 * self.low:.1f} to {100 * self.high:.1f})"

    def signed(self, scale: float, digits: int) -> str:
        return "{} ({} to {})".format(*(f"{scale * number:+z.{digits}f}" for number in self))

    def fields(self, name: str) -> dict[str, Any]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}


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


def aligned(table: Sequence[Sequence[str]]) -> str:
    """The first column to the left, and the others to the right."""
    first, *widths = (max(map(len, column)) for column in zip(*table, strict=True))
    lines = ("   ".join([row[0].ljust(first), *map(str.rjust, row[1:], widths)]) for row in table)
    return "\n".join(line.rstrip() for line in lines)


def write_results(folder: Path, results: Results) -> None:
    """The plot comes last, and its absence costs nothing else."""
    write_json(folder / "results.json", results.summary())
    write_whole(folder / "results.csv", _csv(results.rows()).encode())
    try:
        with needing_extra("train", "the plot"):
            from .plot import draw
    except MissingExtraError as error:
        warnings.warn(str(error), stacklevel=3)
    else:
        write_whole(folder / "results.png", draw(results.panel()))


def _csv(rows: Sequence[Mapping[str, Any]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerows([rows[0].keys(), *([_as_text(cell) for cell in row.values()] for row in rows)])
    return text.getvalue()


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run a name such as `=SUM(A1)`, unless an apostrophe comes first."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
