"""The options of a training run, and reading them from TOML."""

import os
import re
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any

from annotated_types import Interval

from zwar_env.core.files.documents import user_path
from zwar_env.core.files.toml import parse_toml, plain, read_text

from ..evaluation.evaluation import LIST_LENGTH
from ..options.game import GameOptions
from ..options.reading import checked_fields, read_options

DEFAULT_MINUTES = 5.0
LARGEST = 2**31 - 1
Count = Annotated[int, Interval(ge=1)]
Positive = Annotated[float, Interval(gt=0)]
Amount = Annotated[float, Interval(ge=0)]
Share = Annotated[float, Interval(ge=0, le=1)]


@dataclass(frozen=True, kw_only=True)
class TrainConfig(GameOptions):
    minutes: Positive | None = None
    """Stop after this much wall-clock time. With no budget at all, 5."""
    steps: Count | None = None
    """Stop after this many decisions, such as 10M. With both budgets, the first to run out ends the run."""
    seed: Annotated[int, Interval(ge=0, le=2**32 - 1)] = 0
    """Seeds the games, the first weights and the sampling."""
    out: str = "runs"
    """The folder in which the run makes one of its own."""
    name: str | None = None
    """That folder's name, numbered if it is taken. Default: the scenario and the side."""
    init: str | None = None
    """Start from this checkpoint's network, or from `pretrained`, whatever `width` and `planes` say."""
    device: str = "cpu"
    """Where the network runs: cpu, cuda, cuda:1, mps, or auto for a CUDA GPU if there is one."""
    threads: Annotated[int, Interval(ge=1, le=1024)] = 1
    """Torch's CPU threads. Raise it only on idle cores: threads that share one wait for each other."""
    eval_episodes: Annotated[int, Interval(ge=0, le=LIST_LENGTH)] = 500
    """Reserved seeds on which the policy and the bots are compared at the end; 0 for none."""
    save_every: Amount = 60.0
    """Seconds between two saves, which is the most that a crash loses."""

    snapshots: Annotated[int, Interval(ge=0, le=1000)] = 0
    """Train in a league, which gains this many frozen copies. An opposing side learns too."""
    self_play: Share = 0.5
    """The share of a league's episodes that are against frozen copies; the rest are against `opponent`."""
    league_episodes: Annotated[int, Interval(ge=1, le=LIST_LENGTH)] = 200
    """Games in which a new copy meets each of its rivals, for the ratings and the draw."""
    rival_init: str | None = None
    """As `init`, for the other side of a league."""

    width: Annotated[int, Interval(ge=1, le=16384)] = 128
    """Units in each of the trunk's two layers."""
    planes: bool = False
    """Also feed the trunk all the 13x13 planes, through two convolutions."""

    imitation: Share = 0.0
    """The share of the budget spent imitating the teacher before PPO, from 0 to 1."""
    teacher: str = "scripted"
    """The bot to imitate."""
    imitation_learning_rate: Positive = 3e-3
    """Adam's step size when imitation starts; it falls linearly to `learning_rate`."""
    imitation_batch_size: Annotated[int, Interval(ge=1, le=LARGEST)] = 512
    """Decisions in one gradient step of imitation."""
    teacher_bonus: Amount = 0.0
    """Added to the advantage of the teacher's action in PPO, in standard deviations; it falls to 0."""
    delegate: tuple[str, ...] = ()
    """Kinds of decision that matter little, of which the teacher takes most in training. Needs gamma 1."""

    num_envs: Count = 512
    """Games played at once."""
    n_steps: Annotated[int, Interval(ge=1, le=LARGEST)] = 32
    """Decisions of each game in a rollout."""
    batch_size: Annotated[int, Interval(ge=2, le=LARGEST)] = 1024
    """Decisions in one gradient step of PPO."""
    n_epochs: Count = 1
    """Passes of PPO over each rollout."""
    learning_rate: Positive = 5e-4
    """Adam's step size when PPO starts; it falls linearly to 0."""
    gamma: Share = 0.998
    """The discount for each decision. An episode has hundreds."""
    gae_lambda: Share = 0.95
    """How far advantages rest on rewards, and not on the value head."""
    shaping: Amount = 1.0
    """The weight of the environment's potential-based shaping. Evaluation has none."""
    kept_shaping: Share = 0.0
    """The share of the shaping that an episode's end does not take back, from 0 to 1; it falls to 0."""
    clip_range: Positive = 0.2
    """PPO's limit on the change of an action's probability."""
    ent_coef: Amount = 0.005
    """The weight of the entropy bonus."""
    vf_coef: Amount = 0.5
    """The weight of the value loss."""
    max_grad_norm: Positive = 1.0
    """Gradients are clipped to this norm."""

    def __post_init__(self) -> None:
        vars(self).update(checked_fields(self))
        # PPO divides advantages by their spread in the batch, which one decision lacks.
        if (self.num_envs * self.n_steps - 1) % self.batch_size == 0:
            raise ValueError("num_envs * n_steps leaves a last batch of one decision; change batch_size")
        if self.delegate and self.gamma != 1:
            raise ValueError("delegate needs gamma = 1, since the teacher's decisions are not discounted")
        if self.rival_init is not None and not self.snapshots:
            raise ValueError("rival_init is for a league: set snapshots")
        if self.name is not None and (Path(self.name).name != self.name or self.name in ("", "..")):
            raise ValueError(f"name must be a plain folder name, not {self.name!r}; `out` says where it goes")

    @property
    def title(self) -> str:
        return f"{Path(self.scenario_name).stem}-{self.side}"

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(TrainConfig)}


# A key and a value of one word, outside any string of several lines.
BARE_VALUE = re.compile(
    r"""(?ms)\"{3}.*?\"{3}|'{3}.*?'{3}|^([ \t]*[\w-]+[ \t]*=[ \t]*)([^\s"'\[{#]+)(?=[ \t]*(?:#|$))"""
)


def read_config(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The checked options of a file, as keywords for `TrainConfig`."""
    try:
        # Quoted, a word is read just as after its flag: `steps = 10M` is no TOML.
        text = BARE_VALUE.sub(
            lambda found: f"{found[1]}'{found[2]}'" if found[1] else found[0], read_text(user_path(path))
        )
        keys = plain(parse_toml(text))
        if tables := [key for key, value in keys.items() if isinstance(value, dict)]:
            raise ValueError(f"{tables[0]}: a config has no [tables]")
        if not (options := read_options(TrainConfig, keys)):
            raise ValueError("the file sets no option")
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None
    return options
