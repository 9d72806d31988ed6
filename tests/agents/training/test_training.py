import json
import os
from dataclasses import replace
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
import torch
from sb3_contrib.common.maskable.buffers import MaskableDictRolloutBuffer

from zwar_agents import evaluate, seed_list
from zwar_agents.checkpoint import CheckpointError, layout_hash, load_network, load_policy, save_checkpoint
from zwar_agents.networks.weights import read_weights
from zwar_agents.networks.zwar import Network
from zwar_agents.training import budget as runs
from zwar_agents.training.config import TrainConfig, read_config
from zwar_agents.training.ppo import LeanBuffer
from zwar_agents.training.run import train
from zwar_agents.training.teacher_env import Lessons
from zwar_env import sb3_vec_env
from zwar_env.zwar.engine.entry_points import RULESET

CONFIGS = sorted((Path(__file__).parents[3] / "configs").glob("*.toml"))


@pytest.fixture
def checkpoint(tmp_path):
    return save_checkpoint(tmp_path, Network(RULESET.layout, 8), RULESET, {"config": {"side": "agent"}})


def weights(folder):
    return torch.cat([tensor.flatten() for tensor in load_network(folder)[0].parameters()])


def test_imitation_learns_to_win(tiny_run):
    sizes = {"num_envs": 64, "steps": 30_000, "width": 64, "imitation_batch_size": 128}
    folder = train(TrainConfig(**tiny_run | sizes, imitation=1))
    assert evaluate(folder, "first-steps", seeds=range(100)).win_rate > 0.3


def test_ppo_learns_what_is_rewarded(tiny_run):
    """The teacher's bonus is a reward that can be learnt in seconds."""
    sizes = {"num_envs": 64, "steps": 6_000, "n_epochs": 1}
    folder = train(TrainConfig(**tiny_run | sizes, teacher="passive", teacher_bonus=20, learning_rate=3e-3))
    env = gym.make_vec("ZWar/Heroes-v0", 64, scenario="first-steps")
    policy, agreed = load_policy(folder), []
    observations, _ = env.reset(seed=1)
    for _ in range(10):
        agreed.append(policy.act(observations) == env.bot_actions("passive"))
        observations = env.step(env.bot_actions("passive"))[0]
    assert np.mean(agreed) > 0.9


def test_a_run_leaves_its_files_and_its_figures_can_be_had_again(tiny_run, capsys):
    folder = train(TrainConfig(**tiny_run | {"eval_episodes": 10}, imitation=0.5, seed=5))
    description, results = (
        json.loads((folder / name).read_text()) for name in ("policy.json", "results.json")
    )
    assert description["env_id"] == "ZWar/Heroes-v0"
    assert description["layout_hash"] == layout_hash(RULESET.layout)
    assert (description["seed"], description["steps"], description["config"]["width"]) == (5, 256, 16)
    assert (folder / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert b"train/approx_kl" in next(folder.glob("events.out.*")).read_bytes()
    assert list(results) == ["trained", "scripted", "random"]
    again = evaluate(folder, "first-steps", seeds=seed_list(10))
    assert again.summary() | {"steps": 256, "checksum": description["checksum"]} == results["trained"]
    assert f"trained  {again}" in capsys.readouterr().out


def test_a_seed_fixes_a_run_and_no_folder_is_overwritten(tiny_run):
    first, second, third = (train(TrainConfig(**tiny_run, seed=seed, name="run")) for seed in (0, 0, 1))
    assert [first.name, second.name, third.name] == ["run", "run-2", "run-3"]
    assert weights(first).equal(weights(second))
    assert not weights(first).equal(weights(third))


@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.stem)
def test_every_config_trains(tiny_run, path):
    del tiny_run["scenario"]
    options = read_config(path)
    fewer = {name: 1 for name in ("snapshots", "league_episodes", "num_levels") if name in options}
    config = TrainConfig(**options | tiny_run | fewer | {"league_episodes": 1, "turn_limit": 2})
    assert weights(train(config)).isfinite().all()


def test_a_checkpoint_is_an_opponent_and_a_start(tiny_run, checkpoint):
    game = {"scenario": "deathmatch", "side": "agent", "opponent": (str(checkpoint),)}
    folder = train(TrainConfig(**tiny_run | game, init=str(checkpoint), learning_rate=1e-6))
    assert 0 < (weights(folder) - weights(checkpoint)).abs().max() < 1e-4


