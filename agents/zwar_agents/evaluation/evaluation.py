"""How often a policy wins: a fixed list of seeds, each played to its end."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.files.documents import PathLike
from zwar_env.core.seeds import EVALUATION_SEEDS, TRAINING_SEEDS
from zwar_env.envs.registry import usual_scenario
from zwar_env.envs.runner.policy import Player
from zwar_env.envs.runner.reset_options import read_seeds
from zwar_env.game.delegation import Kinds

from .generators import generators_seeded, seed_of
from .intervals import independent_pairs, independent_wins, paired_interval, wilson_interval
from .losses import Loss, losses_by_cause
from .recording import Names, Recorder, Recording
from .seating import OnePolicy, SeatBySeat, Seating

LIST_LENGTH = 2**20  # the most episodes of one seed list
LISTS = len(EVALUATION_SEEDS) // LIST_LENGTH
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}

Seeds: TypeAlias = Sequence[int] | NDArray[np.uint64]
COLUMNS: dict[str, Any] = {"seeds": np.uint64, "results": np.int64, "causes": object, "seats": object}


def seed_list(episodes: int, seed: int = 0, *, reserved: bool = True) -> NDArray[np.uint64]:
    """The first episodes of list number `seed`. Two lists share none, and training meets no reserved one."""
    if not 1 <= episodes <= LIST_LENGTH:
        raise ValueError(f"episodes must lie between 1 and {LIST_LENGTH}, not {episodes}")
    if not 0 <= seed < LISTS:
        raise ValueError(f"seed must lie between 0 and {LISTS - 1}, not {seed}")
    first = (EVALUATION_SEEDS if reserved else TRAINING_SEEDS).start + seed * LIST_LENGTH
    return np.arange(first, first + episodes, dtype=np.uint64)


def checked_seeds(seeds: Seeds | None) -> NDArray[np.uint64]:
    # As a list, since `read_seeds` would take a bare number for one seed.
    return seed_list(500) if seeds is None else np.array(read_seeds(list(seeds)), np.uint64)


def scenario_for(side: str, scenario: Any) -> Any:
    """The scenario or, for None, the side's usual one."""
    usual = usual_scenario(side)
    return usual if scenario is None else scenario


@dataclass(frozen=True, eq=False)
class Evaluation:
    """Each array has a row for each seed, in the list's order, so that two evaluations can be paired."""

    rules_version: int
    seeds: NDArray[np.uint64] = field(repr=False)
    results: NDArray[np.int64] = field(repr=False)  # 1, 0 or -1
    causes: NDArray[np.object_] = field(repr=False)
    seats: NDArray[np.object_] = field(repr=False)  # the policy's seat that was asked last
    counts: dict[str, NDArray[np.int64]] = field(repr=False)  # length in decisions, turn, kills, bites...
    delegate: tuple[str, ...] = ()  # the kinds of decision that the side's bot took for the policy

    @classmethod
    def joined(cls, parts: Sequence["Evaluation"]) -> "Evaluation":
        """The games of several evaluations, one after another."""
        columns = {name: np.concatenate([getattr(part, name) for part in parts]) for name in COLUMNS}
        counts = {name: np.concatenate([part.counts[name] for part in parts]) for name in parts[0].counts}
        return cls(parts[0].rules_version, **columns, counts=counts, delegate=parts[0].delegate)

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Evaluation":
        columns = {name: np.array(data[name], kind) for name, kind in COLUMNS.items()}
        counts = {name: np.array(column, np.int64) for name, column in data["counts"].items()}
        return cls(data["rules_version"], **columns, counts=counts, delegate=tuple(data.get("delegate", ())))

    def as_dict(self) -> dict[str, Any]:
        """Every game, as plain data."""
        columns = {name: getattr(self, name).tolist() for name in COLUMNS}
        counts = {name: column.tolist() for name, column in self.counts.items()}
        return {"rules_version": self.rules_version, **columns, "counts": counts, **self._delegation()}

    def _delegation(self) -> dict[str, list[str]]:
        return {"delegate": list(self.delegate)} if self.delegate else {}

    @property
    def episodes(self) -> int:
        return len(self.seeds)

    @property
    def wins(self) -> int:
        return int((self.results > 0).sum())

    @property
    def draws(self) -> int:
        return int((self.results == 0).sum())

    @property
    def losses(self) -> int:
        return self.episodes - self.wins - self.draws

    @property
    def win_rate(self) -> float:
        return self.wins / self.episodes

    @property
    def interval(self) -> tuple[float, float]:
        return wilson_interval(*independent_wins(self.results > 0, self.seeds))

    def gain_over(self, other: "Evaluation") -> tuple[float, float, float]:
        """This win rate less the other's on the same seeds, and the ends of its paired 95% interval."""
        if not np.array_equal(self.seeds, other.seeds):
            raise ValueError("only evaluations on the same seeds can be paired")
        gains = (self.results > 0).astype(int) - (other.results > 0)
        return float(gains.mean()), *paired_interval(*independent_pairs(gains, self.seeds))

    def losses_by_cause(self) -> list[Loss]:
        """The commonest cause first, with the turns in which it came and the goals reached by then."""
        return losses_by_cause(self.seeds, self.causes, self.counts, self.results < 0)

    def summary(self) -> dict[str, Any]:
        """Plain data, as `zwar eval --json` prints it."""
        return {
            "episodes": self.episodes,
            "wins": self.wins,
            "draws": self.draws,
            "losses": self.losses,
            "win_rate": self.win_rate,
            "interval": list(self.interval),
            "causes": {
                outcome: dict(Counter(self.causes[self.results == result]).most_common())
                for result, outcome in OUTCOMES.items()
            },
            "means": {name: round(float(column.mean()), 3) for name, column in self.counts.items()},
            "rules_version": self.rules_version,
            **self._delegation(),
        }

    def __str__(self) -> str:
        low, high = self.interval
        return f"{self.win_rate:6.1%}  (95% interval {low:.1%} to {high:.1%}; {self.wins} of {self.episodes})"


