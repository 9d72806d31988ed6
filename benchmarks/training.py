"""Time `zwar train`, on one thread and on two, against stock MaskablePPO on a DummyVecEnv and one thread."""

import statistics
import sys
import tempfile
import time
from contextlib import closing, redirect_stdout

import gymnasium as gym
import torch
from sb3_contrib import MaskablePPO
from scripts import run
from stable_baselines3.common.vec_env import DummyVecEnv

from zwar_agents import train
from zwar_agents.training.config import TrainConfig
from zwar_agents.training.hardware import keep_freed_memory

SCENARIO = "supply-run"
# The yardstick's own, so that it does not move with the defaults of `zwar train`.
NUM_ENVS, N_STEPS, BATCH_SIZE, N_EPOCHS, WIDTH = 512, 32, 1024, 1, 128


def ours(threads: int, rollouts: int) -> float:
    """Steps a second with the default options. Start-up is left out."""
    defaults = TrainConfig()
    steps = rollouts * defaults.num_envs * defaults.n_steps
    with tempfile.TemporaryDirectory() as out, redirect_stdout(sys.stderr):
        folder = train(scenario=SCENARIO, steps=steps, threads=threads, eval_episodes=0, out=out)
        last = (folder / "curve.csv").read_text(encoding="utf-8").splitlines()[-1].split(",")
    return int(last[0]) / float(last[1])


def stock(rollouts: int) -> float:
    with closing(DummyVecEnv([lambda: gym.make("ZWar/Heroes-v0", scenario=SCENARIO)] * NUM_ENVS)) as envs:
        model = MaskablePPO(
            "MultiInputPolicy",
            envs,
            n_steps=N_STEPS,
            batch_size=BATCH_SIZE,
            n_epochs=N_EPOCHS,
            policy_kwargs={"net_arch": [WIDTH] * 2},
            device="cpu",
        )
        start = time.perf_counter()
        model.learn(rollouts * NUM_ENVS * N_STEPS)
        return model.num_timesteps / (time.perf_counter() - start)


def main(rounds: int = 3, rollouts: int = 15, stock_rollouts: int = 6) -> None:
    """Print the medians of `rounds` runs of each trainer, each of so many rollouts."""
    if min(rounds, rollouts, stock_rollouts) < 1:
        raise ValueError("rounds and rollouts must be at least 1")
    torch.set_num_threads(1)
    keep_freed_memory()  # for both alike
    timings = [(ours(1, rollouts), ours(2, rollouts), stock(stock_rollouts)) for _ in range(rounds)]
    one, two, baseline = (statistics.median(column) for column in zip(*timings, strict=True))
    print(f"stock MaskablePPO, one thread: {baseline:,.0f} steps/s")
    print(f"zwar train, one thread: {one:,.0f} steps/s; {one / baseline:.2f} times stock")
    print(f"zwar train, two threads: {two:,.0f} steps/s; {two / one:.2f} times one thread")


if __name__ == "__main__":
    run(main)
