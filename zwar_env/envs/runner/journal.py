"""The event log of a batch's games: each is played a second time, by a `Game` that keeps a log.

The compiled step records nothing. With the log on, every action passes through Python, whoever takes it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from zwar_env.core.batch.batch import Batch
from zwar_env.game.game import Game


@dataclass(frozen=True)
class RelayedBot:
    """A bot that the batch waits for as for a policy. It plays exactly as it does inside a step."""

    number: int


class Journal:
    def __init__(self, forfeits: bool) -> None:
        self.forfeits = forfeits  # whether an illegal action loses the game
        self._shadows: dict[int, tuple[tuple[int, int], Game]] = {}  # by game, with the batch's episode

    def restart(self, batch: Batch, games: Sequence[int], positions: Sequence[Any] | None) -> None:
        """After a reset, which may repeat an episode or begin from given positions."""
        for game in games:
            self._shadows.pop(game, None)
        for game, position in zip(games, positions or (), strict=False):
            if position is None:
                continue
            shadow = position.clone()
            shadow._configure(None, False, False)  # a batch takes no fixed dice with it
            shadow.start_log()
            self._shadows[game] = batch.episode(game), shadow

    def shadow(self, batch: Batch, game: int) -> Game:
        """The game that follows one of the batch's. It is live until that episode ends: do not step it."""
        episode = batch.episode(game)
        if game not in self._shadows or self._shadows[game][0] != episode:
            self._shadows[game] = episode, Game(batch.position(game).level, episode[1], log=True)
            _end_forced(self._shadows[game][1])
        return self._shadows[game][1]

    def shadows(self, batch: Batch, games: Iterable[int]) -> dict[int, Game]:
        return {game: self.shadow(batch, game) for game in map(int, games)}

    def follow(self, shadows: dict[int, Game], games: ArrayLike, actions: ArrayLike) -> None:
        """Play what the batch has accepted, in the shadows that were taken before it moved."""
        for game, action in zip(np.asarray(games).tolist(), np.asarray(actions).tolist(), strict=True):
            shadow = shadows.get(game)
            if shadow is None or shadow.result is not None:
                continue
            if shadow._allows(action):
                shadow.step(action)
            elif self.forfeits:
                shadow._forfeit()
            else:
                shadow.step(shadow._fallback())
            _end_forced(shadow)


def _end_forced(game: Game) -> None:
    """A `Game` waits for an `end` that leaves no choice, and a batch does not."""
    while len(legal := game.legal_actions()) == 1 and game.action_name(legal[0]) == "end":
        game.step(legal[0])
