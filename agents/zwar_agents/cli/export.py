"""`zwar export`."""

from dataclasses import dataclass
from typing import Literal

import tyro

from ..evaluation.evaluation import seed_list
from ..exporting import export_minari
from ..options.game import GameOptions
from .flags import Command


@dataclass(frozen=True, kw_only=True)
class Export(GameOptions, Command):
    """Write a policy's games, masks included, as a Minari dataset."""

    dataset: tyro.conf.Positional[str]
    """The new dataset's id, such as zwar/scripted-v0. It goes to ~/.minari, or MINARI_DATASETS_PATH."""
    policy: str = "scripted"
    """A bot, search, pretrained, a checkpoint's path, or module:name."""
    episodes: int = 100
    """How many seeds to play."""
    seed: int = 0
    """Which list of training seeds. Two lists share no episode."""
    view: Literal["local", "board", "flat", "entities"] = "local"
    """The observations to store."""

    def run(self) -> int:
        seeds = seed_list(self.episodes, self.seed, reserved=False)
        dataset = export_minari(
            self.dataset, self.policy, side=self.side, seeds=seeds, view=self.view, **self.env_options()
        )
        size = f"{dataset.total_episodes} episodes, {dataset.total_steps} steps"
        print(f"{self.dataset}: {size}, {dataset.storage.get_size():.0f} MB in {dataset.storage.data_path}")
        return 0
