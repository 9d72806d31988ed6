"""The subcommands of `zwar` that need no torch. Each one's fields are its options."""

import json
import sys
from dataclasses import dataclass, fields
from typing import Any

import tyro

from zwar_env import ScenarioError, load_level, scenarios
from zwar_env.core.files.documents import printable
from zwar_env.game.level_protocol import AnyScenario
from zwar_env.games import SPECS, game_of
from zwar_env.render.painter import painter_of

from ..benchmark.catalogue import load_suite
from ..benchmark.entrants import read_entrants
from ..benchmark.suite import run_suite
from ..benchmark.workers.chunks import versions_of
from ..benchmark.workers.spreading import spread_evaluation
from ..evaluation.evaluation import seed_list
from ..game_options import SEATING, GameOptions
from ..output import aligned
from .tournament import RunOptions


@dataclass(frozen=True, kw_only=True)
class Eval(RunOptions, GameOptions):
    """Play a fixed list of seeds to the end, or a whole suite, and report win rates."""

    policy: tuple[str, ...] = ()
    """A bot (random, passive, scripted: the default), search, pretrained, a checkpoint, or module:name.
    A suite takes several, and NAME=RUN,RUN... for the training runs of one method."""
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

    def run(self) -> int:
        return self._one_scenario() if self.suite is None and not self.resume else self._suite()

    def _suite(self) -> int:
        if self.resume:
            return self.resumed(
                "eval", run_suite, lambda plan: {"name": plan["suite"], "baselines": ()}, self.policy
            )
        self.refuse([*(one.name for one in fields(GameOptions)), "seed"], "a suite fixes its games")
        self.refuse(["record"], "a suite writes no replays")
        keywords: dict[str, Any] = {
            "name": load_suite(self.suite or "").name,
            "policies": read_entrants(self.policy),
        }
        keywords |= {"baselines": self.baselines, "episodes": self.episodes, "tuning": self.tuning}
        return self.report("eval", keywords["name"], run_suite, keywords)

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
            print(json.dumps(game | seating | asked | {"versions": versions_of(level)} | summary))
            return 0
        heading = f"{policy} as {self.side} in {self.scenario_name}"
        if self.seats is not None and self.side == "heroes":
            heading += f", with {' or '.join(self.teammates)}"
        if len({seat.team for seat in level.seats}) > 1:
            heading += f", against {' or '.join(self.opponent)}"
        print(heading)
        print(f"win rate {evaluation}")
        for outcome, causes in summary["causes"].items():
            if causes:
                print(f"{outcome:>8}  {_listing(causes, 'd')}")
        print(f"{'means':>8}  {_listing(summary['means'], '.1f')}")
        return 0


@dataclass(frozen=True)
class Scenarios:
    """List the built-in missions."""

    def run(self) -> int:
        missions = [load_level(name).chapters[0] for name in scenarios()]
        rows = [(one.name, game_of(one), one.mode, _size(one), one.description) for one in missions]
        for spec in SPECS.values():
            rows += [(name, spec.name, one.mode, "", one.description) for name, one in spec.families.items()]
        print(aligned(rows, figures=False))
        return 0


@dataclass(frozen=True)
class Check:
    """Check scenario files, and name the first mistake in each."""

    file: tyro.conf.Positional[tuple[str, ...]]
    """TOML files, or built-in names."""

    def run(self) -> int:
        if not self.file:
            raise ValueError("name a scenario file to check")
        status = 0
        for file in self.file:
            try:
                level = load_level(file)
            except ScenarioError as error:
                print(f"zwar: {error}", file=sys.stderr)
                status = 1
                continue
            mission, seats = level.chapters[0], ", ".join(seat.name for seat in level.seats)
            facts = [printable(level.name), level.ruleset.name, mission.mode, _size(mission), seats]
            if len(level.chapters) > 1:
                facts[3] = f"{len(level.chapters)} chapters"
            else:
                facts += painter_of(level).facts(mission)
            print(f"{file}: ok ({'; '.join(facts)})")
        return status


def _size(mission: AnyScenario) -> str:
    return f"{mission.width}x{mission.height}" + (f"x{mission.floors}" if mission.floors > 1 else "")


def _listing(numbers: dict[str, Any], form: str) -> str:
    return ", ".join(f"{name} {number:{form}}" for name, number in numbers.items())
