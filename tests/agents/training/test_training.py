import json
import os
import threading
from pathlib import Path

import gymnasium as gym
import numpy as np
import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from support.checkpoints import described, flat_weights
from support.random_networks import saved_network
from zwar_agents import evaluate, resume, seed_list, train
from zwar_agents.checkpoint import describe_game, load_policy
from zwar_agents.training import budget as runs
from zwar_agents.training.config import read_config
from zwar_agents.training.reporting import Bar
from zwar_env.envs.vector import SideVectorEnv
from zwar_env.zwar.engine.entry_points import RULESET

CONFIGS = sorted((Path(__file__).parents[3] / "configs").glob("*.toml"))
quick = pytest.mark.usefixtures("no_pictures")


@pytest.fixture
def checkpoint(tmp_path):
    return saved_network(tmp_path, "agent")


@quick
def test_imitation_learns_to_win(tiny_run):
    sizes = {"num_envs": 64, "steps": 30_000, "width": 64, "imitation_batch_size": 128}
    folder = train(**tiny_run | sizes, imitation=1)
    assert evaluate(folder, "first-steps", seeds=range(100)).win_rate > 0.3


@quick
def test_ppo_learns_what_is_rewarded(tiny_run):
    """The teacher's bonus is a reward that can be learnt in seconds."""
    sizes = {"num_envs": 64, "steps": 6_000, "n_epochs": 1}
    folder = train(**tiny_run | sizes, teacher="passive", teacher_bonus=20, learning_rate=3e-3)
    env = gym.make_vec("ZWar/Heroes-v0", 64, scenario="first-steps", view="entities")
    policy, agreed = load_policy(folder), []
    observations, _ = env.reset(seed=1)
    for _ in range(10):
        agreed.append(policy.act(observations) == env.bot_actions("passive"))
        observations = env.step(env.bot_actions("passive"))[0]
    assert np.mean(agreed) > 0.9


def test_a_run_leaves_its_files_and_its_figures_can_be_had_again(tiny_run, capsys):
    folder = train(**tiny_run | {"eval_episodes": 10}, imitation=0.5, seed=5)
    description, results = (
        json.loads((folder / name).read_text()) for name in ("policy.json", "results.json")
    )
    assert description["env_id"] == "ZWar/Heroes-v0"
    assert description["layout_hash"] == describe_game(RULESET, "entities")["layout_hash"]
    assert (description["seed"], description["steps"], description["config"]["width"]) == (5, 256, 16)
    assert (folder / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert b"train/approx_kl" in next(folder.glob("events.out.*")).read_bytes()
    assert list(results) == ["trained", "scripted", "random"]
    again = evaluate(folder, "first-steps", seeds=seed_list(10))
    assert again.summary() | {"steps": 256, "checksum": description["checksum"]} == results["trained"]
    assert f"trained  {again}" in capsys.readouterr().out


@quick
def test_a_seed_fixes_a_run_and_no_folder_is_overwritten(tiny_run):
    first, second, third = (train(**tiny_run, seed=seed, name="run") for seed in (0, 0, 1))
    assert [first.name, second.name, third.name] == ["run", "run-2", "run-3"]
    assert (flat_weights(first) == flat_weights(second)).all()
    assert (flat_weights(first) != flat_weights(third)).any()


@quick
@pytest.mark.parametrize("path", CONFIGS, ids=lambda path: path.stem)
def test_every_config_trains(tiny_run, path):
    del tiny_run["scenario"]
    options = read_config(path)
    fewer = {name: 1 for name in ("snapshots", "league_episodes", "num_levels") if name in options}
    folder = train(path, **tiny_run | fewer | {"exploiters": 0, "league_episodes": 1, "turn_limit": 2})
    assert described(folder)["steps"] > 0


@quick
def test_a_checkpoint_is_an_opponent_and_a_start(tiny_run, checkpoint):
    game = {"scenario": "deathmatch", "side": "agent", "opponent": (str(checkpoint),)}
    folder = train(**tiny_run | game, init=str(checkpoint), learning_rate=1e-6)
    assert 0 < abs(flat_weights(folder) - flat_weights(checkpoint)).max() < 1e-4


@quick
def test_a_checkpoint_may_teach_and_the_loss_to_it_falls(tiny_run, tmp_path):
    teacher = saved_network(tmp_path / "Tutor", "heroes")
    folder = train(
        **tiny_run | {"num_envs": 64, "steps": 16000}, teacher=teacher, imitation=1, imitation_batch_size=64
    )
    losses = [event.value for event in EventAccumulator(str(folder)).Reload().Scalars("train/teacher_loss")]
    assert losses[-1] < 0.6 * losses[0]
    teacher.unlink()
    assert described(resume(folder, steps=9000))["players"][0]["name"] == str(teacher)


@quick
def test_delegated_decisions_are_the_bots_wherever_the_checkpoint_plays(tiny_run):
    game = {"scenario": "hold-out", "side": "director", "turn_limit": 4}
    folder = train(**tiny_run | game | {"eval_episodes": 8}, delegate=["Chase", "step"])
    assert set(described(folder)["delegate"]) == set(load_policy(folder).delegate) == {"step", "chase"}
    usual, alone = (evaluate(folder, **game, seeds=seed_list(8), delegate=kinds) for kinds in (None, ()))
    assert usual.counts["length"].sum() < alone.counts["length"].sum()
    assert (set(usual.delegate), alone.delegate) == ({"step", "chase"}, ())
    assert usual.summary().items() < json.loads((folder / "results.json").read_text())["trained"].items()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"delegate": "steps"}, "did you mean 'step'"),
        ({"width": 16384}, "width must be from 1 to"),
        ({"teacher": "absent/run", "imitation": 1}, "absent/run"),
        ({"init": "absent"}, "no checkpoint"),
        ({"mirror": 0.5, "num_envs": 1}, "at least two games"),
        ({"lerning_rate": 1}, "did you mean 'learning_rate'"),
        ({"opponent": object()}, "a name or a list of names"),
    ],
)
def test_a_mistake_makes_no_folder(tiny_run, tmp_path, options, message):
    with pytest.raises(ValueError, match=message):
        train(**tiny_run | options)
    assert not list(tmp_path.iterdir())


