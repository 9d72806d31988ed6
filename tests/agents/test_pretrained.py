import shutil
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import zwar_agents.pretrained
from support.checkpoints import described, flat_weights
from zwar_agents import evaluate, seed_list, train
from zwar_agents.checkpoint import load_checkpoint, load_policy
from zwar_agents.networks.weights import CheckpointError, packed, read_weights, write_weights
from zwar_agents.training.config import TrainConfig, read_config
from zwar_env.zwar.engine.entry_points import RULESET

FILES = sorted(Path(zwar_agents.pretrained.__file__).parent.glob("*/*.safetensors"))
RECIPES = {
    "heroes": "heroes-finish",
    "heroes-generated": "generated",
    "director": "director",
    "agent": "agent-z",
}


def test_the_weights_fit_the_package_and_say_what_made_them():
    assert {file.stem for file in FILES} == set(RECIPES)
    assert sum(file.stat().st_size for file in FILES) < 10_000_000
    for file in FILES:
        facts = described(file)
        recipe = read_config(Path(__file__).parents[2] / "configs" / f"{RECIPES[file.stem]}.toml")
        made = TrainConfig(**facts["config"])
        assert {name: getattr(made, name) for name in recipe} == recipe
        assert facts["steps"] >= (made.steps or 1)
        assert "checksum" in facts
        assert not any(Path(path).is_absolute() for path in (made.out, made.init or ""))


def test_packed_tables_come_back_within_half_a_unit(tmp_path):
    table = np.random.default_rng(0).normal(size=(5, 16)).astype(np.float32)
    table[2] = 0
    small = packed({"trunk": table, "value": table[0]}, ("trunk",))
    assert small["trunk"].dtype == np.int8
    write_weights(tmp_path / "small", small, {"format": 1})
    back, _ = read_weights(tmp_path / "small", 1)
    assert {name: array.dtype for name, array in back.items()} == {"trunk": np.float32, "value": np.float32}
    assert (abs(back["trunk"] - table) <= abs(table).max(axis=1, keepdims=True) / 253).all()
    assert (back["value"] == table[0]).all()

    write_weights(tmp_path / "wrong", {**small, "trunk/scales": table[:2, :1]}, {"format": 1})
    with pytest.raises(CheckpointError, match="trunk needs one scale for each row"):
        read_weights(tmp_path / "wrong", 1)


def test_only_a_users_own_checkpoint_warns_of_other_rules(tmp_path):
    later = replace(RULESET, rules_version=99)
    with warnings.catch_warnings(action="error"):
        assert load_checkpoint("pretrained", later, "agent").description["rules_version"] < 99
    with pytest.warns(UserWarning, match="and this is 99"):
        load_checkpoint(shutil.copy(FILES[0], tmp_path), later)


@pytest.mark.filterwarnings("error")  # as for another side, or another rules_version
@pytest.mark.parametrize(
    ("name", "side", "scenario"),
    [
        ("pretrained", "heroes", None),
        ("pretrained", "director", None),
        ("pretrained", "agent", None),
        ("pretrained-generated", "heroes", "generated"),
    ],
)
def test_each_wins_often(name, side, scenario):
    """Random play wins under 1% of each. The margins over the bots take more games: docs/baselines.md."""
    assert evaluate(name, scenario, side=side, seeds=seed_list(40, reserved=False)).win_rate > 0.35


def test_an_opponent_is_that_of_the_other_side():
    (file,) = (file for file in FILES if file.stem == "director")
    named, loaded = (
        evaluate("scripted", "hold-out", seeds=range(4), opponent=opponent, turn_limit=5).as_dict()
        for opponent in ("pretrained", load_policy(file))
    )
    assert named == loaded


def test_a_wrong_name_is_refused():
    with pytest.raises(ValueError, match="did you mean 'pretrained-generated'"):
        evaluate("pretrained-generate")
    with pytest.raises(ValueError, match="no policy 'pretrained-generated' for the side 'agent'"):
        evaluate("pretrained-generated", side="agent")


def test_a_run_may_start_from_the_policy_in_the_box(tiny_run):
    folder = train(**tiny_run, init="pretrained", learning_rate=1e-9)
    assert abs(flat_weights(folder) - flat_weights("pretrained", "heroes")).max() < 1e-6
