"""Two Agents learn their duel by masked DQN in Tianshou. Needs the `tianshou` extra.

Tianshou's own multi-agent collector stores, after an Agent's move, the observation of whoever is asked next,
and only the reward of that step. A DQN target would then take the rival's position for the Agent's own, and
an Agent would never learn of a result that came on the rival's turn. So each Agent has a buffer of its own
here, whose transitions run from one of its decisions to its next.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import torch
import tyro
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Batch, ReplayBuffer
from tianshou.utils.net.common import Net
from tianshou.utils.torch_utils import policy_within_training_step

import zwar_env

GAMMA, BATCH = 0.999, 64
STEPS_AN_UPDATE = 20


def transitions(env: Any, choose: Callable[[str, Any], int]) -> Iterator[tuple[str, Any]]:
    """Play out an episode, and yield each transition with its Agent once its end is known."""
    decided: dict[str, dict[str, Any]] = {}
    for agent in env.agent_iter():
        # The reward is all that the Agent has earned since its last decision. At the end, both are shown it.
        observation, reward, terminated, truncated, _ = env.last()
        seen = Batch(obs=observation["observation"], mask=observation["action_mask"].astype(bool))
        if agent in decided:
            ending = {"terminated": terminated, "truncated": truncated}
            yield agent, Batch(**decided[agent], **ending, rew=reward, obs_next=seen, info={})
        action = None if terminated or truncated else choose(agent, seen)
        decided[agent] = {"obs": seen, "act": action}
        env.step(action)


def learner(env: Any, agent: str) -> Any:
    actions = env.action_space(agent)
    shapes = {"state_shape": env.observation_space(agent)["observation"].shape, "action_shape": actions.n}
    policy = DiscreteQLearningPolicy(
        model=Net(**shapes, hidden_sizes=[128, 128]), action_space=actions, eps_inference=0.2
    )
    return DQN(policy=policy, optim=AdamOptimizerFactory(lr=3e-4), gamma=GAMMA, target_update_freq=100)


def main(steps: int = 50_000) -> None:
    """Train for whole episodes, until there have been at least `steps` decisions."""
    # The network reads one vector, so the flat view is the one that loses nothing.
    env = zwar_env.aec_env(scenario="deathmatch", view="flat", on_illegal="raise")
    learners = {agent: learner(env, agent) for agent in env.possible_agents}
    buffers = {agent: ReplayBuffer(5_000) for agent in env.possible_agents}

    def choose(agent: str, seen: Any) -> int:
        policy, batch = learners[agent].policy, Batch(obs=Batch.stack([seen]), info=np.array([None]))
        with torch.no_grad():
            return int(policy.add_exploration_noise(policy(batch).act, batch)[0])

    played = episodes = updates = 0
    while played < steps:
        env.reset(seed=None if episodes else 0)
        for agent, transition in transitions(env, choose):
            buffers[agent].add(transition)
            played += 1
            if played % STEPS_AN_UPDATE == 0 and len(buffers[agent]) >= BATCH:
                with policy_within_training_step(learners[agent].policy):
                    learners[agent].update(buffers[agent], BATCH)
                updates += 1
        episodes += 1
    print(f"{played} steps, {episodes} episodes, {updates} updates")


if __name__ == "__main__":
    tyro.cli(main)
