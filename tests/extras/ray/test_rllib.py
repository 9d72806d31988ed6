import os
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import ray
import torch
from ray.rllib.env.multi_agent_episode import MultiAgentEpisode

import zwar_env
from support.environments import same
from zwar_agents.evaluation.evaluation import evaluate, seed_list
from zwar_agents.rllib import RLlibPolicy, imitate, ppo_config
from zwar_env.envs.rllib import RLlibEnv

EXAMPLE = Path(__file__).parents[3] / "examples" / "rllib_ppo.py"


@pytest.fixture(scope="module")
def trained(ray_address, tmp_path_factory):
    """One iteration of a director game, in which an illegal action would raise."""
    folder = tmp_path_factory.mktemp("rllib") / "checkpoint"
    config = ppo_config("hold-out", env_runners=2, turn_limit=2, shaping=1.0)
    config.training(train_batch_size_per_learner=400, minibatch_size=100, num_epochs=1)
    with ray.init(address=ray_address):
        algorithm = config.build_algo()
        try:
            first = {side: algorithm.get_module(side).logits.weight.clone() for side in config.policies}
            result = algorithm.train()
            last = {side: algorithm.get_module(side).logits.weight.clone() for side in config.policies}
            runners = algorithm.env_runner_group.foreach_env_runner(
                lambda _: os.getpid(), local_env_runner=False
            )
            algorithm.save_to_path(str(folder))
        finally:
            algorithm.stop()
    return {"folder": folder, "first": first, "last": last, "result": result, "runners": runners}


def test_both_sides_learn_from_remote_runners(trained):
    assert len(set(trained["runners"]) - {os.getpid()}) == 2
    assert trained["result"]["env_runners"]["num_env_steps_sampled_lifetime"] >= 400
    for side in ("heroes", "director"):
        assert np.isfinite(trained["result"]["learners"][side]["total_loss"])
        assert not torch.equal(trained["first"][side], trained["last"][side])


@pytest.mark.parametrize("side", ["heroes", "director"])
def test_a_checkpoint_is_a_policy(trained, side):
    policy = RLlibPolicy(trained["folder"], side)
    assert torch.equal(policy.module.logits.weight, trained["last"][side])
    evaluation = evaluate(policy, "hold-out", side=side, seeds=seed_list(4, reserved=False), turn_limit=3)
    assert evaluation.counts["length"].min() > 0
    assert not ray.is_initialized()


def test_the_example_restores_in_a_fresh_process_and_trains_on(trained, ray_address, tmp_path):
    folder = shutil.copytree(trained["folder"], tmp_path / "moved")
    arguments = [
        "--checkpoint",
        folder,
        "--resume",
        "--iterations",
        "1",
        "--episodes",
        "1",
        "--address",
        ray_address,
    ]
    done = subprocess.run(
        [sys.executable, EXAMPLE, *arguments],
        capture_output=True,
        text=True,
        timeout=500,
    )
    assert done.returncode == 0, done.stderr
    steps = int(re.search(r"iteration 2: (\d+) steps", done.stdout)[1])
    assert steps >= trained["result"]["env_runners"]["num_env_steps_sampled_lifetime"] + 400
    for side, before in trained["last"].items():  # a few small steps from the saved weights
        after = RLlibPolicy(folder, side).module.logits.weight
        assert 0 < (after - before).abs().mean() < before.abs().mean() / 4


def test_the_example_begins_a_run_and_overwrites_none(ray_address, tmp_path, capsys):
    main = runpy.run_path(str(EXAMPLE))["main"]
    try:
        brief = {"iterations": 1, "env_runners": 0, "batch": 200, "imitation": 1, "episodes": 2}
        main(tmp_path / "duel", "deathmatch", address=ray_address, **brief)
    finally:
        ray.shutdown()
    assert re.search(r"iteration 1: \d+ steps .*agent_1", capsys.readouterr().out)
    assert RLlibPolicy(tmp_path / "duel", "agent").view == "entities"
    with pytest.raises(SystemExit, match="--resume"):
        main(tmp_path / "duel", address=ray_address)


def test_imitation_reaches_the_learner_and_the_runners(ray_address, tmp_path):
    torch.manual_seed(0)
    with ray.init(address=ray_address):
        algorithm = ppo_config("first-steps", env_runners=1).debugging(seed=0).build_algo()
        imitate(algorithm, 250_000)
        remote = algorithm.env_runner_group.foreach_env_runner(
            lambda runner: runner.module["heroes"].logits.weight.detach(), local_env_runner=False
        )
        algorithm.save_to_path(str(tmp_path))
        algorithm.stop()
    assert torch.equal(remote[0], (policy := RLlibPolicy(tmp_path)).module.logits.weight)
    assert evaluate(policy, "first-steps", seeds=seed_list(100, reserved=False)).win_rate > 0.2


