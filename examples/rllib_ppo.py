"""Masked multi-agent PPO in RLlib, with remote env runners. Needs the `ray` extra."""

from pathlib import Path

import ray
import tyro
from ray.rllib.algorithms import Algorithm

from zwar_agents.rllib import ppo_config


def main(
    checkpoint: Path = Path("runs/rllib"),
    scenario: str = "hold-out",
    iterations: int = 10,
    env_runners: int = 1,
    batch: int = 4096,
    address: str = "local",
    resume: bool = False,
) -> None:
    """Train every side at once, and save after each iteration.

    Args:
        checkpoint: The folder to save in.
        scenario: A built-in mission, or a TOML file.
        iterations: How many batches to learn from.
        env_runners: How many remote processes play the games.
        batch: The least number of decisions in a batch.
        address: A Ray cluster's address; "local" starts one.
        resume: Go on from the checkpoint, with its scenario, runners and batch.
    """
    if checkpoint.exists() != resume:
        raise SystemExit(f"{checkpoint} does not exist" if resume else f"{checkpoint} exists: pass --resume")
    folder = str(checkpoint.resolve())
    ray.init(address=address)
    if resume:
        algorithm = Algorithm.from_checkpoint(folder)
    else:
        config = ppo_config(scenario, env_runners=env_runners, shaping=1.0)
        algorithm = config.training(
            train_batch_size_per_learner=batch, minibatch_size=batch // 8
        ).build_algo()
    for _ in range(iterations):
        played = algorithm.train()["env_runners"]
        algorithm.save_to_path(folder)
        returns = {
            agent: round(float(mean), 2) for agent, mean in played["agent_episode_returns_mean"].items()
        }
        print(
            f"iteration {algorithm.iteration}: {played['num_env_steps_sampled_lifetime']:.0f} steps", returns
        )
    algorithm.stop()


if __name__ == "__main__":
    tyro.cli(main)
