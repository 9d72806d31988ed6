"""`zwar train` and `zwar sweep`."""

from dataclasses import dataclass
from typing import Any

from zwar_env.core.errors import needing_extra
from zwar_env.core.files.documents import user_path

from ..policies.names import METHOD
from ..training.config import TrainConfig, configured
from .flags import Command

MANY = ("seeds", "workers", "ray", "vary", "trials")  # the flags that are no options of one run


@dataclass(frozen=True, kw_only=True)
class Train(TrainConfig, Command):
    """Train a policy by imitation and PPO, and compare it with the bots."""

    config: str | None = None
    """A TOML file of these options. Flags override it."""
    resume: str | None = None
    """A run's folder, to go on from its last save. Flags may change its budget and hardware."""
    seeds: tuple[int, ...] | None = None
    """Train once with each of these, into one folder that stands for the method."""
    workers: int | None = None
    """With --seeds, how many runs train at once on this machine. Default: one, on all cores."""
    ray: str | None = None
    """With --seeds, train on the Ray cluster at HOST:PORT or ray://HOST:PORT."""

    @classmethod
    def of(cls, given: dict[str, Any]) -> Command:
        folder, config = given.pop("resume", None), given.pop("config", None)
        many = {name: value for name in MANY if (value := given.pop(name, None)) is not None}
        if {"seed", "seeds"} <= {*given, *many}:
            raise ValueError("give either --seed or --seeds")
        if len(many.get("seeds", ())) == 1:
            raise ValueError("--seeds lists the seeds, as in --seeds 0 1 2; one run takes --seed")
        if folder is None:
            return cls(**configured(config, given).as_dict(), **many)
        if kept := [*["config"] * (config is not None), *many.keys() & {"seeds", "vary"}]:
            raise ValueError(f"a resumed run keeps its own options: leave out --{kept[0]}")
        return Resume(folder, given, many, issubclass(cls, Sweep))

    def run(self) -> int:
        if self.seeds is None and (self.workers, self.ray) != (None, None):
            raise ValueError("--workers and --ray spread the runs of --seeds; one run takes --threads")
        with needing_extra("train", "training"):
            from ..studies.seeds import train_seeds
            from ..training.starting import train
        if self.seeds is None:
            train(self)
        else:
            train_seeds(self.seeds, self, workers=self.workers, ray=self.ray)
        return 0


@dataclass(frozen=True, kw_only=True)
class Sweep(Train):
    """Search for training options with Optuna, on tuning seeds alone."""

    vary: tuple[str, ...] = ()
    """The options to search, each as NAME=LOW:HIGH, NAME=LOW:HIGH:log or NAME=A,B,C."""
    trials: int = 20
    """How many settings to try."""
    resume: str | None = None
    """A sweep's folder, to go on with it. More --trials extend it."""
    seeds: tuple[int, ...] | None = None
    """A trial trains once with each of these, and scores their mean. Default: --seed alone."""
    workers: int | None = None
    """How many runs train at once on this machine. Default: one for each core."""
    ray: str | None = None
    """Train on the Ray cluster at HOST:PORT or ray://HOST:PORT."""

    def run(self) -> int:
        with needing_extra("train", "a sweep"):
            from ..studies.sweep import sweep
        print(
            sweep(self.vary, self, trials=self.trials, seeds=self.seeds, workers=self.workers, ray=self.ray)
        )
        return 0


@dataclass(frozen=True)
class Resume(Command):
    """`--resume`. Its flags need not fit together until the folder's own options have joined them."""

    folder: str
    given: dict[str, Any]
    many: dict[str, Any]
    is_sweep: bool

    def run(self) -> int:
        if self.is_sweep:
            with needing_extra("train", "a sweep"):
                from ..studies.sweep import resume_sweep
            print(resume_sweep(self.folder, **self.many, **self.given))
            return 0
        with needing_extra("train", "training"):
            from ..studies.seeds import resume_seeds
            from ..training.starting import resume
        if (user_path(self.folder) / METHOD).is_file():
            resume_seeds(self.folder, **self.many, **self.given)
        elif self.many:
            raise ValueError("--workers and --ray spread the runs of --seeds; one run takes --threads")
        else:
            resume(self.folder, **self.given)
        return 0
