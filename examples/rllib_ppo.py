"""Masked multi-agent PPO in RLlib, with remote env runners. Needs the `ray` extra."""

from pathlib import Path

import ray
import tyro
from ray.rllib.algorithms import Algorithm

from zwar_agents import evaluate, seed_list
from zwar_agents.rllib import RLlibPolicy, imitate, ppo_config


def main(
    checkpoint: Path = Path("runs/rllib"),
    scenario: str = "first-steps",
    iterations: int = 20,
    env_runners: int = 1,
    batch: int = 4096,
    address: str = "local",
    resume: bool = False,
    imitation: int = 2_000_000,
    episodes: int = 500,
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
        imitation: How many decisions of the scripted bot to learn before PPO.
        episodes: Reserved seeds on which each side meets the scripted bot at the end.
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
            train_batch_size_per_learner=batch, minibatch_size=batch // 8, lr=5e-5 if imitation else 3e-4
        ).build_algo()
        imitate(algorithm, imitation)
        algorithm.save_to_path(folder)
    for _ in range(iterations):
        played = algorithm.train()["env_runners"]
        algorithm.save_to_path(folder)
        returns = {
            agent: round(float(mean), 2) for agent, mean in played["agent_episode_returns_mean"].items()
        }
        print(
            f"iteration {algorithm.iteration}: {played['num_env_steps_sampled_lifetime']:.0f} steps", returns
        )
    trained_on, sides = algorithm.config.env_config["scenario"], sorted(algorithm.config.policies)
    algorithm.stop()
    for side in sides:
        print(
            f"{side}:", evaluate(RLlibPolicy(folder, side), trained_on, side=side, seeds=seed_list(episodes))
        )


if __name__ == "__main__":
    tyro.cli(main)
