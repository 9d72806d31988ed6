"""A policy of your own, scored on a suite beside the baselines.

python examples/custom_policy.py
zwar eval --suite agent-z --policy examples.custom_policy:Gunslinger
"""

import numpy as np
import tyro
from numpy.typing import NDArray

import zwar_env
from zwar_agents import run_suite
from zwar_env.envs.runner.policy import Observations


class Gunslinger:
    """Attacks whatever it can, and otherwise waits on alert."""

    view = "local"

    def __init__(self) -> None:
        layout = zwar_env.observation_layout()
        self.liking = np.zeros(sum(map(len, layout.actions.values())))
        for block, liking in {"aim": 4, "fire": 3, "melee": 2, "alert": 1}.items():
            self.liking[layout.actions[block]] = liking
        self.rng = np.random.default_rng(0)

    def act(
        self, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]
    ) -> NDArray[np.intp]:
        mask = observations["action_mask"]
        scores = np.where(mask, self.liking + self.rng.random(mask.shape), -np.inf)
        return np.asarray(scores.argmax(axis=1))


def main(suite: str = "agent-z", episodes: int | None = None, out: str | None = None) -> None:
    """Print the table. `out` is a new folder for the JSON, the CSV and the plot."""
    print(run_suite(suite, Gunslinger(), episodes=episodes, out=out))


if __name__ == "__main__":
    tyro.cli(main)