def test_kept_shaping_makes_a_further_loss_worth_more():
    def total(bot, kept):
        games = sb3_vec_env(scenario="first-steps", turn_limit=3, shaping=1, gamma=1, seed=0)
        env = Lessons(games, Network(RULESET.layout, 8), bot)
        env.kept_shaping, observations, earned, over = kept, env.reset(), 0, False
        while not over:
            observations, (reward,), (over,), _ = env.step(observations["teacher"])
            earned += reward
        return earned

    assert total("scripted", 0) == pytest.approx(total("passive", 0), abs=1e-5)
    assert total("scripted", 1) > total("passive", 1) + 0.02


def test_delegated_decisions_are_the_teachers_and_lose_no_reward():
    def episode(delegate):
        games = sb3_vec_env("ZWar/Director-v0", shaping=1, gamma=1, seed=3)
        env = Lessons(games, Network(RULESET.layout, 8), "scripted", delegate)
        observations, rewards, over = env.reset(), [], False
        while not over:
            observations, (reward,), (over,), (info,) = env.step(observations["teacher"])
            rewards.append(reward)
        return len(rewards), sum(rewards), {key: info[key] for key in ("result", "length", "turn", "kills")}

    (asked, earned, info), (asked_less, earned_too, same_info) = episode(()), episode(("step", "chase"))
    assert asked_less < asked / 2
    assert (earned_too, same_info) == (pytest.approx(earned, abs=1e-4), info)
    with pytest.raises(ValueError, match="no decision 'steps'; did you mean 'step'"):
        episode(("steps",))


def test_the_first_budget_to_run_out_counts(monkeypatch):
    clock = [0]
    monkeypatch.setattr(runs.time, "monotonic", lambda: clock[0])
    budget = runs.Budget(1000, 2)
    clock[0] = 30
    assert [budget.used(steps) for steps in (0, 500, 5000)] == [0.25, 0.5, 1]


def test_a_failed_write_keeps_the_old_checkpoint(checkpoint, monkeypatch):
    def full_disk(_):
        raise OSError("no space left")

    before = checkpoint.read_bytes()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="no space"):
        save_checkpoint(checkpoint.parent, Network(RULESET.layout, 8), RULESET, {})
    assert checkpoint.read_bytes() == before
    assert sorted(path.name for path in checkpoint.parent.iterdir()) == ["policy.json", "policy.safetensors"]


def test_a_mismatch_says_what_differs(checkpoint):
    layout = replace(RULESET.layout, features=("game.weather", *RULESET.layout.features[1:]))
    with pytest.raises(
        CheckpointError, match=r"feature 0, which is game\.asked there and game\.weather here"
    ):
        load_policy(checkpoint, ruleset=replace(RULESET, layout=layout))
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
    content = (Path(__file__).parents[2] / "fixtures/format-1" / name).read_bytes()
    (file := tmp_path / "broken").write_bytes(content[: -zeros - 4] + bytes(zeros + 4))
    with pytest.raises(CheckpointError, match="all zeros"):
        read_weights(file, 1)


def test_the_lean_buffer_gives_the_stock_buffers_samples():
    space = gym.spaces.Dict(
        features=gym.spaces.Box(0, 1, (3,)), action_mask=gym.spaces.Box(0, 1, (9,), np.int8)
    )
    tables = []
    for kind in (LeanBuffer, MaskableDictRolloutBuffer):
        buffer = kind(5, space, gym.spaces.Discrete(9), "cpu", gae_lambda=0.9, gamma=0.95, n_envs=4)
        random = np.random.default_rng(0)
        for _ in range(2):
            buffer.reset()
            for _ in range(5):
                seen = {
                    "features": random.random((4, 3), np.float32),
                    "action_mask": np.ones((4, 9), np.int8),
                }
                value, log_prob = torch.from_numpy(random.random((2, 4), np.float32))
                buffer.add(
                    seen,
                    random.integers(9, size=(4, 1)),
                    random.random(4),
                    random.random(4) < 0.3,
                    value,
                    log_prob,
                )
            buffer.compute_returns_and_advantage(value, np.zeros(4, bool))
        table = torch.cat(
            [torch.column_stack([batch[0]["features"], *batch[1:6]]) for batch in buffer.get(7)]
        )
        tables.append(table[table[:, 0].argsort()])
    torch.testing.assert_close(*tables)
