"""`zwar train`."""

from dataclasses import dataclass
from typing import Any

from zwar_env.core.errors import needing_extra

from ..training.config import TrainConfig, configured
from .flags import Command


@dataclass(frozen=True, kw_only=True)
class Train(TrainConfig, Command):
    """Train a policy by imitation and PPO, and compare it with the bots."""

    config: str | None = None
    """A TOML file of these options. Flags override it."""
    resume: str | None = None
    """A run's folder, to go on from its last save. Flags may change its budget and hardware."""

    @classmethod
    def of(cls, given: dict[str, Any]) -> Command:
        folder, config = given.pop("resume", None), given.pop("config", None)
        if folder is None:
            return cls(**configured(config, given).as_dict())
        if config is not None:
            raise ValueError("a resumed run keeps its own options: leave out --config")
        return Resume(folder, given)

    def run(self) -> int:
        with needing_extra("train", "training"):
            from ..training.starting import train
        train(self)
        return 0


@dataclass(frozen=True)
class Resume(Command):
    """`zwar train --resume`. Its flags need not fit together until the run's own options have joined them."""

    folder: str
    given: dict[str, Any]

    def run(self) -> int:
        with needing_extra("train", "training"):
            from ..training.starting import resume
        resume(self.folder, **self.given)
        return 0
