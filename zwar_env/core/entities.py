"""The entity view: small integers in fixed tables, and the words in which a game describes its columns."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from .errors import did_you_mean

MOST = 127  # of any column
FLAGS = 7  # in one column, which so stays positive
HUNDREDS = "_hundreds"

Order = Literal["fixed", "nearest", "listed", "grid"]
Array = TypeVar("Array")


@dataclass(frozen=True)
class Column:
    """A `count` is a number, an `id` picks one of `labels`, and `flags` has a bit for each of `labels`."""

    kind: Literal["count", "id", "flags"]
    low: int
    high: int
    meaning: str
    labels: tuple[str, ...] = ()
    name: str = ""


def count(high: int, meaning: str, low: int = 0) -> Column:
    """Above 127 it takes two columns: the rest, and then the hundreds."""
    return Column("count", low, high, meaning)


def flag(meaning: str) -> Column:
    return count(1, meaning)


def signed(most: int, meaning: str) -> Column:
    return count(most, meaning, -most)


def one_of(labels: Iterable[object], meaning: str) -> Column:
    names = tuple(map(str, labels))
    return Column("id", 0, len(names) - 1, meaning, names)


def one_or_none(labels: Iterable[object], meaning: str) -> Column:
    return one_of(("none", *labels), meaning)


def flags(labels: Iterable[object], meaning: str) -> Column:
    names = tuple(map(str, labels))
    if len(names) > FLAGS:
        raise ValueError(f"a column holds {FLAGS} flags, not the {len(names)} of {meaning!r}")
    return Column("flags", 0, (1 << len(names)) - 1, meaning, names)


@dataclass(frozen=True)
class EntityTable:
    """`rows` rows of `columns`, from `start` of the observation. An empty row is all zeros.

    In a `fixed` order a row always means the same. `nearest` rows are sorted, with the empty ones last.
    `listed` rows go by the scenario's own numbering. A `grid` is the 13x13 squares round the focus.
    """

    meaning: str
    order: Order
    columns: tuple[Column, ...]
    name: str = ""
    start: int = 0
    rows: int = 1

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def stop(self) -> int:
        return self.start + self.rows * self.width

    def index(self, column: str) -> int:
        """A column's place in a row."""
        names = [each.name for each in self.columns]
        if column not in names:
            raise KeyError(f"{self.name} has no column {column!r}{did_you_mean(column, names)}")
        return names.index(column)


def table(meaning: str, order: Order = "fixed", /, **columns: Column) -> EntityTable:
    named = []
    for name, column in columns.items():
        if column.high <= MOST:
            named.append(replace(column, name=name))
        else:
            named.append(replace(column, name=name, high=99))
            named.append(replace(count(column.high // 100, ""), name=name + HUNDREDS))
    return EntityTable(meaning, order, tuple(named))


class Row(NamedTuple):
    table: str
    row: int


@dataclass(frozen=True)
class Entities:
    """The layout of `view="entities"`, whose `observation` is these tables one after another, row by row."""

    tables: dict[str, EntityTable]
    pointers: tuple[Row | None, ...]  # by action id, the row that it is about

    @property
    def size(self) -> int:
        return max(each.stop for each in self.tables.values())

    @cached_property
    def columns(self) -> tuple[Column, ...]:
        """The column of each entry."""
        return tuple(column for each in self.tables.values() for column in each.columns * each.rows)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Of each entry: `game.turn`, or with a row's number `heroes.0.ap`."""
        return tuple(
            name
            for each in self.tables.values()
            for name in entry_names(each.name, each.rows, [column.name for column in each.columns])
        )

    @property
    def low(self) -> NDArray[np.int8]:
        return np.array([column.low for column in self.columns], np.int8)

    @property
    def high(self) -> NDArray[np.int8]:
        return np.array([column.high for column in self.columns], np.int8)

    def split(self, observation: Array) -> dict[str, Array]:
        """Each table as (..., rows, columns), from a NumPy array or a tensor, with or without a batch."""
        whole: Any = observation
        if whole.shape[-1:] != (self.size,):
            raise ValueError(f"the entity view has {self.size} entries, not the shape {tuple(whole.shape)}")
        return {
            name: whole[..., each.start : each.stop].reshape(*whole.shape[:-1], each.rows, each.width)
            for name, each in self.tables.items()
        }

    def read(self, observation: NDArray[np.int8]) -> dict[str, list[dict[str, Any]]]:
        """One observation for people: ids and flags by their labels, and counts with their hundreds."""
        return {
            name: [_read_row(self.tables[name].columns, row) for row in rows.tolist()]
            for name, rows in self.split(observation).items()
        }


def _read_row(columns: Sequence[Column], values: Sequence[int]) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for column, value in zip(columns, values, strict=True):
        if column.kind == "id":
            row[column.name] = column.labels[value]
        elif column.kind == "flags":
            row[column.name] = [label for bit, label in enumerate(column.labels) if value >> bit & 1]
        elif column.name.endswith(HUNDREDS):
            row[column.name.removesuffix(HUNDREDS)] += 100 * value
        else:
            row[column.name] = value
    return row


def entry_names(name: str, rows: int, columns: Iterable[object]) -> list[str]:
    starts = [name] if rows == 1 else [f"{name}.{row}" for row in range(rows)]
    return [f"{start}.{column}" for start in starts for column in columns]


def entities_of(
    struct: Mapping[str, Any],
    tables: Mapping[str, EntityTable],
    actions: Mapping[str, range],
    pointers: Mapping[str, str],
) -> Entities:
    """The layout of a struct of tables, as Cython converts it: it gives the order, and the number of rows.

    `pointers` names, for a block of `actions`, the table whose n-th row its n-th id is about.
    """
    if struct.keys() != tables.keys():
        raise ValueError(f"the struct and its description differ in {sorted(struct.keys() ^ tables.keys())}")
    placed, start = {}, 0
    for name, member in struct.items():
        rows = member if isinstance(member, list) else [member]
        described = [column.name for column in tables[name].columns]
        fields = list(rows[0]) if isinstance(rows[0], dict) else described[:1]  # a plain array is one column
        if fields != described:
            raise ValueError(f"{name} has the columns {fields}, and is described with {described}")
        placed[name] = replace(tables[name], name=name, start=start, rows=len(rows))
        start = placed[name].stop
    pointed: list[Row | None] = [None] * sum(map(len, actions.values()))
    for verb, name in pointers.items():
        if len(actions[verb]) > placed[name].rows:
            raise ValueError(f"{verb} has more ids than {name} has rows")
        for row, action in enumerate(actions[verb]):
            pointed[action] = Row(name, row)
    return Entities(placed, tuple(pointed))
