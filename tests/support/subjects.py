"""A game as the conformance suite sees it: its missions, its sides, and positions from play."""

import random
from functools import cached_property

import numpy as np

from zwar_env import Game, load_level, scenarios
from zwar_env.envs.registry import ENVIRONMENTS

MOST_DECISIONS = 20_000  # of one game


def played(game, seed=0, whims=0.25):
    """Yields the game before every decision. The bot plays, but for a share of random actions."""
    draw = random.Random(seed)
    for step in range(MOST_DECISIONS):
        if game.result is not None:
            return
        yield game
        game.step(game.bot_action("random" if draw.random() < whims else "scripted", step))
    raise AssertionError(f"{game} does not end")


def finished(game, seed=0):
    for _ in played(game, seed):
        pass
    return game


def same(one, other):
    """Whether two observations are equal."""
    return one.keys() == other.keys() and all((one[key] == other[key]).all() for key in one)


def check_ranges(level, observations):
    """Every entry of one or more entity views lies in its column's range."""
    entities = level.ruleset.layout.entities
    rows = np.atleast_2d(observations)
    for row, entry in np.argwhere((rows < entities.low) | (rows > entities.high))[:1]:
        name, column = entities.names[entry], entities.columns[entry]
        raise AssertionError(
            f"{name} is {rows[row, entry]} in game {row}, outside {column.low} to {column.high}"
        )


class Subject:
    def __init__(self, name):
        self.name = name
        usual = [mission for _, mission in ENVIRONMENTS.values() if mission in scenarios(name)]
        self.missions = list(dict.fromkeys([*usual, *scenarios(name)]))
        self.sides, modes = {}, {}  # each with its first mission
        for mission in self.missions:
            level = load_level(mission)
            modes.setdefault(level.chapters[0].mode, mission)
            for seat in level.seats:
                self.sides.setdefault(seat.side, mission)
        self.modes = list(modes.values())

    @cached_property
    def _positions(self):
        found = {}
        for number, mission in enumerate(self.missions):
            for step, game in enumerate(played(Game(mission, number, validate=True, log=True), number)):
                if step % 3 == 0 or len(game.legal_actions()) < 4:
                    side = next(seat.side for seat in game.level.seats if seat.name == game.seat)
                    found.setdefault((side, game.snapshot()["decision"]), game.clone())
                if step in (20, 90):
                    found[mission, step] = game.clone()
                if step > (400 if mission in self.modes else 20):
                    break
        return list(found.values())

    def positions(self):
        """Some of every mission, and the first of each kind of decision that was met."""
        return [game.clone() for game in self._positions]