@pytest.mark.parametrize("view", ["local", "entities"])
def test_the_recipe_learns_to_cross_a_yard(ray_address, tmp_path, view):
    """With no shaping, so the win must reach the moves that earned it."""
    wall, floor = "+-" * 5 + "+", "|. . . . .|"
    yard = {
        "name": "yard",
        "map": "\n".join([wall, floor, "+ " * 5 + "+", floor, wall]),
        "heroes": [{"name": "sam", "at": "a1"}, {"name": "kat", "at": "a2"}],
        "goals": [{"kind": "reach", "at": ["e1", "e2"]}],
        "turn_limit": 1,
    }
    config = ppo_config(yard, env_runners=0, view=view).debugging(seed=0)
    config.training(train_batch_size_per_learner=1000, minibatch_size=100, lr=1e-3)
    with ray.init(address=ray_address):
        algorithm = config.build_algo()
        returns = [algorithm.train()["env_runners"]["agent_episode_returns_mean"]["hero_0"] for _ in range(8)]
        algorithm.save_to_path(str(tmp_path))
        algorithm.stop()
    assert returns[0] < -0.5 < 0.5 < returns[-1]
    assert evaluate(RLlibPolicy(tmp_path), yard, seeds=[0]).wins == 1


@pytest.mark.parametrize("scenario", ["first-steps", "hold-out", "deathmatch"])
@pytest.mark.parametrize("options", [{}, {"view": "entities", "delegate": "step, chase, order"}])
def test_every_agent_that_acted_gets_the_result(scenario, options):
    env = RLlibEnv({"scenario": scenario} | options)
    seen, _ = env.reset(seed=0)
    returns, over = {}, False
    while not over:
        (agent,) = seen
        assert seen[agent] in env.observation_spaces[agent]
        returns.setdefault(agent, 0)
        seen, rewards, terminated, _, infos = env.step({agent: env.env.runner.bot_actions("scripted")[0]})
        returns = {agent: total + rewards[agent] for agent, total in returns.items()}
        over = terminated["__all__"]
    assert returns == {agent: infos[agent]["result"] for agent in env.possible_agents}
    assert all(terminated[agent] and agent in seen for agent in returns)


def test_mistakes_are_named(trained, tmp_path):
    with pytest.raises(zwar_env.ScenarioError, match="hold-out"):
        ppo_config("hold-up")
    with pytest.raises(ValueError, match="local view"):
        ppo_config(view="flat")
    with pytest.raises(ValueError, match="no RLlib checkpoint"):
        RLlibPolicy(tmp_path)
    with pytest.raises(ValueError, match="director, heroes"):
        RLlibPolicy(trained["folder"], "agent")


@pytest.mark.parametrize("cap", [None, 40])
def test_rllibs_episodes_hold_each_agents_own_transitions(cap):
    """As in PettingZoo's cycle: from a decision to the same agent's next, with all that it earned between."""
    options = {"scenario": "deathmatch", "turn_limit": 3, "shaping": 1.0, "max_cycles": cap}
    env, cycle = RLlibEnv(options), zwar_env.aec_env(**options)
    seen, infos = env.reset(seed=0)
    episode = MultiAgentEpisode(agent_to_module_mapping_fn=lambda agent, _: agent)
    episode.add_env_reset(observations=seen, infos=infos)
    cycle.reset(seed=0)
    turns = {agent: [] for agent in cycle.agents}
    for agent in cycle.agent_iter():
        observation, reward, terminated, truncated, _ = cycle.last()
        turns[agent].append((observation, reward))
        action = None if terminated or truncated else cycle.bot_action()
        cycle.step(action)
        if action is not None:
            seen, rewards, terminateds, truncateds, infos = env.step({agent: action})
            episode.add_env_step(
                seen, {agent: action}, rewards, infos, terminateds=terminateds, truncateds=truncateds
            )
    for agent, own in turns.items():
        kept = episode.agent_episodes[agent]
        assert same(list(kept.get_observations()), [observation for observation, _ in own])
        assert list(kept.get_rewards()) == pytest.approx([reward for _, reward in own[1:]], abs=1e-5)
        assert (kept.is_terminated, kept.is_truncated) == (cap is None, cap is not None)
