"""Playing: a batch of games in which learners hold one side, or every seat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.batch.workers import Workers
from zwar_env.core.network.player import Draws
from zwar_env.envs.runner.policy import Observations, Player
from zwar_env.envs.vector import AllSeatsVectorEnv, SideVectorEnv

from .advantages import advantages_of
from .config import TrainConfig

Rows = slice | NDArray[np.intp]


class Actor(Protocol):
    def draw(self, observations: Observations, key: int, workers: Workers | None = None) -> Draws: ...


@dataclass(frozen=True)
class Samples:
    """Decisions, one a row."""

    observations: Observations
    actions: NDArray[np.int64]
    advice: NDArray[np.int64]  # the teacher's action, or -1
    log_chances: NDArray[np.float32]
    advantages: NDArray[np.float32]
    returns: NDArray[np.float32]

    def __len__(self) -> int:
        return len(self.actions)

    def _columns(self) -> list[Any]:
        return [getattr(self, column.name) for column in fields(self)[1:]]

    def take(self, rows: NDArray[np.intp]) -> Self:
        observations = {key: array.take(rows, 0) for key, array in self.observations.items()}
        return type(self)(observations, *(column[rows] for column in self._columns()))

    @classmethod
    def joined(cls, parts: Sequence[Self]) -> Self:
        if len(parts) == 1:
            return parts[0]
        keys = parts[0].observations
        observations = {key: np.concatenate([part.observations[key] for part in parts]) for key in keys}
        return cls(observations, *map(np.concatenate, zip(*(part._columns() for part in parts), strict=True)))


@dataclass(frozen=True)
class Episode:
    mission: str | None  # the level's name
    won: bool
    length: int
    turns: int


class Games:
    """With every seat held, each is a player of its own: its rewards are summed between its own decisions."""

    def __init__(self, env: SideVectorEnv, sides: Sequence[str], config: TrainConfig, seed: int) -> None:
        """`sides` has that of each column of the rewards."""
        self.env, self.sides, self.config = env, np.array(sides), config
        self.workers, self.keys = Workers(config.thread_count), np.random.default_rng(seed)
        first = env.reset(seed=seed)[0]
        # One step more than a rollout has, which is the next one's first.
        self.seen = {
            key: np.empty((config.n_steps + 1, *array.shape), array.dtype) for key, array in first.items()
        }
        for key, array in first.items():
            self.seen[key][-1] = array

    def close(self) -> None:
        self.env.close()
        del self.workers  # whose threads end with it

    def _at(self, step: int, rows: Rows = slice(None)) -> Observations:
        return {key: stored[step, rows] for key, stored in self.seen.items()}

    def _asked(self) -> tuple[NDArray[np.int64] | int, dict[str, Rows]]:
        """The column of the rewards that each game asks, and the games that ask each side."""
        columns = self.env.to_act if isinstance(self.env, AllSeatsVectorEnv) else 0
        sides: list[str] = sorted(set(self.sides.tolist()))
        if len(sides) == 1:
            return columns, {sides[0]: slice(None)}
        found = {side: np.flatnonzero(self.sides[columns] == side) for side in sides}
        return columns, {side: games for side, games in found.items() if len(games)}

    def play(
        self, actors: Mapping[str, Actor], teachers: Mapping[str, Player], kept_shaping: float
    ) -> tuple[dict[str, Samples], list[Episode]]:
        """A rollout's decisions by side, and the episodes that ended in it if one side is held.

        An episode's last reward takes back all its shaping, but for the share `kept_shaping`.
        """
        env, steps = self.env, self.config.n_steps
        columns, actions, advice = np.full((3, steps + 1, env.num_envs), -1)
        log_chances, values = np.zeros((2, steps + 1, env.num_envs), np.float32)
        rewards = np.zeros((steps, env.num_envs, len(self.sides)), np.float32)
        ended, episodes = np.zeros((steps, env.num_envs), bool), list[Episode]()
        for stored in self.seen.values():
            stored[0] = stored[-1]
        for step in range(steps + 1):
            columns[step], asked = self._asked()
            for side, games in asked.items():
                draws = actors[side].draw(self._at(step, games), int(self.keys.integers(2**63)), self.workers)
                actions[step, games], log_chances[step, games], values[step, games] = draws
                if side in teachers and step < steps:
                    advice[step, games] = env.bot_actions(
                        teachers[side], None if isinstance(games, slice) else games
                    )
            if step == steps:  # only its values were wanted
                break
            _, earned, ended[step], _, info = env.step(actions[step], out=self._at(step + 1))
            rewards[step] = earned.reshape(env.num_envs, -1)
            for game in ended[step].nonzero()[0].tolist():
                last = info["final_info"]
                rewards[step, game] += kept_shaping * (last["result"][game] - rewards[step, game])
                if not isinstance(env, AllSeatsVectorEnv):
                    facts = (last[name].item(game) for name in ("scenario", "is_success", "length", "turn"))
                    episodes.append(Episode(*facts))

        # Discount towards a loss, not towards a draw. Otherwise a player who is behind gains by dawdling.
        rewards -= (1 - self.config.gamma) * (columns[:-1, :, None] == np.arange(len(self.sides)))
        advantages, known = advantages_of(
            columns, values, rewards, ended, self.config.gamma, self.config.gae_lambda
        )
        observations = {key: stored[:-1].reshape(-1, *stored.shape[2:]) for key, stored in self.seen.items()}
        decided: list[NDArray[Any]] = [actions, advice, log_chances, advantages, advantages + values[:-1]]
        samples = Samples(observations, *(column[:steps].ravel() for column in decided))
        by_side = {side: known & (self.sides[columns[:-1]] == side) for side in set(self.sides.tolist())}
        return {
            side: samples if own.all() else samples.take(np.flatnonzero(own)) for side, own in by_side.items()
        }, episodes
