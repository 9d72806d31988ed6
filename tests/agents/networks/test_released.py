"""The networks that the checkpoints of release 0.1.0 hold."""

import re

import gymnasium as gym
import numpy as np
import pytest
import torch
from torch.utils._python_dispatch import TorchDispatchMode

from zwar_agents.networks.released.generic import released_network
from zwar_agents.networks.released.zwar import STEPS, Network
from zwar_env import Game, observation_layout
from zwar_env.core.squares import DIRECTIONS

LAYOUT = observation_layout()


@pytest.mark.parametrize(("env_id", "planes"), [("Heroes", False), ("Director", True), ("AgentZ", False)])
def test_the_network_scores_each_legal_id_once_whatever_the_batch(env_id, planes):
    network, env = Network(LAYOUT, 16, planes), gym.make_vec(f"ZWar/{env_id}-v0", 32)
    observations, _ = env.reset(seed=0)
    for _ in range(30):
        read = {key: torch.as_tensor(array) for key, array in observations.items()}
        choices, values = network(read)
        scored = np.zeros_like(observations["action_mask"])
        np.add.at(scored, (choices.rows.numpy(), choices.actions.numpy()), 1)
        assert (scored == observations["action_mask"]).all()
        actions = choices.sample(np.random.default_rng(0))
        alone, value = network({key: tensor[-1:] for key, tensor in read.items()})
        torch.testing.assert_close(alone.log_prob(actions[-1:]), choices.log_prob(actions)[-1:])
        torch.testing.assert_close(value, values[-1:])
        observations = env.step(env.bot_actions())[0]


def test_directions_are_the_engines():
    game = Game("first-steps")
    for index, (dx, dy) in enumerate(STEPS[: len(DIRECTIONS)]):
        assert (
            game.action_name(LAYOUT.actions["move"][index])
            == f"move {['', 'S', 'N'][dy]}{['', 'E', 'W'][dx]}"
        )


@pytest.mark.parametrize(
    ("scenario", "side"), [("supply-run", "heroes"), ("hold-out", "director"), ("plague-house", "heroes")]
)
def test_a_pass_needs_nothing_that_mps_lacks(scenario, side):
    """It has no float64 and no scattered maximum of integers, and its layers may fail on empty tensors."""
    lacking, empties = set(), []

    class Watch(TorchDispatchMode):
        def __torch_dispatch__(self, operation, types, args=(), kwargs=None):
            name, tensors = operation.__name__, [each for each in args if isinstance(each, torch.Tensor)]
            is_empty = any(not each.numel() for each in tensors)
            empties.append(is_empty)
            if (
                any(each.dtype == torch.float64 for each in tensors)
                or (name.startswith(("scatter", "index_add")) and not tensors[0].is_floating_point())
                or (is_empty and re.match("(add)?mm|relu|threshold|amax|sum|linalg", name))
            ):
                lacking.add(name)
            return operation(*args, **(kwargs or {}))

    env = gym.make_vec("ZWar/Heroes-v0", 2, scenario=scenario, side=side)
    network = released_network(env.runner.layout, 8, True)
    observations, _ = env.reset(seed=0)
    for step in range(12):
        if step % 2:  # nobody in sight
            observations["features"] = np.zeros_like(observations["features"])
        with Watch():
            choices, values = network({key: torch.as_tensor(array) for key, array in observations.items()})
            (
                choices.log_prob(choices.sample(np.random.default_rng(0))) + choices.entropy() + values
            ).sum().backward()
            assert choices.mode().dtype == torch.int64
        observations = env.step(env.bot_actions())[0]
    assert (lacking, any(empties)) == (set(), True)
