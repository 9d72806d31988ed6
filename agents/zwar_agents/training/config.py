"""The options of a training run, and reading them from TOML."""

import json
import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from annotated_types import Interval

from zwar_env import load_level
from zwar_env.core.files.documents import PathLike, user_path
from zwar_env.core.files.toml import parse_toml, plain, read_text
from zwar_env.core.rules import Level
from zwar_env.envs.runner.level_pools import generator_in, has_generated
from zwar_env.game.options import added_names, option_names

from ..evaluation.evaluation import LIST_LENGTH
from ..options.game import GameOptions
from ..options.reading import checked_fields, read_options
from ..options.spelling import snake_case
from .mixes import entries_of, members_of

DEFAULT_MINUTES = 5.0
USUAL_THREADS = 16  # at most
LARGEST = 2**31 - 1
Count = Annotated[int, Interval(ge=1)]
Positive = Annotated[float, Interval(gt=0)]
Amount = Annotated[float, Interval(ge=0)]
Share = Annotated[float, Interval(ge=0, le=1)]


@dataclass(frozen=True, kw_only=True)
class TrainConfig(GameOptions):
    mix: tuple[str, ...] = ()
    """Several scenarios, of which each episode draws one. NAME=3 is drawn three times as often."""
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
    threads: Annotated[int, Interval(ge=1, le=1024)] | None = None
    """CPU threads that play and learn. Default: one for each core, up to 16."""
    eval_episodes: Annotated[int, Interval(ge=0, le=LIST_LENGTH)] = 500
    """Reserved seeds on which the policy and the bots are compared at the end; 0 for none."""
    save_every: Amount = 60.0
    """Seconds between two saves, which is the most that a crash loses."""
    track: str | None = None
    """Also log to this project of Weights & Biases. It needs the `wandb` extra."""

    snapshots: Annotated[int, Interval(ge=0, le=1000)] = 0
    """Train in a league, which gains this many frozen copies. An opposing side learns too."""
    self_play: Share = 0.5
    """The share of a league's episodes that are against frozen copies; the rest are against `opponent`."""
    mirror: Annotated[float, Interval(ge=0, le=0.99)] = 0.0
    """The share of the games in which the learners, as they stand, hold every seat and learn from each."""
    league_episodes: Annotated[int, Interval(ge=1, le=LIST_LENGTH)] = 200
    """Games in which a new copy meets each of its rivals, for the ratings and the draw."""
    exploiters: Annotated[float, Interval(ge=0, le=0.5)] = 0.0
    """The share of a league's budget for exploiters, which train against the learner alone and then join."""
    magnet_loss: Amount = 0.0
    """The weight in PPO of the divergence from an earlier copy of the policy, so that self-play settles."""
    magnet_steps: Count = 2_000_000
    """Decisions after which that copy is taken anew."""
    rival_init: str | None = None
    """As `init`, for the other side of a league."""

    width: Annotated[int, Interval(ge=1, le=16384)] = 128
    """Units in each layer of the trunk, rounded up to a multiple of 16."""
    planes: bool = False
    """Feed the trunk all the 13x13 squares round the focus, and not just the nearest 5x5."""

    imitation: Share = 0.0
    """The share of the budget spent imitating the teacher before PPO, from 0 to 1."""
    teacher: str = "scripted"
    """The policy to imitate: a bot, pretrained or a checkpoint."""
    imitation_learning_rate: Positive = 3e-3
    """Adam's step size when imitation starts; it falls linearly to `learning_rate`."""
    imitation_batch_size: Annotated[int, Interval(ge=1, le=LARGEST)] = 512
    """Decisions in one gradient step of imitation."""
    doubt: Share = 0.0
    """The share of the teacher's choice that is spread over all legal actions, so that PPO tries them."""
    teacher_loss: Amount = 0.0
    """The weight in PPO of the cross-entropy to the teacher's action; it is gone half-way through."""
    teacher_bonus: Amount = 0.0
    """Added to the advantage of the teacher's action in PPO, in standard deviations; it falls to 0."""
    delegate: tuple[str, ...] = ()
    """Kinds of decision that the scripted bot takes for the policy, in training and wherever it plays."""

    num_envs: Count = 512
    """Games played at once."""
    n_steps: Annotated[int, Interval(ge=1, le=LARGEST)] = 64
    """Decisions of each game in a rollout."""
    batch_size: Annotated[int, Interval(ge=2, le=LARGEST)] = 4096
    """Decisions in one gradient step of PPO."""
    n_epochs: Count = 1
    """Passes of PPO over each rollout."""
    thinning: Annotated[float, Interval(ge=0, le=0.95)] = 0.0
    """The chance that PPO passes over a decision that can teach the policy nothing. Those kept weigh more."""
    learning_rate: Positive = 1e-3
    """Adam's step size when PPO starts; it falls linearly to 0."""
    gamma: Share = 0.998
    """The discount for each decision. An episode has hundreds."""
    gae_lambda: Share = 0.97
    """How far advantages rest on rewards, and not on the value head."""
    shaping: Amount = 1.0
    """The weight of the environment's potential-based shaping. Evaluation has none."""
    reward: tuple[str, ...] = ()
    """What events add to the reward in training, each as EVENT=WEIGHT, such as bites=-0.1."""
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
        if self.mix and self.scenario is not None:
            raise ValueError("give either scenario or mix, not both")
        members_of(self.mix)
        _bounties(self.reward)
        if self.mirror and (self.num_envs < 2 or self.seats is not None):
            raise ValueError("mirror needs at least two games, and the whole side: leave out seats")
        if self.exploiters and self.snapshots < 3:
            raise ValueError(
                "exploiters join a league between its first and last copies: set snapshots to 3 or more"
            )
        if self.rival_init is not None and not self.has_self_play:
            raise ValueError("rival_init is for a league or mirror games: set snapshots or mirror")
        if self.name is not None and (Path(self.name).name != self.name or self.name in ("", "..")):
            raise ValueError(f"name must be a plain folder name, not {self.name!r}; `out` says where it goes")

    @property
    def members(self) -> list[tuple[str, int]]:
        """Each scenario with its weight."""
        return members_of(self.mix) or [(super().scenario_name, 1)]

    @property
    def scenario_name(self) -> str:
        """Of a mix, the first."""
        return self.members[0][0]

    def member(self, name: str) -> Self:
        """The options of one scenario of a mix. The generator's are for its generated levels alone."""
        generator = generator_in([each for each, _ in self.members]) if self.mix else None
        unset = added_names(generator.options) if generator and not has_generated(name) else ()
        changes: dict[str, Any] = {"scenario": name, "mix": (), **dict.fromkeys(unset)}
        return replace(self, **changes)

    def first_level(self) -> Level:
        return load_level(**self.member(self.scenario_name).level_options())

    @property
    def subject(self) -> str:
        """What is played, for messages."""
        return "a mission of the mix" if self.mix else self.scenario_name

    @property
    def title(self) -> str:
        return f"{'mix' if self.mix else Path(self.scenario_name).stem}-{self.side}"

    @cached_property
    def thread_count(self) -> int:
        from loky import cpu_count  # it knows a container's limit; slow to import

        return self.threads or min(int(cpu_count()), USUAL_THREADS)

    @property
    def mirror_games(self) -> int:
        return min(math.ceil(self.mirror * self.num_envs), self.num_envs - 1)

    @property
    def bounties(self) -> dict[str, dict[str, float]]:
        """`reward`, as an environment takes it."""
        return {self.side: _bounties(self.reward)}

    @property
    def has_self_play(self) -> bool:
        return bool(self.snapshots or self.mirror)

    @property
    def is_taught(self) -> bool:
        return bool(self.imitation or self.teacher_loss or self.teacher_bonus)

    def as_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(TrainConfig)}


