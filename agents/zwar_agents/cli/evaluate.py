"""`zwar eval`."""

import json
from dataclasses import dataclass, fields
from typing import Any, Self

from zwar_env import load_level
from zwar_env.core.rules import Level
from zwar_env.game.delegation import described

from ..benchmark.catalogue import load_suite
from ..benchmark.entrants import origin, read_entrants
from ..benchmark.workers.chunks import versions_of
from ..benchmark.workers.spreading import spread_evaluation
from ..evaluation.evaluation import seed_list
from ..options.game import SEATING, GameOptions
from .tournament import RunOptions


@dataclass(frozen=True, kw_only=True)
class Eval(RunOptions, GameOptions):
    """Play a fixed list of seeds to the end, or a whole suite, and report win rates."""

    policy: tuple[str, ...] = ()
    """A bot (random, passive, scripted: the default), search, pretrained, a checkpoint, or module:name.
    A suite takes several, and NAME=RUN,RUN... for the training runs of one method."""
    delegate: tuple[str, ...] | None = None
    """Kinds of decision that the scripted bot takes for the policy, such as: step chase order.
    Default: those in the policy's own attribute `delegate`. With no kind after it, none."""
    suite: str | None = None
    """A benchmark suite in place of one scenario, such as heroes, director, agent-z or generated."""
    baselines: tuple[str, ...] | None = None
    """Who plays the suite beside the policies. Default: scripted and random."""
    episodes: int | None = None
    """How many seeds to play. Default: 500, or the suite's own number."""
    seed: int = 0
    """Which list of seeds. Two lists share no episode."""
    tuning: bool = False
    """Take the list from the training seeds, and leave the reserved ones unseen."""
    record: str | None = None
    """Write a replay of every episode into this folder."""

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        return cls.with_side(given)

    def run(self) -> int:
        if self.resume:
            return self.resumed("suite", self.resume, self.policy)
        return self._one_scenario() if self.suite is None else self._suite(self.suite)

    def _suite(self, name: str) -> int:
        self.refuse(
            [*(one.name for one in fields(GameOptions)), "seed", "delegate"], "a suite fixes its games"
        )
        self.refuse(["record"], "a suite writes no replays")
        asked = {"baselines": self.baselines, "episodes": self.episodes, "tuning": self.tuning}
        name = load_suite(name).name
        return self.report("suite", name, asked | {"name": name, "policies": read_entrants(self.policy)})

    def _weights(self, policy: str, level: Level) -> dict[str, list[str | None]]:
        """The hash of each player's file, so that a result says which `pretrained` it was."""
        own = next(seat.team for seat in level.seats if seat.side == self.side)
        rival = next((seat.side for seat in level.seats if seat.team != own), None)
        seated = {
            "policy": ([policy], self.side),
            "teammates": (self.teammates if self.seats is not None else (), self.side),
            "opponent": (self.opponent if rival else (), rival or self.side),
        }
        return {
            role: [origin(name, level.ruleset, side)["sha256"] for name in names]
            for role, (names, side) in seated.items()
        }

    def _one_scenario(self) -> int:
        self.refuse(["baselines", "out"], "without --suite there is one win rate to print")
        policy, *more = self.policy or ("scripted",)
        if more:
            raise ValueError("name one policy, or compare several with --suite or `zwar tournament`")
        seeds = seed_list(
            500 if self.episodes is None else self.episodes, self.seed, reserved=not self.tuning
        )
        options, level = self.env_options(), load_level(**self.level_options())
        evaluation = spread_evaluation(
            policy,
            side=self.side,
            seeds=seeds,
            delegate=self.delegate,
            record=self.record,
            workers=self.workers,
            ray=self.ray,
            **options,
        )
        summary = evaluation.summary()
        if self.json:
            game = {"scenario": options.pop("scenario"), "side": self.side, "policy": policy}
            seating = {name: options.pop(name, None) for name in SEATING}
            asked = {"options": options, "seed_list": self.seed, "tuning": self.tuning}
            made_of = {"versions": versions_of(level), "weights": self._weights(policy, level)}
            print(json.dumps(game | seating | asked | made_of | summary))
            return 0
        heading = f"{policy} as {self.side} in {self.scenario_name}"
        if self.seats is not None and self.side == "heroes":
            heading += f", with {' or '.join(self.teammates)}"
        if len({seat.team for seat in level.seats}) > 1:
            heading += f", against {' or '.join(self.opponent)}"
        if evaluation.delegate:
            heading += f", {described(evaluation.delegate)}"
        print(heading)
        print(f"win rate {evaluation}")
        for outcome, causes in summary["causes"].items():
            if causes:
                print(f"{outcome:>8}  {_listing(causes, 'd')}")
        print(f"{'means':>8}  {_listing(summary['means'], '.1f')}")
        return 0


def _listing(numbers: dict[str, Any], form: str) -> str:
    return ", ".join(f"{name} {number:{form}}" for name, number in numbers.items())
