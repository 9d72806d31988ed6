"""A planner: it tries a network's likeliest actions in redrawn worlds, and networks play on from there."""

import operator
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zwar_env import Game
from zwar_env.core.files.documents import PathLike
from zwar_env.core.network.player import Network
from zwar_env.core.rules import Level
from zwar_env.core.ruleset import Ruleset
from zwar_env.envs.runner.policy import Observations
from zwar_env.game.delegation import DEPUTY, own_kinds
from zwar_env.game.playouts import RIVALS, Playouts
from zwar_env.game.race import race

from .pretrained import PREFIX, pretrained_files

MOST_BUDGET, MOST_TURNS = 10**8, 1000
GENERATED_LEVEL = re.compile(r"-(train|test)-\d+$")  # what a level's name adds to its generator's


@dataclass(frozen=True)
class Effort:
    """How a side searches. All but the counts are in units of reward, where a win is 1 and a loss -1."""

    budget: int  # simulated decisions a move, at most
    runners: int  # the actions that enter the race
    trust: float  # what an action is expected to lose, for each unit by which its log-odds trail
    margin: float  # a lead that is too small to be worth more worlds
    patience: float  # standard deviations within which an action stays in the race
    spread: float = 0.04  # the standard deviation of a lead, before any world
    noise: float = 0.1  # the same of its measure in one world, until the worlds show their own
    turns: int = 1  # a playout stops once this many more have begun


# Chosen on tuning seeds of Z War One, for under a CPU second a game.
EFFORTS = {
    "heroes": Effort(budget=3000, runners=6, trust=0.01, margin=0.008, patience=1.3),
    "director": Effort(budget=20_000, runners=6, trust=0.006, margin=0.004, patience=1.7),
    "agent": Effort(budget=30_000, runners=8, trust=0.008, margin=0.003, patience=2),
}
# On a mission that is new to its network, whose value is then a poor guide: a rival's network is the judge.
JUDGED = {"director": replace(EFFORTS["director"], budget=15_000, runners=5, turns=2)}


@dataclass(frozen=True)
class Advice:
    action: int
    gain: float  # its expected lead over the action that the network would take alone
    decisions: int  # simulated
    value: float  # the reward that the seat expects, from -1 to 1
    chances: dict[int, float] = field(hash=False)  # the network's, as the search has mended them


class Search:
    """Plays any seat. A choice depends on nothing but what the seat knows.

    `budget` caps the decisions simulated for a move, and `turns` is how far it looks; both default by side.
    `network` is a checkpoint, and each of the `rivals` that it reckons with is a checkpoint or a bot.
    """

    view = "game"

    def __init__(
        self,
        budget: int | None = None,
        turns: int | None = None,
        *,
        network: PathLike = PREFIX,
        rivals: PathLike | Iterable[PathLike] = (PREFIX, DEPUTY),
    ) -> None:
        self.budget = None if budget is None else _counted(budget, "budget", MOST_BUDGET)
        self.turns = None if turns is None else _counted(turns, "turns", MOST_TURNS)
        self.network = network
        self.rivals = (rivals,) if isinstance(rivals, str | os.PathLike) else tuple(rivals)
        _counted(len(self.rivals), "number of rivals", RIVALS)
        self._playouts: dict[tuple[str, str, str | None, str], tuple[Playouts, Effort, tuple[str, ...]]] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_playouts": {}}

    def act(
        self, observations: Observations, games: NDArray[np.int64], starts: NDArray[np.bool_]
    ) -> NDArray[np.int64]:
        return np.array([self.plan(game).action for game in observations["game"]], np.int64)

    def assess(self, observations: Observations) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """Each game's probability of every action id, and its value. The likeliest is the one played."""
        games = observations["game"]
        plans = [self.plan(game) for game in games]
        chances = np.zeros((len(games), games[0].level.ruleset.actions if plans else 0), np.float32)
        for row, plan in zip(chances, plans, strict=True):
            row[list(plan.chances)] = list(plan.chances.values())
        return chances, np.array([plan.value for plan in plans], np.float32)

    def plan(self, game: Game) -> Advice:
        """The choice for the seat to act. The game may be the live one: only redrawn copies are played."""
        if not game.legal_actions():
            raise ValueError("search needs a game in which a seat is to act")
        seats = game.level.seats
        own = next(seat for seat in seats if seat.name == game.seat)
        rival = next((seat.side for seat in seats if seat.team != own.team), None)
        playouts, effort, delegated = self._playouts_of(game.level, own.side, rival)
        before = playouts.decisions
        if game.decision in delegated:
            effort = replace(effort, runners=1)
        leads, value = race(playouts, game, vars(effort))
        action = max(leads, key=leads.__getitem__)
        odds = np.exp((np.array(list(leads.values())) - leads[action]) / effort.trust)
        chances = dict(zip(leads, (odds / odds.sum()).tolist(), strict=True))
        value = min(1.0, max(-1.0, value + leads[action]))
        return Advice(action, leads[action], playouts.decisions - before, value, chances)

    def _playouts_of(
        self, level: Level, side: str, rival: str | None
    ) -> tuple[Playouts, Effort, tuple[str, ...]]:
        """With the effort to spend, and the kinds of decision that the network leaves to the bot."""
        ruleset, mission = level.ruleset, GENERATED_LEVEL.sub("", level.name)
        if (key := (ruleset.name, side, rival, mission)) not in self._playouts:
            own, trained = _player(self.network, ruleset, side)
            rivals = [_player(name, ruleset, rival) for name in self.rivals] if rival else [(DEPUTY, {})]
            is_new = side in JUDGED and trained and mission not in _missions_of(trained)
            judges = [
                (place, config.get("shaping", 1))
                for place, (player, config) in enumerate(rivals)
                if is_new and isinstance(player, Network) and not own_kinds(player, ruleset)
            ]
            effort = (JUDGED if judges else EFFORTS)[side]
            effort = replace(effort, budget=self.budget or effort.budget, turns=self.turns or effort.turns)
            learnt = trained.get("shaping", 1), trained.get("gamma", 1)
            playouts = Playouts(ruleset, own, [player for player, _ in rivals], effort.turns, *learnt)
            if judges:
                playouts.judge_by(*judges[0])
            self._playouts[key] = playouts, effort, own_kinds(own, ruleset)
        return self._playouts[key]


def _missions_of(config: dict[str, Any]) -> set[str]:
    entries = config.get("mix") or [config.get("scenario") or ""]
    return {Path(entry.rsplit("=", 1)[0]).stem.casefold() for entry in entries}


def _player(name: PathLike, ruleset: Ruleset, side: str) -> tuple[Network | str, dict[str, Any]]:
    """With the options of its training. The bot stands in for `pretrained` in a game that has none."""
    if name in ruleset.bots:
        return str(name), {}
    if name == PREFIX and PREFIX not in pretrained_files(ruleset.name, side):
        return DEPUTY, {}
    from .checkpoint import load_checkpoint  # which imports the package that resolves `search`

    checkpoint = load_checkpoint(name, ruleset, side)
    if checkpoint.description["network"].get("kind") != "sparse":
        raise ValueError(f"search plays the built-in network alone, and {checkpoint.file} holds another kind")
    network = checkpoint.policy()
    assert isinstance(network, Network)
    return network, checkpoint.description["config"]


def _counted(value: Any, what: str, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"the search's {what} must be an integer, not {value!r}")
    if not 1 <= value <= most:
        raise ValueError(f"the search's {what} must lie between 1 and {most}, not {value}")
    return operator.index(value)
