"""Which row of a network's two tables each value of the entity view picks.

The trunk's table has rows for each entry that it reads. The actions' table has rows for each column of a
table that ids point at, whichever row they point at. A change here changes what stored weights mean.
"""

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

import numpy as np

from ..entities import HUNDREDS, Column, EntityTable
from ..ruleset import Layout

VIEW = 13
NEAR_ROWS = 8  # of a sorted table, which the trunk reads
NEAR_SQUARES = 2  # from the focus, likewise
# Where the buckets of a count begin. A count below zero has their mirror image.
COARSE = (0, 1, 2, 3, 4, 5, 7, 10, 15, 22, 33, 50, 75)
FINE = (0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 19, 24, 30, 38, 48, 60, 75, 88, 100)
OFFSETS = (0, 1, 2, 3, 6)
FEW = (0, 1, 2)
UNREAD, FLAGS = -2, -1  # as a reader's first lookup

Factor = tuple[Hashable, float]


class Reader(NamedTuple):
    """The entry picks the row `first` + lookups[one + entries[at]] + lookups[other + entries[at + 1]].

    If `one` is FLAGS, each bit of `other` that the entry has picks the row `first` + its number.
    """

    first: int = 0
    at: int = 0
    one: int = UNREAD
    other: int = 0


@dataclass
class Rows:
    """One table. In training a row is a weighted sum of *factors*, through which like rows learn together."""

    readers: list[Reader]
    factors: list[list[Factor]] = field(default_factory=list)

    def add(self, *shared: Factor) -> None:
        self.factors.append([(len(self.factors), 1.0), *shared])


def _starts(column: Column, starts: Sequence[int]) -> list[int]:
    """The least value in each of a column's buckets."""
    if column.kind == "id":
        return list(range(column.high + 1))
    starts = FEW if column.name.endswith(HUNDREDS) else starts
    below = [1 - start for start in reversed(starts[2:]) if 1 - start > column.low]
    return [*[column.low] * (column.low < 0), *below, *(start for start in starts if start <= column.high)]


def _ramp(column: Column, start: int) -> float:
    """A count as a number from -1 to 1, in which small values differ most."""
    most = max(column.high, -column.low)
    return start / (abs(start) + 4) * (most + 4) / most


def _read_rows(table: EntityTable, whole_view: bool) -> Iterator[int]:
    for row in range(table.rows):
        away = max(abs(row // VIEW - VIEW // 2), abs(row % VIEW - VIEW // 2))
        near = {"nearest": row < NEAR_ROWS, "grid": whole_view or away <= NEAR_SQUARES, "listed": False}
        if near.get(table.order, True):
            yield row


class Inputs:
    """The trunk's first rows are a bias and the verbs on offer. The actions' first rows are the ids."""

    def __init__(self, layout: Layout, whole_view: bool) -> None:
        entities = layout.entities
        self.size = entities.size
        self.lookups = [np.zeros(256, np.int32)]
        self._lookups: dict[tuple[int, ...], int] = {}
        self.trunk, self.actions = Rows([Reader()] * self.size), Rows([Reader()] * self.size)
        self.verbs = [verb for verb, ids in enumerate(layout.actions.values()) for _ in ids]
        for _ in range(1 + len(layout.actions)):
            self.trunk.add()
        self.spans = [(0, 0)] * len(self.verbs)  # by id, the entries of the row that it points at
        for action, pointer in enumerate(entities.pointers):
            self.actions.add((("verb", self.verbs[action]), 1.0), *[(pointer, 1.0)] * (pointer is not None))
            if pointer:
                table = entities.tables[pointer.table]
                self.spans[action] = table.start + pointer.row * table.width, table.width
        for table in entities.tables.values():
            for row in _read_rows(table, whole_view):
                self._place(self.trunk, table, row, self._add_row(self.trunk, table, row, COARSE))
            if any(pointer and pointer.table == table.name for pointer in entities.pointers):
                readers = self._add_row(self.actions, table, None, FINE)
                for row in range(table.rows):
                    self._place(self.actions, table, row, readers)

    def _place(self, rows: Rows, table: EntityTable, row: int, readers: Sequence[Reader]) -> None:
        start = table.start + row * table.width
        rows.readers[start : start + table.width] = [one._replace(at=start + one.at) for one in readers]

    def _lookup(self, starts: Sequence[int], step: int = 1) -> int:
        """Where the table from a byte to `step` times its bucket begins. It serves any byte."""
        if (step, *starts) not in self._lookups:
            values = np.arange(256).astype(np.int8).tolist()
            buckets = [step * max(0, bisect_right(starts, value) - 1) for value in values]
            self._lookups[step, *starts] = 256 * len(self.lookups)
            self.lookups.append(np.array(buckets, np.int32))
        return self._lookups[step, *starts]

    def _add_row(
        self, rows: Rows, table: EntityTable, row: int | None, starts: Sequence[int]
    ) -> list[Reader]:
        """Add the rows that one row of the view picks from, and return its readers."""
        readers: list[Reader] = []
        shares = row is not None and table.rows > 1  # with the table's other rows

        def add(column: Column, bucket: Hashable, *ramps: Factor) -> None:
            rows.add(*[((table.name, column.name, bucket), 1.0)] * shares, *ramps)

        def ramp(column: Column, start: int) -> Factor:
            return ("ramp", table.name, row, column.name), _ramp(column, start)

        for at, column in enumerate(table.columns):
            first, partner = len(rows.factors), column.name.removesuffix("dx") + "dy"
            if at < len(readers):
                continue
            if column.kind == "flags":
                readers.append(Reader(first, at, FLAGS, column.high))
                for bit in range(len(column.labels)):
                    add(column, bit)
            elif [one.name for one in table.columns[at + 1 : at + 2]] == [partner]:  # an offset is one input
                other = table.columns[at + 1]
                across, down = _starts(column, OFFSETS), _starts(other, OFFSETS)
                readers += [Reader(first, at, self._lookup(across, len(down)), self._lookup(down))] * 2
                for dx, dy in product(across, down):
                    add(column, (dx, dy), ramp(column, dx), ramp(other, dy))
            else:
                buckets = _starts(column, starts)
                readers.append(Reader(first, at, self._lookup(buckets)))
                for start in buckets:
                    add(
                        column,
                        start,
                        *[ramp(column, start)] if column.kind == "count" and len(buckets) > 3 else (),
                    )
        return readers
