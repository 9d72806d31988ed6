"""A game's `Ruleset`, from the names of its own parts. The kit's come first, as in engine.pxd."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..core.ruleset import Layout, Ruleset
from .site import WALL, Legend


def blocks_of(features: Mapping[str, Any]) -> dict[str, tuple[int, Sequence[object]]]:
    """Each block's rows and the names of its columns, from a struct of features."""
    blocks = {}
    for name, block in features.items():
        rows = block if isinstance(block, list) and isinstance(block[0], dict) else [block]
        blocks[name] = len(rows), _columns(rows[0])
    return blocks


def _columns(row: list[float] | Mapping[str, Any]) -> Sequence[object]:
    """An array has a column for each entry."""
    if isinstance(row, list):
        return range(len(row))
    return [
        label
        for name, value in row.items()
        for label in ([f"{name}_{index}" for index in _columns(value)] if isinstance(value, list) else [name])
    ]


def make_ruleset(
    name: str,
    *,
    rules_version: int,
    legend: Legend,
    planes: Mapping[str, int],
    blocks: Mapping[str, tuple[int, Sequence[object]]],
    actions: Mapping[str, int],
    scores: Mapping[str, str],
    decisions: Sequence[str],
    bots: Sequence[str],
    counts: Sequence[str],
    causes: Sequence[str],
    die_sides: int,
    highest_edge: int | None = None,
) -> Ruleset:
    """`planes` gives each one's highest value, `blocks` the rows and the columns' names, `actions` the ids.

    `scores` is as in `Layout`. `highest_edge` is for a game that marks edges with codes beyond its legend's.
    """
    edge = highest_edge or WALL + len(legend.edges)
    highs = {"terrain": len(legend.terrain), "edge_north": edge, "edge_west": edge, **planes}
    features: list[str] = []
    runs = {}
    for block, (rows, columns) in blocks.items():
        runs[block] = len(features), rows, len(columns)
        features += [
            f"{block}.{column}" if rows == 1 else f"{block}.{row}.{column}"
            for row in range(rows)
            for column in columns
        ]
    ids, start = {}, 0
    for verb, size in {"wait": 1, "end": 1, "pass": 1, **actions}.items():
        ids[verb], start = range(start, start + size), start + size
    for verb, block in scores.items():
        if len(ids[verb]) > runs[block][1]:
            raise ValueError(f"{verb} has more ids than {block} has rows")
    named, tops = tuple(highs), tuple(highs.values())
    return Ruleset(
        name=name,
        rules_version=rules_version,
        layout=Layout(named, tops, tuple(features), named, tops, runs, ids, dict(scores)),
        bots=("random", "passive", *bots),
        counts=("turn", "cause", *counts),
        causes=("", "forfeit", *causes),
        decisions=tuple(decisions),
        die_sides=die_sides,
        chance_outcomes=128,
    )
