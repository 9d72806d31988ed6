"""Checkpoints: safetensors weights, with JSON in the same file that says what they were trained on."""

import hashlib
import json
import os
import warnings
from collections.abc import Mapping
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from zwar_env.core.ruleset import Layout, Ruleset
from zwar_env.envs.runner.policy import Observations
from zwar_env.games import HEADLINE, load_level, scenarios

from .folders import write_json
from .networks.generic import AnyNetwork, make_network
from .networks.weights import CheckpointError, read_weights, reading_checkpoint, write_weights
from .policies.names import WEIGHTS, checkpoint_file
from .pretrained import is_pretrained

FORMAT = 1  # raised when the network's layers or their meaning change


class NetworkPolicy:
    """A network as a player: its likeliest action or, given a `seed`, one drawn from its probabilities."""

    view = "local"

    def __init__(self, network: AnyNetwork, seed: int | None = None) -> None:
        self.network = network
        self.device = next(network.parameters()).device
        self.generator = None if seed is None else torch.Generator(self.device).manual_seed(seed)

    def _inputs(self, observations: Observations) -> dict[str, torch.Tensor]:
        read = self.network.read(observations)
        return {key: torch.as_tensor(read[key], device=self.device) for key in read}

    def assess(self, observations: Observations) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each row's probability of every action, and the critic's value."""
        with torch.inference_mode():
            choices, values = self.network(self._inputs(observations))
            probabilities = values.new_zeros(observations["action_mask"].shape)
            probabilities[choices.rows, choices.actions] = choices.log_probs.exp()
        return probabilities.cpu().numpy(), values.flatten().cpu().numpy()

    def act(self, observations: Observations, games: Any = None, starts: Any = None) -> NDArray[np.int64]:
        with torch.inference_mode():
            choices, _ = self.network(self._inputs(observations))
            actions = choices.mode() if self.generator is None else choices.sample(self.generator)
        return np.asarray(actions.cpu().numpy(), np.int64)


def layout_names(layout: Layout) -> dict[str, list[str]]:
    """All that gives the network's inputs and outputs their meaning."""
    return {
        "plane": [
            f"{name} (to {high})" for name, high in zip(layout.planes, layout.plane_highs, strict=True)
        ],
        "feature": list(layout.features),
        "action block": [f"{name} ({len(ids)} ids)" for name, ids in layout.actions.items()],
    }


def layout_hash(layout: Layout) -> str:
    return hashlib.sha256(json.dumps(layout_names(layout)).encode()).hexdigest()[:16]


def describe_game(ruleset: Ruleset) -> dict[str, Any]:
    """What `check_fit` compares."""
    return {
        "game": ruleset.name,
        "rules_version": ruleset.rules_version,
        "layout_hash": layout_hash(ruleset.layout),
        "layout": layout_names(ruleset.layout),
    }


def save_checkpoint(folder: Path, network: AnyNetwork, ruleset: Ruleset, facts: Mapping[str, Any]) -> Path:
    """Write the weights with their description in the header, and policy.json as a copy for people."""
    description = {"format": FORMAT, **describe_game(ruleset), "network": network.settings, **facts}
    description = write_weights(folder / WEIGHTS, network.state_dict(), description)
    del description["layout"]
    write_json((folder / WEIGHTS).with_suffix(".json"), description)
    return folder / WEIGHTS


def check_fit(file: Path, description: Mapping[str, Any], ruleset: Ruleset) -> None:
    if difference := _difference(description, ruleset):
        raise CheckpointError(f"{file} does not fit this environment: {difference}")


def read_checkpoint(file: Path, ruleset: Ruleset | None) -> tuple[AnyNetwork, dict[str, Any]]:
    """The network and description in a file, if they fit the layout of the ruleset, or of their game."""
    if not file.is_file():
        raise CheckpointError(f"there is no checkpoint at {file}")
    tensors, description = read_weights(file, FORMAT)
    with reading_checkpoint(file):
        ruleset = ruleset or _ruleset_of(description)
        check_fit(file, description, ruleset)
        network = make_network(ruleset.layout, **description["network"])
        network.load_state_dict(tensors)
    return network, description


def _ruleset_of(description: Mapping[str, Any]) -> Ruleset:
    return load_level(scenarios(description["game"])[0]).ruleset


def load_network(
    path: str | os.PathLike[str], ruleset: Ruleset | None = None, side: str | None = None
) -> tuple[AnyNetwork, dict[str, Any]]:
    """As `read_checkpoint`, by any name of `checkpoint_file`. It warns if the network may not play well."""
    file = checkpoint_file(path, ruleset.name if ruleset else HEADLINE, side)
    network, description = read_checkpoint(file, ruleset)
    with reading_checkpoint(file):
        rules_version, trained_side = description["rules_version"], description["config"]["side"]
    current = (ruleset or _ruleset_of(description)).rules_version
    # Users can do nothing about the networks in the box. Their descriptions and the docs say it.
    if rules_version != current and not is_pretrained(file):
        message = f"{file} was trained under rules_version {rules_version}, and this is {current}"
        warnings.warn(message, stacklevel=2)
    if side not in (None, trained_side):
        warnings.warn(f"{file} was trained for the side {trained_side!r}, not {side!r}", stacklevel=2)
    return network, description


def load_policy(
    path: str | os.PathLike[str],
    *,
    seed: int | None = None,
    ruleset: Ruleset | None = None,
    side: str | None = None,
) -> NetworkPolicy:
    """A checkpoint as a player on the CPU. With a `seed` it samples its actions."""
    return NetworkPolicy(load_network(path, ruleset, side)[0], seed)


def _difference(description: Mapping[str, Any], ruleset: Ruleset) -> str:
    if description["game"] != ruleset.name:
        return f"its game is {description['game']!r}, not {ruleset.name!r}"
    if description["layout_hash"] == layout_hash(ruleset.layout):
        return ""
    for kind, names in layout_names(ruleset.layout).items():
        for index, (theirs, ours) in enumerate(
            zip_longest(description["layout"][kind], names, fillvalue="absent")
        ):
            if theirs != ours:
                return f"the layouts differ, first in {kind} {index}, which is {theirs} there and {ours} here"
    return f"its layout_hash is {description['layout_hash']}, not {layout_hash(ruleset.layout)}"
