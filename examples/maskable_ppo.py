"""Stock MaskablePPO on the native batch, then judged on reserved seeds. Needs the `train` extra."""

from typing import Any

import gymnasium as gym
import tyro
from sb3_contrib import MaskablePPO

import zwar_env

GAMMA = 0.999  # an episode is hundreds of decisions, so the default of 0.99 would erase the win


def main(steps: int = 200_000, episodes: int = 100) -> None:
    options: dict[str, Any] = {"scenario": "first-steps", "on_illegal": "raise"}
    envs = zwar_env.sb3_vec_env("ZWar/Heroes-v0", num_envs=32, seed=0, shaping=1.0, gamma=GAMMA, **options)
    model = MaskablePPO("MultiInputPolicy", envs, gamma=GAMMA, n_steps=64, batch_size=512, n_epochs=3, seed=0)
    model.learn(steps)

    env, wins = gym.make("ZWar/Heroes-v0", **options), 0
    for seed in zwar_env.evaluation_seeds(episodes):
        observation, info = env.reset(options={"seeds": [seed]})
        while "is_success" not in info:
            action, _ = model.predict(observation, action_masks=observation["action_mask"])
            observation, _, _, _, info = env.step(action)
        wins += info["is_success"]
    print(f"won {wins} of {episodes}")


if __name__ == "__main__":
    tyro.cli(main)
