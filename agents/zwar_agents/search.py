"""A planner: it tries the legal actions in redrawn worlds, with the scripted bot playing on from there."""

import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zwar_env.core.batch.playouts import Playouts
from zwar_env.envs.runner.policy import Observations

BOT = "scripted"
MOST_BUDGET, MOST_TURNS = 10**8, 1000
DECISIVE = 0.5  # what a win is worth, in potential
SIGNIFICANT = 1.0  # standard errors by which a rival must beat the bot's action
CERTAIN, ENOUGH_WORLDS = 3.0, 8  # standard errors and worlds with which the last rival ends the race early


@dataclass(frozen=True)
class Effort:
    """How a side searches."""

    budget: int  # simulated decisions a move, at most
    turns: int  # a playout stops once this many more have begun
    margin: float  # the least gain for which to give up the bot's action, and with it the bot's longer view
    thrift: float = 0  # a further margin where the bot does nothing, since it is saving something for later
    opening: float = 0.15  # the share of the budget for the round that every rival enters
    least_worlds: int = 2  # in that round
    patience: float = 0  # a rival stays in the race while within this many standard errors of the margin
    idles: bool = True  # whether doing nothing may be a rival
    prices: Mapping[str, float] = field(default_factory=dict)  # in potential, of the counts that a game keeps


# Found on tuning seeds.
EFFORTS = {
    # With a smaller margin, or kills at their full potential, the heroes dawdle.
    "heroes": Effort(budget=1000, turns=1, margin=0.03, prices={"kills": -0.005}),
    "agent": Effort(budget=6000, turns=2, margin=0.002),
    "director": Effort(
        budget=8000,
        turns=2,
        margin=0.005,
        thrift=0.06,
        # Most of its choices change nothing, which one world shows.
        opening=0.02,
        least_worlds=1,
        patience=1.5,
        # Doing nothing leaves ties to dice, and so shifts every later roll: such a rival wins by noise.
        idles=False,
        # It wins by attrition, of which the potential sees little.
        prices={"kills": -0.035, "rounds": 0.008},
    ),
}


@dataclass(frozen=True)
class Advice:
    action: int
    gain: float  # its mean lead over the bot's action, in potential
    decisions: int  # simulated


class Search:
    """Plays any seat. `budget` caps the decisions simulated for a move, and `turns` is how far it looks.

    Both default by side, to `EFFORTS`. A choice depends on nothing but what the seat knows.
    """

    view = "game"

    def __init__(self, budget: int | None = None, turns: int | None = None) -> None:
        self.budget = None if budget is None else _counted(budget, "budget", MOST_BUDGET)
        self.turns = None if turns is None else _counted(turns, "turns", MOST_TURNS)
        self.playouts = Playouts()
        self._efforts = {
            side: replace(effort, budget=self.budget or effort.budget, turns=self.turns or effort.turns)
            for side, effort in EFFORTS.items()
        }

    def act(
        self, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]
    ) -> NDArray[np.int64]:
        return np.array([self.plan(game).action for game in observations["game"]], np.int64)

    def plan(self, game: Any) -> Advice:
        """The choice for the seat to act. The game may be the live one: only redrawn copies are played."""
        seat, legal = game.seat, game.legal_actions()
        if not legal:
            raise ValueError("search needs a game in which a seat is to act")
        if len(legal) == 1:
            return Advice(legal[0], 0.0, 0)
        side = next(each.side for each in game.level.seats if each.name == seat)
        return _Race(self.playouts, game, self._efforts[side]).run(legal)


class _Race:
    """Successive halving. All rivals meet the same worlds, and are scored against the bot's action."""

    def __init__(self, playouts: Playouts, game: Any, effort: Effort) -> None:
        self.playouts, self.game, self.seat, self.effort = playouts, game, game.seat, effort
        self.seed = playouts.fingerprint(game)
        self.drawn = self.spent = 0

    def run(self, legal: list[int]) -> Advice:
        (world,) = self._worlds(1)
        usual, idle = world.bot_action(BOT, 0), world.bot_action("passive", 0)
        margin = self.effort.margin + self.effort.thrift * (usual == idle)
        rivals = [action for action in legal if action != usual and (self.effort.idles or action != idle)]
        if not rivals or not len(baseline := self._values([world], [usual])):
            return Advice(usual, 0.0, self.spent)
        affordable = self.effort.budget // self.spent  # playouts, if all are as long as the first
        if len(rivals) > (room := max(1, affordable // 4)):
            rivals = Random(self.seed).sample(rivals, room)
        opening = max(self.effort.least_worlds, int(self.effort.opening * affordable / (len(rivals) + 1)))
        gains = self._values([world], rivals) - baseline
        if len(gains) and opening > 1:
            gains = self._extended(gains, usual, rivals, opening - 1)
        wanted = opening
        while len(gains) and (kept := self._survivors(gains, margin)):
            rivals, gains = [rivals[index] for index in kept], gains[:, kept]
            lead, error = _mean_and_error(gains[:, 0].tolist())
            settled = len(rivals) == 1 and len(gains) >= ENOUGH_WORLDS and lead > CERTAIN * error
            if settled or len(gains) < wanted:
                if lead > max(margin, SIGNIFICANT * error):
                    return Advice(rivals[0], lead, self.spent)
                if len(gains) < wanted:
                    break
            wanted = 2 * len(gains)
            gains = self._extended(gains, usual, rivals, len(gains))
        return Advice(usual, 0.0, self.spent)

    def _survivors(self, gains: NDArray[np.float64], margin: float) -> list[int]:
        """The columns that stay in the race, best first."""
        worlds, rivals = gains.shape
        columns = gains.T.tolist()
        means = [sum(column) / worlds for column in columns]
        places = (rivals + 1) // 2 if rivals < 5 else (rivals + 2) // 3
        if self.effort.patience and worlds < ENOUGH_WORLDS:
            places = max(places, 3)
        # The error is taken about zero, so that it exists for one world, and is zero where nothing differs.
        return [
            index
            for index in sorted(range(rivals), key=means.__getitem__, reverse=True)[:places]
            if means[index] + self.effort.patience * math.hypot(*columns[index]) / worlds > margin
        ]

    def _extended(
        self, gains: NDArray[np.float64], usual: int, rivals: list[int], worlds: int
    ) -> NDArray[np.float64]:
        """With a row for each of so many fresh worlds, or for as many as the budget covers."""
        values = self._values(self._worlds(worlds), [usual, *rivals])
        return np.concatenate([gains, values[:, 1:] - values[:, :1]])

    def _worlds(self, count: int) -> list[Any]:
        first, self.drawn = self.seed + self.drawn, self.drawn + count
        return [self.game.resample(self.seat, seed % 2**64) for seed in range(first, first + count)]

    def _values(self, worlds: list[Any], actions: list[int]) -> NDArray[np.float64]:
        effort, before = self.effort, self.playouts.decisions
        left = effort.budget - self.spent
        values = self.playouts.values(worlds, actions, BOT, effort.turns, DECISIVE, effort.prices, left)
        self.spent += self.playouts.decisions - before
        return values


def _mean_and_error(sample: list[float]) -> tuple[float, float]:
    mean, size = sum(sample) / len(sample), len(sample)
    return mean, math.dist(sample, [mean] * size) / math.sqrt(size * (size - 1)) if size > 1 else math.inf


def _counted(value: Any, what: str, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"the search's {what} must be an integer, not {value!r}")
    if not 1 <= value <= most:
        raise ValueError(f"the search's {what} must lie between 1 and {most}, not {value}")
    return operator.index(value)
