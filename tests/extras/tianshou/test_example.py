import re
import runpy
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest
import torch
from tianshou.data import ReplayBuffer

import zwar_env

EXAMPLE = runpy.run_path(str(Path(__file__).parents[3] / "examples" / "tianshou_dqn.py"))


def test_the_example_trains_through_whole_episodes(capsys):
    """An illegal action would raise."""
    EXAMPLE["main"](steps=600)
    steps = re.search(r"(\d+) steps, [1-9]\d* episodes, [1-9]\d* updates", capsys.readouterr().out)[1]
    assert int(steps) >= 600


def test_each_agents_targets_use_its_own_next_decision_and_its_own_result():
    env = zwar_env.aec_env("deathmatch", view="flat", on_illegal="raise")
    env.reset(seed=0)
    buffers = {agent: ReplayBuffer(5_000) for agent in env.agents}
    shown = {agent: [] for agent in env.agents}

    def choose(agent, seen):
        assert agent == env.agent_selection
        shown[agent].append(env.observe(agent)["observation"])
        return env.bot_action()

    for agent, transition in EXAMPLE["transitions"](env, choose):
        buffers[agent].add(transition)
    results = {seat.agent: env.game.rewards()[seat.name] for seat in env.game.level.seats}
    assert sorted(results.values()) == [-1, 1]

    for agent, buffer in buffers.items():
        batch, indices = buffer.sample(0)
        assert np.array_equal(batch.obs.obs, shown[agent])
        assert all(np.array_equal(one.obs_next.obs, other.obs.obs) for one, other in pairwise(batch))
        assert batch.terminated.tolist() == [False] * (len(batch) - 1) + [True]

        dqn = EXAMPLE["learner"](env, agent)
        targets = dqn._preprocess_batch(batch, buffer, indices).returns.flatten()
        with torch.no_grad():
            values = dqn.policy.model(batch.obs.obs[1:])[0].numpy()
        best = np.where(batch.obs.mask[1:], values, -np.inf).max(axis=1)
        assert targets.tolist() == pytest.approx([*EXAMPLE["GAMMA"] * best, results[agent]], abs=1e-5)
