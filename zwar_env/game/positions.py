"""Many positions at once, for tree search."""

import threading
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .game import Game
from .nodes import Nodes
from .players import Observations


class Reached(NamedTuple):
    """Positions, one a row. A seat goes by its `number` in the level's `seats`."""

    nodes: NDArray[np.int64]
    observations: Observations  # for the seat to act; in a game that is over, for the first seat
    to_act: NDArray[np.int64]  # -1 where the game is over
    rewards: NDArray[np.float32]  # rows x seat numbers; zeros while a game is in play


class Positions:
    """A store of numbered positions, called nodes, that begins with copies of `games`.

    A node never changes: stepping it makes a new one. Each call is one compiled loop over all its rows.
    """

    def __init__(self, games: Game | Iterable[Game], view: str = "entities") -> None:
        if not (first := _listed(games)):
            raise ValueError("Positions needs at least one game")
        self._nodes, self._lock = Nodes(first[0].level, view), threading.RLock()
        self.add(first)

    def __len__(self) -> int:
        return len(self._nodes)

    def add(self, games: Game | Iterable[Game]) -> NDArray[np.int64]:
        """Store copies of more games, and return their nodes."""
        with self._lock:
            return np.array([self._nodes.add(game) for game in _listed(games)], np.int64)

    def step(
        self,
        nodes: ArrayLike,
        actions: ArrayLike | None,
        *,
        seeds: ArrayLike | None = None,
        seats: ArrayLike | None = None,
    ) -> Reached:
        """Clone each node, play its action in the clone, and observe that.

        With `seeds` a clone is first redrawn, as by `Game.resample`, for `seats` or else for the seat to act.
        Without them it keeps the node's hands and dice to come. A game that is over ignores its action.
        """
        if actions is None and seeds is None:
            raise ValueError("a step needs actions, seeds or both")
        with self._lock:
            return Reached(*self._nodes.branch(nodes, actions, _seeds(seeds), _each(seats, nodes)))

    def observe(self, nodes: ArrayLike, seats: ArrayLike | None = None) -> Reached:
        """Nodes as they are, seen by `seats` or else by the seat to act."""
        with self._lock:
            return Reached(*self._nodes.branch(nodes, None, None, _each(seats, nodes)))

    def keys(self, nodes: ArrayLike, seats: ArrayLike | None = None) -> NDArray[np.uint64]:
        """Each node's `Game.key`."""
        with self._lock:
            return self._nodes.keys(nodes, _each(seats, nodes))

    def keep(self, nodes: ArrayLike) -> NDArray[np.int64]:
        """Drop all the other nodes, and return the new numbers of these, which count from 0."""
        with self._lock:
            self._nodes.keep(nodes)
            return np.arange(len(self))

    def game(self, node: int) -> Game:
        """A copy of a node."""
        with self._lock:
            game: Game = self._nodes.game(node)
        return game


def _listed(games: Any) -> list[Game]:
    listed = list(games) if isinstance(games, Iterable) else [games]
    if strays := [game for game in listed if not isinstance(game, Game)]:
        raise TypeError(f"a position is a Game, such as Game('deathmatch'), not {strays[0]!r}")
    return listed


def _seeds(seeds: ArrayLike | None) -> NDArray[np.uint64] | None:
    if seeds is None:
        return None
    given = np.asarray(seeds)
    if given.size and (given.dtype.kind not in "iu" or given.min() < 0):
        raise ValueError("seeds must be integers from 0 to 2**64 - 1, one for each node")
    return np.ascontiguousarray(given, np.uint64)


def _each(seats: ArrayLike | None, nodes: ArrayLike) -> ArrayLike | None:
    """One seat may stand for all the rows."""
    return seats if seats is None or np.ndim(seats) else np.full(np.shape(nodes), seats)
