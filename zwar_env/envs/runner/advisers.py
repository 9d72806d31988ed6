"""Policies that are asked what they would do in the caller's place."""

import os
from collections.abc import Callable, Hashable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from zwar_env.core.batch.batch import Batch
from zwar_env.core.network.player import is_compiled
from zwar_env.core.rules import Level
from zwar_env.game.delegation import DEPUTY, own_kinds
from zwar_env.game.players import Observations, Player, Policy, checked_answer, resolve_player

from .lineup import Lineup

KEPT = 64  # advisers, of which the one that was asked longest ago goes first

Show = Callable[[str, NDArray[np.int64]], Observations]  # a view of some games


class Adviser(NamedTuple):
    player: str | Policy
    greeted: NDArray[np.int64]  # by game: how many episodes it had begun when this was last asked about it


class Advisers:
    """A name is resolved once for each side."""

    def __init__(self, batch: Batch, lineup: Lineup, level: Level) -> None:
        self.batch, self.level = batch, level
        self.numbers: dict[str, set[int]] = {}  # of the caller's seats, by side
        for seat in lineup.seats:
            self.numbers.setdefault(seat.side, set()).add(seat.number)
        self._kept: dict[Hashable, Adviser] = {}

    def actions(self, player: Player, games: ArrayLike | None, show: Show) -> NDArray[np.int64]:
        """`wait` where nobody is asked. The deputy answers for the kinds that the policy delegates."""
        batch, ruleset = self.batch, self.level.ruleset
        indices, seats, kinds, begun = batch.questions(games)
        actions = np.full(len(indices), batch.wait_action)
        for side, rows in self._by_side(player, indices, seats).items():
            policy, greeted = self._adviser(player, side)
            if delegated := [ruleset.decisions.index(kind) for kind in own_kinds(policy, ruleset)]:
                left = rows & np.isin(kinds, delegated)
                actions[left] = batch.actions(ruleset.bots.index(DEPUTY), indices[left])
                rows = rows & ~left
            own = indices[rows]
            if isinstance(policy, str):
                actions[rows] = batch.actions(ruleset.bots.index(policy), own)
            elif is_compiled(policy):
                actions[rows] = batch.actions(policy, own)
            elif len(own):
                starts, greeted[own] = greeted[own] != begun[rows], begun[rows]
                actions[rows] = checked_answer(
                    policy.act(show(policy.view, own), own.copy(), starts), len(own)
                )
        return actions

    def _by_side(
        self, player: Player, games: NDArray[np.int64], seats: NDArray[np.int64]
    ) -> dict[str, NDArray[np.bool_]]:
        """Which rows ask each side. An object is the same player on every side."""
        if len(self.numbers) == 1 or not isinstance(player, str | os.PathLike):
            return {next(iter(self.numbers)): seats >= 0}
        asking = {side: np.isin(seats, list(numbers)) for side, numbers in self.numbers.items()}
        for row in np.flatnonzero(np.sum(list(asking.values()), 0) > 1):  # a mix gives that seat to several
            own = next(seat for seat in self.batch.level(games[row]).seats if seat.number == seats[row])
            for side, rows in asking.items():
                rows[row] = side == own.side
        return {side: rows for side, rows in asking.items() if rows.any()}

    def _adviser(self, player: Player, side: str) -> Adviser:
        key = (os.fspath(player), side) if isinstance(player, str | os.PathLike) else id(player)
        adviser = self._kept.pop(key, None) or Adviser(
            resolve_player(player, self.level, side), np.zeros(self.batch.games, np.int64)
        )
        # A network has no memory, and one that is given as an object must not outlive its owner's use of it.
        if not (adviser.player is player and is_compiled(player)):
            self._kept[key] = adviser
        if len(self._kept) > KEPT:
            del self._kept[next(iter(self._kept))]
        return adviser