@quick
def test_options_may_be_python_values_and_override_a_file(tiny_run, tmp_path):
    (file := tmp_path / "run.toml").write_text("seed = 4\nsteps = 1M\nmix = ['lockdown', 'detours']")
    values = {"scenario": "generated", "out": tmp_path / "here", "size": (20, 30), "set": {"turn_limit": 3}}
    folder = train(file, **tiny_run | values)
    config = described(folder)["config"]
    assert folder == tmp_path / "here" / "generated-heroes"
    assert [config[key] for key in ("seed", "steps", "mix", "size")] == [4, 256, [], "20x30"]
    folder = train(**tiny_run | {"scenario": "supply-run"}, xp=9, perks={"kat": ["kip-up"], "sam": "dodgy"})
    assert described(folder)["config"]["perks"] == ["kat=kip-up", "sam=dodgy"]


@quick
@pytest.mark.skipif(not os.path.isdir("/proc/self/task"), reason="counts threads as Linux lists them")
def test_a_run_that_fails_leaves_no_thread_or_open_games(tiny_run, monkeypatch):
    def fail(*_):
        raise KeyboardInterrupt

    made, reset = [], SideVectorEnv.reset
    options = tiny_run | {"scenario": "hold-out", "threads": 2, "num_envs": 32, "mirror": 0.5}
    train(**options)  # libraries may start threads that stay
    before = len(os.listdir("/proc/self/task")), threading.active_count()
    monkeypatch.setattr(SideVectorEnv, "reset", lambda env, **given: made.append(env) or reset(env, **given))
    monkeypatch.setattr(Bar, "show", fail)
    with pytest.raises(KeyboardInterrupt) as kept:  # with its frames, as a notebook keeps them
        train(**options)
    assert kept.traceback
    assert [env.closed for env in made] == [True] * 5
    assert len(os.listdir("/proc/self/task")) <= before[0]
    assert threading.active_count() <= before[1]


def test_the_first_budget_to_run_out_counts(monkeypatch):
    clock = [0]
    monkeypatch.setattr(runs.time, "monotonic", lambda: clock[0])
    budget = runs.Budget(1000, 2)
    clock[0] = 30
    assert [budget.used(steps) for steps in (0, 500, 5000)] == [0.25, 0.5, 1]
