"""Replays of the very games that an evaluation plays."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from zwar_env import Game
from zwar_env.core.files.documents import DocumentError, PathLike, check_new_file, printable, slug, user_path
from zwar_env.envs.runner.infos import Info
from zwar_env.envs.runner.policy import Assessor, Observations, Player, Policy, listed
from zwar_env.envs.runner.runner import Runner
from zwar_env.game.delegation import described
from zwar_env.replays import Advice, Replay

from ..policies.advice import assess
from ..policies.names import player_name
from .generators import generators_kept

SUFFIX = ".json.gz"


class Names(NamedTuple):
    """Of the players, as a replay gives them."""

    policy: str | Mapping[str, str]  # or one for each of these seats
    teammates: Sequence[str]
    opponents: Sequence[str]

    @classmethod
    def of(cls, policy: Player | Mapping[str, Player], options: Mapping[str, Any]) -> "Names":
        others = (listed(options.get(key, "scripted")) for key in ("teammates", "opponent"))
        own = (
            {seat: player_name(one) for seat, one in policy.items()}
            if isinstance(policy, Mapping)
            else player_name(policy)
        )
        return cls(own, *(list(map(player_name, players)) for players in others))


class Recording(NamedTuple):
    folder: PathLike
    names: Names
    seeds: Collection[int]  # of the episodes to keep


class ReplayFolder:
    """Takes `MISSION-SEED.json.gz` for each of these seeds, and replaces no file of another run."""

    def __init__(self, path: PathLike, seeds: Iterable[int]) -> None:
        self.path = user_path(path)
        self.written: set[str] = set()
        self.labels: dict[int, str] = {}  # by seed, a word to put before a file's name
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            taken = {name.rpartition("-")[2]: name for name in os.listdir(self.path)}
        except OSError as error:
            raise OSError(f"cannot record into {self.path}: {error.strerror}") from None
        for seed in seeds:
            if name := taken.get(f"{seed}{SUFFIX}"):
                raise DocumentError(
                    f"{self.path / printable(name)} exists already; record into another folder"
                )

    def claim(self, name: str) -> Path:
        if label := self.labels.get(int(name.removesuffix(SUFFIX).rpartition("-")[2])):
            name = f"{label}-{name}"
        if name not in self.written:
            check_new_file(self.path / name)  # another run may have begun in this folder since
        self.written.add(name)
        return self.path / name


class Recorder:
    """Writes each episode's replay as it ends. The runner must keep the log."""

    def __init__(self, recording: Recording, runner: Runner) -> None:
        self.runner, self.names, self.seeds = runner, recording.names, set(recording.seeds)
        self.folder = ReplayFolder(recording.folder, self.seeds)
        self.games: dict[int, Game] = {}
        self.advice: dict[int, dict[int, Advice]] = defaultdict(dict)  # by game, and by move

    def before_step(self, games: NDArray[np.int64]) -> None:
        assert self.runner.journal is not None
        self.games = self.runner.journal.shadows(self.runner.batch, games)

    def consult(self, games: NDArray[np.int64], player: str | Policy, observations: Observations) -> None:
        """`observations` has a row for each of `games`, unless the player is a bot."""
        asked = {index: self.games[index] for index in games.tolist()}
        with (
            generators_kept() if isinstance(player, Assessor) else nullcontext()
        ):  # lest advice change the play
            advised = assess(player, observations, list(asked.values()))
        for (index, game), advice in zip(asked.items(), advised, strict=True):
            if advice is not None:
                self.advice[index][len(game.move_history())] = advice

    def after_step(self, ended: NDArray[np.bool_], final: Info) -> None:
        """Both have a row for each game of the step."""
        for row, (index, game) in enumerate(self.games.items()):
            advice = self.advice.pop(index, None) if ended[row] else None
            if ended[row] and int(final["seed"][row]) in self.seeds:
                seed, opponent = int(final["seed"][row]), self.names.opponents[final["opponent"][row]]
                players = self._players(game, final["seat"][row], opponent)
                replay = Replay.of(game, players=players, seed=seed, advice=advice)
                replay.save(self.folder.claim(f"{slug(game.level.name)}-{seed}{SUFFIX}"))

    def _players(self, game: Game, last_asked: str, opponent: str) -> dict[str, str]:
        held = self.runner.lineup.held(game.level)
        policy, kinds = self.names.policy, self.runner.bench.delegated
        if isinstance(policy, str):
            own = next((seat for seat in held if seat.name == last_asked), held[0]).team
            ours = {
                seat: f"{policy}, {described(kinds)}" if kinds else policy
                for seat in held
                if seat.team == own
            }
        else:
            ours = {seat: policy.get(seat.name) or policy[seat.agent] for seat in held}
        teams, teammates = {seat.team for seat in ours}, " or ".join(self.names.teammates)
        return {
            seat.name: ours.get(seat, teammates if seat.team in teams else opponent)
            for seat in game.level.seats
        }