def evaluate(
    policy: Player | Mapping[str, Player] = "scripted",
    scenario: Any = None,
    *,
    side: str = "heroes",
    seeds: Seeds | None = None,
    num_envs: int = 256,
    record: PathLike | None = None,
    on_illegal: str = "raise",
    delegate: Kinds = None,
    **options: Any,
) -> Evaluation:
    """Play one episode on each of `seeds`, by default `seed_list(500)`, with the policy on a side.

    A mapping gives each of some seats a policy of its own. The result is then that of the first of them on
    `side`, or else of the first.
    The other options, such as `opponent`, are the environments'. By default an illegal action raises.
    `delegate` replaces the policy's own attribute of that name.
    `record` is a folder for a replay of each episode. The global generators run from the seeds meanwhile.
    """
    scenario, listed = scenario_for(side, scenario), checked_seeds(seeds)
    options |= {"num_envs": min(num_envs, len(listed)), "on_illegal": on_illegal}
    recording = None if record is None else Recording(record, Names.of(policy, options), listed.tolist())
    with generators_seeded(seed_of(int(listed[0]), options.get("seats"))):
        return play_seeds(policy, scenario, side, listed, recording, delegate, **options)


def play_seeds(
    policy: Player | Mapping[str, Player],
    scenario: Any,
    side: str,
    listed: NDArray[np.uint64],
    recording: Recording | None,
    delegate: Kinds,
    **options: Any,
) -> Evaluation:
    options = {"view": "entities"} | options  # the quickest; a policy is shown its own
    options |= {"log": True} if recording else {}
    seating: Seating
    if isinstance(policy, Mapping):
        seating = SeatBySeat(policy, scenario, side, options)
    else:
        seating = OnePolicy(policy, scenario, side, options)
    with closing(env := seating.env):
        seating.take_seats(delegate)
        recorder = recording and Recorder(recording, env.runner)
        columns = {name: np.zeros(len(listed), np.int64) for name in ("result", *seating.counted)}
        labels = {name: np.empty(len(listed), object) for name in ("cause", "seat")}
        env.reset(seed=0, options={"seeds": listed})
        delegated = env.runner.bench.delegated
        if delegated and all(env.game(game).result for game in range(env.num_envs)):
            env.reset(seed=0)  # which draws episodes, and raises if none asks the policy either
            env.reset(seed=0, options={"seeds": listed})
        # Game i plays seeds[i::num_envs], and then stays idle.
        rows = np.arange(env.num_envs)
        starts = np.ones(env.num_envs, bool)
        while len(games := np.flatnonzero(rows < len(listed))):
            if recorder:
                recorder.before_step(games)
            actions = seating.actions(games, starts[games], recorder)
            _, _, terminated, truncated, info = env.step(actions, games=games)
            ended = starts[games] = terminated | truncated
            if ended.any():
                if recorder:
                    recorder.after_step(ended, info["final_info"])
                facts = seating.facts(info["final_info"])
                for name, column in (columns | labels).items():
                    column[rows[games[ended]]] = facts[name][ended]
                rows[games[ended]] += env.num_envs
        rules_version = env.level.ruleset.rules_version
    results = columns.pop("result")
    return Evaluation(rules_version, listed, results, labels["cause"], labels["seat"], columns, delegated)
