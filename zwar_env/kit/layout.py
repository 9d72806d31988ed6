"""A game's `Ruleset`, from the names of its own parts. The kit's come first, as in engine.pxd."""

from collections.abc import Mapping, Sequence
from typing import Any

from ..core.entities import EntityTable, entities_of, one_of, table
from ..core.ruleset import Layout, Ruleset
from ..core.scales import Block, name_features, plain_blocks
from .site import Legend

VIEW_AREA = 169
SQUARE = "square"  # the block of ids that names the squares of the view


def make_ruleset(
    name: str,
    *,
    rules_version: int,
    legend: Legend,
    planes: Mapping[str, int],
    struct: Mapping[str, Any],
    tables: Mapping[str, EntityTable],
    actions: Mapping[str, int],
    pointers: Mapping[str, str],
    decisions: Sequence[str],
    bots: Sequence[str],
    counts: Sequence[str],
    causes: Sequence[str],
    die_sides: int,
    blocks: Mapping[str, Block] | None = None,
    further_edges: Sequence[str] = (),
) -> Ruleset:
    """`planes` gives each one's highest value, and `actions` the number of ids in each block.

    `struct`, `tables` and `pointers` are as in `entities_of`. Without `blocks`, every column is a feature.
    `further_edges` names the codes, beyond its legend's, with which a game marks edges.
    """
    ground = one_of(["solid", *(kind.name for kind in legend.terrain.values())], "The kind of square")
    edges = ["plain", "wall", *(kind.name for kind in legend.edges.values()), *further_edges]
    grids = {
        "terrain": table("The squares round the focus", "grid", kind=ground),
        "edge_north": table("Their north edges", "grid", kind=one_of(edges, "The kind of edge")),
        "edge_west": table("Their west edges", "grid", kind=one_of(edges, "The kind of edge")),
    }
    highs = {plane: grid.columns[0].high for plane, grid in grids.items()} | dict(planes)
    ids, start = {}, 0
    for verb, size in {"wait": 1, "end": 1, "pass": 1, **actions}.items():
        ids[verb], start = range(start, start + size), start + size
    entities = entities_of(
        {**struct, **{plane: [0] * VIEW_AREA for plane in grids}},
        {**tables, **grids},
        ids,
        {**({SQUARE: "terrain"} if SQUARE in ids else {}), **pointers},
    )
    scales = plain_blocks(entities) if blocks is None else dict(blocks)
    features, runs = name_features(entities, scales)
    widened = {block.table: name for name, block in scales.items()}
    scores = {verb: widened[pointed] for verb, pointed in pointers.items() if pointed in widened}
    named, tops = tuple(highs), tuple(highs.values())
    return Ruleset(
        name=name,
        rules_version=rules_version,
        layout=Layout(entities, named, tops, features, named, tops, runs, ids, scores),
        bots=("random", "passive", *bots),
        counts=("turn", "cause", *counts),
        causes=("", "forfeit", *causes),
        decisions=tuple(decisions),
        die_sides=die_sides,
        chance_outcomes=128,
        scales=scales,
    )
