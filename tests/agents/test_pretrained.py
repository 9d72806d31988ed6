import hashlib
import json
import re
import shutil
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import zwar_agents.pretrained
from support.checkpoints import described, flat_weights
from zwar_agents import evaluate, load_suite, seed_list, suite_names, train
from zwar_agents.checkpoint import load_checkpoint, load_policy
from zwar_agents.networks.weights import CheckpointError, packed, read_weights, write_weights
from zwar_agents.pretrained import pretrained_file
from zwar_agents.training.config import TrainConfig, read_config
from zwar_env.zwar.engine.entry_points import RULESET

FILES = sorted(Path(zwar_agents.pretrained.__file__).parent.glob("*/*.safetensors"))
RECIPES = {
    "z-war-one/heroes": "heroes-long",
    "z-war-one/heroes-generated": "generated",
    "z-war-one/director": "director",
    "z-war-one/agent": "agent-z",
    "z-war-one/agent-exploiter": "league-exploiter",
    "z-war-one/agent-mirror": "league-mirror",
    **{f"plague/{side}": f"plague-{side}" for side in ("heroes", "director")},
    "squad/heroes": "squad-heroes",
    **{f"skirmish/{side}": f"skirmish-{side}" for side in ("heroes", "director", "agent")},
}


def test_the_weights_fit_the_package_and_say_what_made_them():
    files = {f"{file.parent.name}/{file.stem}": file for file in FILES}
    assert set(files) == set(RECIPES)
    assert sum(file.stat().st_size for file in FILES) < 15_000_000
    for name, file in files.items():
        facts = described(file)
        recipe = read_config(Path(__file__).parents[2] / "configs" / f"{RECIPES[name]}.toml")
        made = TrainConfig(**facts["config"])
        assert {name: getattr(made, name) for name in recipe} == recipe
        assert facts["steps"] >= 0.99 * (1 - made.exploiters) * made.steps
        assert "scripted-ambush" not in (*made.opponent, made.teacher)
        assert "checksum" in facts
        assert not any(Path(path).is_absolute() for path in (made.out, made.init or ""))


def test_packed_tables_come_back_within_half_a_unit(tmp_path):
    table = np.random.default_rng(0).normal(size=(50, 16)).astype(np.float32)
    table[2], table[3, 0] = 0, 20
    small = packed({"trunk": table, "value": table[0]}, ("trunk",))
    assert small["trunk"].nbytes < 0.8 * table.size
    write_weights(tmp_path / "small", small, {"format": 1})
    back, _ = read_weights(tmp_path / "small", 1)
    assert {name: array.dtype for name, array in back.items()} == {"trunk": np.float32, "value": np.float32}
    assert abs(back["trunk"] - table).max() <= 20 / 253
    assert (back["value"] == table[0]).all()

    write_weights(tmp_path / "wrong", {**small, "trunk/scales": table[:3, :1]}, {"format": 1})
    with pytest.raises(CheckpointError, match="trunk needs one scale for each row"):
        read_weights(tmp_path / "wrong", 1)
    write_weights(tmp_path / "wrong", {**small, "trunk": small["trunk"][::-1]}, {"format": 1})
    with pytest.raises(CheckpointError, match="is damaged"):
        read_weights(tmp_path / "wrong", 1)


def test_only_a_users_own_checkpoint_warns_of_other_rules(tmp_path):
    later = replace(RULESET, rules_version=99)
    with warnings.catch_warnings(action="error"):
        assert load_checkpoint("pretrained", later, "agent").description["rules_version"] < 99
    with pytest.warns(UserWarning, match="and this is 99"):
        load_checkpoint(shutil.copy(pretrained_file("pretrained", RULESET.name, "agent"), tmp_path), later)


@pytest.mark.filterwarnings("error")  # as for another side, or another rules_version
@pytest.mark.parametrize("name", [name for name in suite_names() if not re.search("hard|league", name)])
def test_each_wins_often(name):
    """Random play wins under 2% of each. The margins over the bots take more games: docs/baselines.md."""
    suite, seeds = load_suite(name), seed_list(40, reserved=False)
    policy = "pretrained-generated" if name == "generated-v0" else "pretrained"
    assert evaluate(policy, suite.tasks[0].scenario, side=suite.side, seeds=seeds).win_rate > 0.4


def test_a_result_says_which_weights_played(zwar):
    def weights(*flags):
        return json.loads(zwar("eval", "--episodes", 1, "--turn-limit", 1, "--json", *flags)[1])["weights"]

    heroes, director = (
        hashlib.sha256(pretrained_file("pretrained", RULESET.name, side).read_bytes()).hexdigest()
        for side in ("heroes", "director")
    )
    found = weights("--scenario", "hold-out", "--policy", "pretrained", "--opponent", "pretrained", "passive")
    assert found == {"policy": [heroes], "teammates": [], "opponent": [director, None]}
    assert weights("--policy", "search:9")["policy"][0] not in (None, heroes)


def test_an_opponent_is_that_of_the_other_side():
    file = pretrained_file("pretrained", RULESET.name, "director")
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


@pytest.mark.parametrize(
    ("name", "side", "digest"),
    [
        ("pretrained-v1", "heroes", "701898d2bf86"),
        ("pretrained-v1", "director", "605ad468954d"),
        ("pretrained-v1", "agent", "4839685985ee"),
        ("pretrained-exploiter", "agent", "ee5b2f3198cb"),
        ("pretrained-mirror", "agent", "3a2599a398c8"),
    ],
)
def test_a_suites_rival_never_changes(name, side, digest):
    assert hashlib.sha256(pretrained_file(name, RULESET.name, side).read_bytes()).hexdigest()[:12] == digest
