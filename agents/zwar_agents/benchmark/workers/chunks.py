"""The unit of work: a few games whose results depend on nothing outside them."""

import pickle
import warnings
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np

from zwar_agents.evaluation.evaluation import Evaluation, play_seeds
from zwar_agents.evaluation.generators import seed_of
from zwar_agents.evaluation.recording import Names, Recording
from zwar_env import __version__, register_game
from zwar_env.core.checksums import checksum
from zwar_env.core.network.player import is_compiled
from zwar_env.core.ruleset import Seat
from zwar_env.envs.runner.level_pools import WARM_POOL, LevelSource, level_source, side_options
from zwar_env.envs.runner.policy import Policy
from zwar_env.envs.runner.weights import Weights
from zwar_env.envs.vector import SideVectorEnv
from zwar_env.games import PACKAGES

from ..referee import Fault, Referee
from .guard import Guard
from .own_code import Files, forget_own_modules, reproducibly, seeded_torch, watching_files
from .packing import Packed

# A Python policy that samples sees other batches at another size, so a change here changes published results.
CHUNK_GAMES = 125


class Levels(NamedTuple):
    """A pickled LevelSource, with its game's package: a worker knows only the built-in ones."""

    game: str
    package: str
    pickled: bytes


class Arena:
    """A scenario with its options, loaded once and sent to the workers whole."""

    def __init__(
        self, scenario: Any, side: str | None, options: Mapping[str, Any], seats: Any = None
    ) -> None:
        # Only a scenario's options: an environment's would reach no worker, and may name code to import.
        self.source = level_source(scenario, **{**side_options(scenario, side), **options})
        with closing(SideVectorEnv(1, self.source, side, seats=seats)) as env:
            self.own_side, self.rival_side = env.runner.bench.sides
            self.seats = env.runner.lineup.seats
        self.level = self.source.pool[0]
        game, self.versions = self.level.ruleset.name, versions_of(self.level)
        self.levels = Levels(game, PACKAGES[game], pickle.dumps(self.source))
        self.teams: dict[str, list[Seat]] = {}
        for seat in self.level.seats:
            if side in (None, seat.side):
                self.teams.setdefault(seat.team, []).append(seat)

    @property
    def checksum(self) -> str:
        return checksum([level.fields() for level in self.source.pool])


@dataclass(frozen=True)
class Series:
    """One policy in one seat, on a list of seeds."""

    levels: Levels = field(repr=False)
    versions: dict[str, Any]
    seeds: Sequence[int] = field(repr=False)
    policy: Packed | Mapping[str, Packed]  # or one for each of these seats
    opponent: Sequence[Packed]
    teammates: Sequence[Packed] = ()
    seats: str | Sequence[str] | None = None
    forfeits: bool = False
    guarded: bool = False  # whether each Python policy has a process of its own
    move_seconds: float | None = None  # of a guarded one
    records: Collection[int] = ()  # the seeds of which to make replays
    side: str | None = None  # in place of the policy's
    delegate: tuple[str, ...] | None = None  # in place of the policy's own
    weights: Mapping[str, Weights] = field(default_factory=dict)  # by the environments' names for them

    @property
    def players(self) -> list[Packed]:
        own = self.policy.values() if isinstance(self.policy, Mapping) else [self.policy]
        return [*own, *self.opponent, *self.teammates]

    @property
    def only_bots(self) -> bool:
        return all(player.is_bot for player in self.players)

    def chunks(self) -> list["Series"]:
        recorded = set(self.records)
        parts = split(self.seeds, CHUNK_GAMES)
        return [replace(self, seeds=seeds, records=recorded.intersection(seeds)) for seeds in parts]


def split(seeds: Sequence[int], size: int) -> Iterator[Sequence[int]]:
    return (seeds[start : start + size] for start in range(0, len(seeds), size))


class Played(NamedTuple):
    evaluation: Evaluation
    faults: list[Fault]
    files: Files  # of the user's, which the policies imported or opened as they played
    replays: dict[str, bytes]  # by file name

    @classmethod
    def joined(cls, parts: Sequence["Played"]) -> "Played":
        faults = [fault for part in parts for fault in part.faults]
        return cls(Evaluation.joined([part.evaluation for part in parts]), faults, {}, {})


def play_chunk(chunk: Series) -> Played:
    """With any policy, only in a worker."""
    if not chunk.records:
        return _played(chunk, None)
    with TemporaryDirectory() as folder:  # the caller's own may be on another machine
        played = _played(chunk, folder)
        return played._replace(replays={file.name: file.read_bytes() for file in Path(folder).iterdir()})


def _played(chunk: Series, folder: str | None) -> Played:
    source = _source(chunk.levels)
    level = source.pool[0]
    if (here := versions_of(level)) != chunk.versions:
        raise ValueError(f"a worker has the versions {here}, and this run has {chunk.versions}")
    homes = {home for player in chunk.players for home in player.homes}
    referees: list[Referee] = []
    guards: list[Guard] = []
    files: Files = {}
    seed = seed_of(chunk.seeds[0], chunk.seats)

    def seated(packed: Packed) -> str | Policy:
        if packed.is_bot:
            return str(packed.content)
        with reproducibly(homes):
            if is_compiled(policy := packed.unpack(level)):
                return policy  # which the engine keeps to legal actions
            if chunk.guarded:
                policy = Guard(packed, policy, partial(_first_level, chunk.levels), seed, chunk.move_seconds)
                guards.append(stack.enter_context(closing(policy)))
            referees.append(Referee(policy, packed.label, chunk.seeds, chunk.forfeits))
        return referees[-1]

    with ExitStack() as stack:
        if not chunk.only_bots:
            forget_own_modules(homes)
            files = stack.enter_context(watching_files())
        policy: Any
        if isinstance(chunk.policy, Mapping):
            policy = {seat: seated(packed) for seat, packed in chunk.policy.items()}
            name: Any = {seat: packed.name for seat, packed in chunk.policy.items()}
        else:
            policy, name = seated(chunk.policy), chunk.policy.name
        others: dict[str, Any] = {"opponent": [seated(packed) for packed in chunk.opponent]}
        others["teammates"] = [seated(packed) for packed in chunk.teammates] or "scripted"
        if referees:
            stack.enter_context(reproducibly(homes, seed))
            seeded_torch(seed)
        stack.enter_context(warnings.catch_warnings())
        warnings.filterwarnings("ignore", "an action that the mask forbids")  # the referees report those
        names = Names(name, *([one.name for one in team] for team in (chunk.teammates, chunk.opponent)))
        evaluation = play_seeds(
            policy,
            source,
            chunk.side or chunk.players[0].side,
            np.array(chunk.seeds, np.uint64),
            None if folder is None else Recording(folder, names, chunk.records),
            chunk.delegate,
            num_envs=len(chunk.seeds),
            seats=chunk.seats,
            on_illegal="forfeit" if chunk.forfeits else "raise",
            **others | dict(chunk.weights),
        )
    for guard in guards:
        files |= guard.files
    # A policy is also asked once in a game that ended before its first decision, where it can lose nothing.
    faults = sorted(entry for referee in referees for entry in referee.faults.items())
    return Played(
        evaluation, [fault for game, fault in faults if evaluation.causes[game] == "forfeit"], files, {}
    )


def _first_level(levels: Levels) -> Any:
    return _source(levels).pool[0]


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
