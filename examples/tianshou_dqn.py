"""Two Agents learn their duel by masked DQN in Tianshou. Needs the `tianshou` extra."""

from typing import Any

import tyro
from tianshou.algorithm import DQN
from tianshou.algorithm.modelfree.dqn import DiscreteQLearningPolicy
from tianshou.algorithm.multiagent.marl import MultiAgentOffPolicyAlgorithm
from tianshou.algorithm.optim import AdamOptimizerFactory
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv, PettingZooEnv
from tianshou.trainer import OffPolicyTrainerParams
from tianshou.utils.net.common import Net

import zwar_env

GAMES = 4


class Duel(PettingZooEnv):
    def __init__(self) -> None:
        # Tianshou keeps only `observation` and the mask, so the flat view is the one that loses nothing.
        super().__init__(zwar_env.aec_env(scenario="deathmatch", view="flat", on_illegal="raise"))

    def step(self, action: Any) -> tuple[Any, ...]:
        # Its buffer would pad the keys that only an episode's last info has with None, and then refuse them.
        *outcome, _ = super().step(action)
        return *outcome, {}


def learner(env: Any) -> Any:
    shapes = {"state_shape": env.observation_space["observation"].shape, "action_shape": env.action_space.n}
    policy = DiscreteQLearningPolicy(
        model=Net(**shapes, hidden_sizes=[128, 128]), action_space=env.action_space, eps_training=0.2
    )
    return DQN(policy=policy, optim=AdamOptimizerFactory(lr=3e-4), gamma=0.999, target_update_freq=100)


def main(steps: int = 50_000) -> None:
    env = Duel()
    both = MultiAgentOffPolicyAlgorithm(algorithms=[learner(env) for _ in env.agents], env=env)
    buffer = VectorReplayBuffer(10_000, GAMES)
    collector = Collector(both, DummyVectorEnv([Duel] * GAMES), buffer, exploration_noise=True)
    result = both.run_training(
        OffPolicyTrainerParams(
            training_collector=collector,
            max_epochs=1,
            epoch_num_steps=steps,
            collection_step_num_env_steps=200,
            update_step_num_gradient_steps_per_sample=0.05,
        )
    )
    print(f"{result.train_step} steps, {result.train_episode} episodes, {result.update_step} updates")


if __name__ == "__main__":
    tyro.cli(main)
