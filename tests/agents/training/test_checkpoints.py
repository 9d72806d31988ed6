import os
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from support.random_networks import saved_network
from zwar_agents.checkpoint import load_checkpoint, load_policy, save_checkpoint
from zwar_agents.networks.weights import CheckpointError, read_weights, write_weights
from zwar_env.zwar.engine.entry_points import RULESET

RELEASED = Path(__file__).parents[2] / "fixtures/format-1"


@pytest.fixture
def checkpoint(tmp_path):
    return saved_network(tmp_path, "agent")


def test_a_failed_write_keeps_the_old_checkpoint(checkpoint, monkeypatch):
    def full_disk(_):
        raise OSError("no space left")

    before = checkpoint.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        saved_network(checkpoint.parent, "agent", 1)
    assert checkpoint.read_bytes() == before
    assert sorted(path.name for path in checkpoint.parent.iterdir()) == ["policy.json", "policy.safetensors"]


def test_a_mismatch_says_what_differs(checkpoint):
    layout = replace(RULESET.layout, features=("game.weather", *RULESET.layout.features[1:]))
    with pytest.raises(
        CheckpointError, match=r"feature 0, which is game\.asked there and game\.weather here"
    ):
        load_policy(RELEASED / "network.safetensors", ruleset=replace(RULESET, layout=layout))
    with pytest.warns(UserWarning, match=f"rules_version {RULESET.rules_version}, and this is 99"):
        load_policy(checkpoint, ruleset=replace(RULESET, rules_version=99))
    with pytest.warns(UserWarning, match="side 'agent', not 'heroes'"):
        load_policy(checkpoint.with_suffix(".json"), side="heroes")
    checkpoint.write_bytes(checkpoint.read_bytes()[:-9])
    with pytest.raises(CheckpointError, match="damaged"):
        load_policy(checkpoint.parent)


def test_one_changed_bit_is_refused(checkpoint):
    content = bytearray(checkpoint.read_bytes())
    content[-1000] ^= 1
    checkpoint.write_bytes(content)
    with pytest.raises(CheckpointError, match="differ from their checksum"):
        load_policy(checkpoint)


@pytest.mark.parametrize("name", ["network.safetensors", "row-network.safetensors", "run/state.safetensors"])
@pytest.mark.parametrize("zeros", [16, 4096])
def test_a_broken_copy_of_a_file_with_no_checksum_is_refused(tmp_path, name, zeros):
    content = (RELEASED / name).read_bytes()
    (file := tmp_path / "broken").write_bytes(content[: -zeros - 4] + bytes(zeros + 4))
    with pytest.raises(CheckpointError, match="all zeros"):
        read_weights(file, 1)


def test_another_entity_view_is_refused_by_its_first_column(checkpoint):
    weights, facts = read_weights(checkpoint, 2)
    facts["layout"]["column"][3], facts["layout_hash"] = "game.weather (0 to 1)", "other"
    write_weights(checkpoint, weights, facts)
    with pytest.raises(CheckpointError, match=r"column 3, which is game\.weather"):
        load_policy(checkpoint)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda weights: weights.pop("heads"), "heads"),
        (lambda weights: weights.update(trunk=weights["trunk"][:-1]), "trunk"),
        (lambda weights: weights.update(resting=weights["resting"][1:]), "resting"),
        (lambda weights: weights.update(value=weights["value"] * np.nan), "not finite"),
    ],
)
def test_malformed_weights_are_refused_for_play_and_for_training(checkpoint, change, message):
    sound = load_checkpoint(checkpoint)
    change(weights := dict(sound.weights))
    save_checkpoint(checkpoint.parent, weights, sound.description["network"], RULESET, sound.description)
    for load in (load_policy, lambda file: load_checkpoint(file).network()):
        with pytest.raises(CheckpointError, match=f"damaged.*{message}"):
            load(checkpoint)
