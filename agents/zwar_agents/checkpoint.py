"""Checkpoints: safetensors weights, with JSON in the same file that says what they were trained on.

Only those of another kind than ours need torch.
"""

import hashlib
import json
import os
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

from zwar_env.core.errors import needing_extra
from zwar_env.core.network.player import Network
from zwar_env.core.ruleset import Layout, Ruleset
from zwar_env.games import HEADLINE, load_level, scenarios

from .folders import write_json
from .networks.policy import NetworkPolicy, view_of
from .networks.weights import CheckpointError, Weights, read_weights, reading_checkpoint, write_weights
from .policies.names import WEIGHTS, checkpoint_file
from .pretrained import is_pretrained

if TYPE_CHECKING:
    from .networks.kinds import AnyNetwork

__all__ = ["Checkpoint", "NetworkPolicy", "load_checkpoint", "load_policy"]

FORMAT = 2  # raised when a network's layers or their meaning change. Format 1 has no kinds of network.


def layout_names(layout: Layout, view: str) -> dict[str, list[str]]:
    """All that gives a network's inputs and outputs their meaning."""
    actions = {"action block": [f"{name} ({len(ids)} ids)" for name, ids in layout.actions.items()]}
    if view == "entities":
        tables = layout.entities.tables.values()
        columns = [
            f"{table.name}.{one.name} ({one.low} to {one.high})" for table in tables for one in table.columns
        ]
        return {
            "table": [f"{one.name} ({one.rows} {one.order} rows)" for one in tables],
            "column": columns,
        } | actions
    planes = [f"{name} (to {high})" for name, high in zip(layout.planes, layout.plane_highs, strict=True)]
    return {"plane": planes, "feature": list(layout.features)} | actions


def describe_game(ruleset: Ruleset, view: str) -> dict[str, Any]:
    """What `check_fit` compares."""
    names = layout_names(ruleset.layout, view)
    return {
        "game": ruleset.name,
        "rules_version": ruleset.rules_version,
        "layout_hash": hashlib.sha256(json.dumps(names).encode()).hexdigest()[:16],
        "layout": names,
    }


def check_fit(file: Path, description: Mapping[str, Any], ruleset: Ruleset, view: str) -> None:
    if difference := _difference(description, describe_game(ruleset, view)):
        raise CheckpointError(f"{file} does not fit this environment: {difference}")


def _difference(theirs: Mapping[str, Any], ours: Mapping[str, Any]) -> str:
    if theirs["game"] != ours["game"]:
        return f"its game is {theirs['game']!r}, not {ours['game']!r}"
    if theirs["layout_hash"] == ours["layout_hash"]:
        return ""
    for kind, names in ours["layout"].items():
        for index, (there, here) in enumerate(zip_longest(theirs["layout"][kind], names, fillvalue="absent")):
            if there != here:
                return f"the layouts differ, first in {kind} {index}, which is {there} there and {here} here"
    return f"its layout_hash is {theirs['layout_hash']}, not {ours['layout_hash']}"


@dataclass(frozen=True)
class Checkpoint:
    """A file's content, which fits the ruleset."""

    file: Path
    ruleset: Ruleset
    weights: Weights
    description: dict[str, Any]

    def policy(self, seed: int | None = None) -> Network | NetworkPolicy:
        """A player on the CPU. With a `seed` it samples its actions."""
        settings, delegate = self.description["network"], self.description.get("delegate", ())
        if settings.get("kind") != "sparse":
            return NetworkPolicy(self.network(), seed, delegate)
        with reading_checkpoint(self.file):
            whole_view = bool(settings["planes"])
            network = Network(self.ruleset, self.weights, whole_view=whole_view, delegate=delegate)
        return network if seed is None else network.sampling(seed)

    def network(self) -> "AnyNetwork":
        """As torch learns it."""
        with needing_extra("train", "a checkpoint of this kind"):
            from .networks.kinds import load_weights, make_network
        if self.description["network"].get("kind") == "sparse":
            self.policy()  # which checks every shape
        with reading_checkpoint(self.file):
            network = make_network(self.ruleset, self.description["network"])
            load_weights(network, self.weights)
        return network


def save_checkpoint(
    folder: Path, weights: Weights, settings: Mapping[str, Any], ruleset: Ruleset, facts: Mapping[str, Any]
) -> Path:
    """Write the weights with their description in the header, and policy.json as a copy for people."""
    game = describe_game(ruleset, view_of(settings))
    description = write_weights(
        folder / WEIGHTS, weights, {"format": FORMAT, **game, "network": settings, **facts}
    )
    del description["layout"]
    description["network"] = {name: value for name, value in settings.items() if name != "graph"}
    write_json((folder / WEIGHTS).with_suffix(".json"), description)
    return folder / WEIGHTS


def read_checkpoint(file: Path, ruleset: Ruleset | None) -> Checkpoint:
    """It must fit the layout of the ruleset, or without one that of its own game."""
    if not file.is_file():
        raise CheckpointError(f"there is no checkpoint at {file}")
    weights, description = read_weights(file, FORMAT)
    with reading_checkpoint(file):
        ruleset = ruleset or load_level(scenarios(description["game"])[0]).ruleset
        check_fit(file, description, ruleset, view_of(description["network"]))
    return Checkpoint(file, ruleset, weights, description)


def load_checkpoint(
    path: str | os.PathLike[str], ruleset: Ruleset | None = None, side: str | None = None
) -> Checkpoint:
    """As `read_checkpoint`, by any name of `checkpoint_file`. It warns if the network may not play well."""
    file = checkpoint_file(path, ruleset.name if ruleset else HEADLINE, side)
    checkpoint = read_checkpoint(file, ruleset)
    with reading_checkpoint(file):
        rules_version, trained_side = (
            checkpoint.description["rules_version"],
            checkpoint.description["config"]["side"],
        )
    current = checkpoint.ruleset.rules_version
    # Users can do nothing about the networks in the box. Their descriptions and the docs say it.
    if rules_version != current and not is_pretrained(file):
        message = f"{file} was trained under rules_version {rules_version}, and this is {current}"
        warnings.warn(message, stacklevel=2)
    if side not in (None, trained_side):
        warnings.warn(f"{file} was trained for the side {trained_side!r}, not {side!r}", stacklevel=2)
    return checkpoint


def load_policy(
    path: str | os.PathLike[str],
    *,
    seed: int | None = None,
    ruleset: Ruleset | None = None,
    side: str | None = None,
) -> Network | NetworkPolicy:
    """A checkpoint as a player on the CPU. With a `seed` it samples its actions."""
    return load_checkpoint(path, ruleset, side).policy(seed)
