"""How the float features of the local, board and flat views derive from the entity view."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

import numpy as np

from .entities import Entities, entry_names

Scale = Callable[[int], float]


class Block(NamedTuple):
    """A run of features. Each is a column and its scale, or None if the game's compiled code refines it.

    With a `table`, columns go by their own names, and there is a row for each of the table's. Without, there
    is one row, and columns go by their full names. A row stays zero where the column `present` is zero.
    """

    features: Mapping[str, tuple[str, Scale] | None]
    table: str | None = None
    present: str | None = None

    def rows(self, entities: Entities) -> int:
        return 1 if self.table is None else entities.tables[self.table].rows


def as_is(value: int) -> float:
    return value


def is_set(value: int) -> float:
    return value != 0


def squashed(value: int) -> float:
    """As in features.pxd."""
    return value / (abs(value) + 4)


@cache
def share(most: int, offset: int = 0) -> Scale:
    """As in features.pxd, to the last bit, of the value plus `offset`."""
    unit = float(np.float32(1 / most))
    return lambda value: min(value + offset, most) * unit


@cache
def equals(wanted: int) -> Scale:
    return lambda value: value == wanted


@cache
def bit(index: int) -> Scale:
    return lambda value: value >> index & 1


@cache
def listed(*values: float) -> Scale:
    """The feature for 0, for 1 and so on; 0 beyond the list."""
    return lambda value: values[value] if 0 <= value < len(values) else 0


def alike(**scales: Scale | tuple[str, Scale] | None) -> dict[str, tuple[str, Scale] | None]:
    """Features for a `Block`, where a bare scale is of the column with the feature's own name."""
    return {name: (name, scale) if callable(scale) else scale for name, scale in scales.items()}


def plain_blocks(entities: Entities) -> dict[str, Block]:
    """A feature for every column but those of the grids: its share of the largest value."""
    return {
        name: Block({one.name: (one.name, share(max(one.high, -one.low, 1))) for one in table.columns}, name)
        for name, table in entities.tables.items()
        if table.order != "grid"
    }


def name_features(
    entities: Entities, blocks: Mapping[str, Block]
) -> tuple[tuple[str, ...], dict[str, tuple[int, int, int]]]:
    """The `features` and `blocks` of a `Layout`."""
    names: list[str] = []
    runs = {}
    for name, block in blocks.items():
        runs[name] = len(names), block.rows(entities), len(block.features)
        names += entry_names(name, block.rows(entities), block.features)
    return tuple(names), runs
