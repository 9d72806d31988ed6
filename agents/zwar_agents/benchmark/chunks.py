"""The unit of work: a few games whose results depend on nothing outside them."""

import pickle
import random
import sys
import warnings
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from zwar_env import __version__
from zwar_env.core.ruleset import Seat
from zwar_env.envs.policy import Policy
from zwar_env.envs.vector import SideVectorEnv
from zwar_env.games import PACKAGES, register_game
from zwar_env.levels import WARM_POOL, LevelSource

from ..evaluation import Evaluation, evaluate
from .packing import Packed
from .referee import Fault, Referee

# A policy that samples sees other batches at another size, so a change here changes published results.
CHUNK_GAMES = 125


class Levels(NamedTuple):
    """A pickled LevelSource, with its game's package: a worker knows only the built-in ones."""

    game: str
    package: str
    pickled: bytes


class Arena:
    """A scenario with its options, loaded once and sent to the workers whole."""

    def __init__(self, scenario: Any, side: str | None, **options: Any) -> None:
        with closing(SideVectorEnv(1, scenario, side, **options)) as env:
            self.level = env.runner.source.pool[0]
            self.rival_side = env.runner.bench.sides[1]
            game = self.level.ruleset.name
            self.levels = Levels(game, PACKAGES[game], pickle.dumps(env.runner.source))
        self.teams: dict[str, list[Seat]] = {}
        for seat in self.level.seats:
            if side in (None, seat.side):
                self.teams.setdefault(seat.team, []).append(seat)

    @property
    def versions(self) -> dict[str, Any]:
        return versions_of(self.level)


@dataclass(frozen=True)
class Series:
    """One policy in one seat, on a list of seeds."""

    levels: Levels = field(repr=False)
    versions: dict[str, Any]
    seeds: Sequence[int] = field(repr=False)
    policy: Packed
    opponent: Sequence[Packed]
    teammates: Sequence[Packed] = ()
    seats: str | Sequence[str] | None = None
    forfeits: bool = False

    @property
    def only_bots(self) -> bool:
        return all(player.is_bot for player in (self.policy, *self.opponent, *self.teammates))

    def chunks(self) -> Iterator["Series"]:
        for start in range(0, len(self.seeds), CHUNK_GAMES):
            yield replace(self, seeds=self.seeds[start : start + CHUNK_GAMES])


class Played(NamedTuple):
    evaluation: Evaluation
    faults: list[Fault]


def play_chunk(chunk: Series) -> Played:
    source = _source(chunk.levels)
    level = source.pool[0]
    if (here := versions_of(level)) != chunk.versions:
        raise ValueError(f"a worker has the versions {here}, and this run has {chunk.versions}")
    referees: list[Referee] = []

    def seated(packed: Packed) -> str | Policy:
        if isinstance(player := packed.unpack(level), str):
            return player
        referees.append(Referee(player, packed.label, chunk.seeds, chunk.forfeits))
        return referees[-1]

    policy = seated(chunk.policy)
    others: dict[str, Any] = {"opponent": [seated(packed) for packed in chunk.opponent]}
    others["teammates"] = [seated(packed) for packed in chunk.teammates] or "scripted"
    if referees:
        _steady(zlib.crc32(f"{chunk.seeds[0]} {chunk.seats}".encode()))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "an action that the mask forbids")  # the referees report those
        evaluation = evaluate(
            policy,
            source,
            side=chunk.policy.side,
            seeds=chunk.seeds,
            num_envs=len(chunk.seeds),
            seats=chunk.seats,
            on_illegal="forfeit" if chunk.forfeits else "raise",
            **others,
        )
    # A policy is also asked once in a game that ended before its first decision, where it can lose nothing.
    faults = sorted(entry for referee in referees for entry in referee.faults.items())
    return Played(evaluation, [fault for game, fault in faults if evaluation.causes[game] == "forfeit"])


def _steady(seed: int) -> None:
    """Seed the global generators, and keep torch's sums in one order."""
    random.seed(seed)
    np.random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.set_num_threads(1)
        torch.manual_seed(seed)


@lru_cache(maxsize=4)
def _source(levels: Levels) -> LevelSource:
    register_game(levels.game, levels.package)
    source: LevelSource = pickle.loads(levels.pickled)
    if len(source.pool) <= WARM_POOL:
        for level in source.pool:
            level.warm_up()
    return source


def versions_of(level: Any) -> dict[str, Any]:
    ruleset = level.ruleset
    return {"zwar_env": __version__, "game": ruleset.name, "rules_version": ruleset.rules_version}
