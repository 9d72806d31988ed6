"""Replays of the very games that an evaluation plays."""

import os
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zwar_env import Game
from zwar_env.documents import DocumentError, PathLike, check_new_file, slug, user_path
from zwar_env.envs.infos import Info
from zwar_env.envs.policy import Observations, Player, Policy
from zwar_env.envs.runner import Runner
from zwar_env.replays import Advice, Replay

from .advice import assess
from .session import player_name

SUFFIX = ".json.gz"


class Recorder:
    """Writes `MISSION-SEED.json.gz` into a folder as each episode ends. The runner must keep the log."""

    def __init__(
        self,
        folder: PathLike,
        runner: Runner,
        seeds: NDArray[np.uint64],
        policy: Player,
        options: Mapping[str, Any],
    ) -> None:
        self.folder, self.runner, self.policy = user_path(folder), runner, player_name(policy)
        self.teammates, self.opponents = (
            _names(options.get(key, "scripted")) for key in ("teammates", "opponent")
        )
        self.games: dict[int, Game] = {}
        self.written: set[int] = set()  # seeds
        self.advice: dict[int, dict[int, Advice]] = defaultdict(dict)  # by game, and by move
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            taken = {name.rpartition("-")[2]: name for name in os.listdir(self.folder)}
        except OSError as error:
            raise OSError(f"cannot record into {folder}: {error.strerror}") from None
        for seed in seeds.tolist():
            if name := taken.get(f"{seed}{SUFFIX}"):
                raise DocumentError(f"{self.folder / name} exists already; record into another folder")

    def before_step(self, games: NDArray[np.int64], player: str | Policy, observations: Observations) -> None:
        """`observations` has a row for each of `games`, unless the player is a bot."""
        assert self.runner.journal is not None
        self.games = self.runner.journal.shadows(self.runner.batch, games)
        for (index, game), advice in zip(
            self.games.items(), assess(player, observations, list(self.games.values())), strict=True
        ):
            if advice is not None:
                self.advice[index][len(game.move_history())] = advice

    def after_step(self, ended: NDArray[np.bool_], final: Info) -> None:
        """Both have a row for each game of the step."""
        for row, (index, game) in enumerate(self.games.items()):
            if ended[row]:
                seed, opponent = int(final["seed"][row]), self.opponents[final["opponent"][row]]
                players = self._players(game, final["seat"][row], opponent)
                replay = Replay.of(game, players=players, seed=seed, advice=self.advice.pop(index, None))
                path = self.folder / f"{slug(game.level.name)}-{seed}{SUFFIX}"
                if seed not in self.written:
                    check_new_file(path)  # another run may have begun in this folder since
                replay.save(path)
                self.written.add(seed)

    def _players(self, game: Game, last_asked: str, opponent: str) -> dict[str, str]:
        held = self.runner.lineup.held(game.level)
        own = next((seat for seat in held if seat.name == last_asked), held[0]).team
        ours = {True: self.policy, False: " or ".join(self.teammates)}
        return {seat.name: ours[seat in held] if seat.team == own else opponent for seat in game.level.seats}


def _names(players: Any) -> list[str]:
    return [player_name(player) for player in (players if isinstance(players, list | tuple) else [players])]