def _bounties(entries: tuple[str, ...]) -> dict[str, float]:
    bounties = {}
    for entry in entries:
        event, _, weight = entry.partition("=")
        try:
            bounties[snake_case(event)] = float(weight)
        except ValueError:
            raise ValueError(f"reward: {entry!r} is not EVENT=WEIGHT, such as bites=-0.1") from None
    return bounties


def configured(config: TrainConfig | PathLike | None, options: Mapping[str, Any]) -> TrainConfig:
    """A config, or a file's, overridden by options as typed. A scenario overrides a mix, and the reverse."""
    given = read_given(options)
    if isinstance(config, TrainConfig):
        keys = config.as_dict()
    else:
        keys = {} if config is None else read_config(config)
    if given.keys() & {"scenario", "mix"}:
        keys = {name: value for name, value in keys.items() if name not in ("scenario", "mix")}
    return TrainConfig.with_side(keys | given)


def read_given(options: Mapping[str, Any]) -> dict[str, Any]:
    """Keywords for `TrainConfig`, from options as they are typed, or as an environment takes them."""
    return read_options(
        TrainConfig, {name: _as_typed(snake_case(name), one) for name, one in options.items()}
    )


def _as_typed(name: str, value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    match name, value:
        case "mix", Mapping():
            return entries_of(value)
        case "perks", Mapping():
            by_hero = {hero: [own] if isinstance(own, str) else own for hero, own in value.items()}
            return [f"{hero}={perk}" for hero, perks in by_hero.items() for perk in perks]
        case "reward", Mapping():
            return [f"{event}={weight}" for event, weight in value.items()]
        case "set", Mapping():
            return [f"{key}={_as_toml(entry)}" for key, entry in value.items()]
        case "size", (width, height):
            return f"{width}x{height}"
        case _, list() | tuple():
            return [os.fspath(entry) if isinstance(entry, os.PathLike) else entry for entry in value]
    return value


def _as_toml(value: Any) -> str:
    """On one line."""
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_as_toml(key)} = {_as_toml(entry)}" for key, entry in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False, default=os.fspath)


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
        for key, table in keys.items():
            if isinstance(table, dict):
                _check_table(key, table)
        if not (options := read_given(keys)):
            raise ValueError("the file sets no option")
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None
    return options


def _check_table(key: str, table: Mapping[str, Any]) -> None:
    if snake_case(key) not in ("mix", "reward"):
        raise ValueError(f"{key}: a config has no [tables] but [mix] and [reward]")
    if strays := [name for name in table if snake_case(name) in option_names(TrainConfig)]:
        raise ValueError(
            f"{strays[0]} is an option, and TOML takes it for a part of [{key}]: move it above that"
        )
