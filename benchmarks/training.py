"""Time `zwar train` against stock MaskablePPO on a DummyVecEnv, with the same width, rollouts and epochs."""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from typing import Any
from unittest.mock import patch

import gymnasium as gym
from sb3_contrib import MaskablePPO
from scripts import run
from stable_baselines3.common.vec_env import DummyVecEnv

from zwar_agents.training.config import TrainConfig
from zwar_agents.training.run import train
from zwar_env.envs.registry import env_id_for
from zwar_env.envs.sb3 import SideVecEnv


def ours(config: TrainConfig) -> tuple[float, float]:
    """Steps a second, and the share of the time spent in the environment and its bot."""
    spent = 0.0

    def timed(method: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            nonlocal spent
            start = time.perf_counter()
            result = method(*arguments)
            spent += time.perf_counter() - start
            return result

        return call

    with ExitStack() as stack, redirect_stdout(sys.stderr):
        for name in ("step_async", "step_wait", "bot_actions"):
            stack.enter_context(patch.object(SideVecEnv, name, timed(getattr(SideVecEnv, name))))
        folder = train(config)
    saved = json.loads((folder / "policy.json").read_text(encoding="utf-8"))
    return saved["steps"] / saved["seconds"], spent / saved["seconds"]  # start-up is left out


def stock(config: TrainConfig) -> float:
    envs = DummyVecEnv(
        [lambda: gym.make(env_id_for(config.scenario_name, config.side), scenario=config.scenario_name)]
        * config.num_envs
    )
    model = MaskablePPO(
        "MultiInputPolicy",
        envs,
        n_steps=config.n_steps,
        batch_size=config.batch_size,
        n_epochs=config.n_epochs,
        policy_kwargs={"net_arch": [config.width] * 2},
        device="cpu",
    )
    start = time.perf_counter()
    model.learn(config.steps or 0)
    return model.num_timesteps / (time.perf_counter() - start)


def main(rounds: int = 3, rollouts: int = 6) -> None:
    """Print the medians of `rounds` runs of each trainer, each of so many `rollouts`."""
    if rounds < 1:
        raise ValueError(f"rounds must be at least 1, not {rounds}")
    defaults = TrainConfig()
    steps = rollouts * defaults.num_envs * defaults.n_steps
    with tempfile.TemporaryDirectory() as folder:
        config = TrainConfig(steps=steps, eval_episodes=0, out=folder)
        timings = [(*ours(config), stock(config)) for _ in range(rounds)]
    rate, share, baseline = (statistics.median(column) for column in zip(*timings, strict=True))
    print(f"zwar train: {rate:,.0f} steps/s, of which the environment takes {share:.1%} of the time")
    print(f"stock MaskablePPO: {baseline:,.0f} steps/s; ratio {rate / baseline:.2f}")


if __name__ == "__main__":
    run(main)
