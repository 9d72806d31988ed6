"""Checkpoints: safetensors weights, with JSON in the same file that says what they were trained on."""

import hashlib
import json
import os
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.torch
import torch
from numpy.typing import NDArray

from zwar_env.core.ruleset import Layout, Ruleset
from zwar_env.documents import user_path, write_whole
from zwar_env.envs.policy import Observations
from zwar_env.games import HEADLINE, load_level, scenarios

from .pretrained import PRETRAINED_NAME, pretrained_file
from .row_network import AnyNetwork, make_network
from .runs import write_json

FORMAT = 1  # raised when the network's layers or their meaning change
WEIGHTS = "policy.safetensors"
HEADER_KEY = "zwar"


class CheckpointError(ValueError):
    """A checkpoint cannot be read, or does not fit this environment."""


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
    weights = {name: tensor.detach().cpu() for name, tensor in network.state_dict().items()}
    write_whole(folder / WEIGHTS, safetensors.torch.save(weights, {HEADER_KEY: json.dumps(description)}))
    del description["layout"]
    write_json((folder / WEIGHTS).with_suffix(".json"), description)
    return folder / WEIGHTS


def read_description(file: Path, newest_format: int) -> dict[str, Any]:
    with safetensors.safe_open(file, "pt") as opened:
        description: dict[str, Any] = json.loads((opened.metadata() or {})[HEADER_KEY])
    if description["format"] > newest_format:
        raise CheckpointError(f"{file} has format {description['format']}, which needs a newer zwar-env")
    return description


def read_tensors(file: Path) -> dict[str, torch.Tensor]:
    tensors = safetensors.torch.load(file.read_bytes())
    for name, tensor in tensors.items():
        if not tensor.isfinite().all():
            raise CheckpointError(f"{file} is damaged: {name} holds numbers that are not finite")
    return tensors


@contextmanager
def reading_checkpoint(file: Path) -> Iterator[None]:
    """Put round the use of a file's content, to turn whatever a wrong one raises into one line."""
    try:
        yield
    except (safetensors.SafetensorError, json.JSONDecodeError, KeyError, TypeError, RuntimeError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else " ".join(str(error).split())[:300]
        raise CheckpointError(f"{file} is damaged, or was not written by `zwar train`: {cause}") from None


def check_fit(file: Path, description: Mapping[str, Any], ruleset: Ruleset) -> None:
    if difference := _difference(description, ruleset):
        raise CheckpointError(f"{file} does not fit this environment: {difference}")


def load_network(
    path: str | os.PathLike[str], ruleset: Ruleset | None = None, side: str | None = None
) -> tuple[AnyNetwork, dict[str, Any]]:
    """The network and description of a run's folder or its weights file, or with a side of `pretrained`."""
    if side and isinstance(path, str) and PRETRAINED_NAME.fullmatch(path):
        path = pretrained_file(path, ruleset.name if ruleset else HEADLINE, side)
    file = user_path(path)
    if file.is_dir():
        file /= WEIGHTS
    elif file.suffix == ".json":
        file = file.with_suffix(".safetensors")
    if not file.is_file():
        raise CheckpointError(f"there is no checkpoint at {file}")
    with reading_checkpoint(file):
        description = read_description(file, FORMAT)
        ruleset = ruleset or load_level(scenarios(description["game"])[0]).ruleset
        check_fit(file, description, ruleset)
        network = make_network(ruleset.layout, **description["network"])
        network.load_state_dict(read_tensors(file))
        rules_version, trained_side = description["rules_version"], description["config"]["side"]
    # The network can still play in these cases, though perhaps not well.
    if rules_version != ruleset.rules_version:
        message = (
            f"{file} was trained under rules_version {rules_version}, and this is {ruleset.rules_version}"
        )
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
