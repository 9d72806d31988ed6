"""The subcommands of `zwar` that need no torch. Each one's fields are its options."""

import json
import sys
from dataclasses import dataclass
from typing import Any

import tyro

from zwar_env import ScenarioError, load_level, scenarios
from zwar_env.games import HEADLINE, game_of
from zwar_env.scenario import AnyScenario, KitScenario

from .evaluation import evaluate, seed_list
from .options import GameOptions


@dataclass(frozen=True, kw_only=True)
class Eval(GameOptions):
    """Play a fixed list of seeds to the end, and report a policy's win rate."""

    policy: str = "scripted"
    """A bot (random, passive, scripted), search, pretrained, a checkpoint, or module:name."""
    episodes: int = 500
    """How many seeds to play."""
    seed: int = 0
    """Which list of seeds. Two lists share no episode."""
    tuning: bool = False
    """Take the list from the training seeds, and leave the reserved ones unseen."""
    json: bool = False
    """Print one JSON object."""
    record: str | None = None
    """Write a replay of every episode into this folder."""

    def run(self) -> int:
        seeds = seed_list(self.episodes, self.seed, reserved=not self.tuning)
        options = self.env_options()
        evaluation = evaluate(self.policy, side=self.side, seeds=seeds, record=self.record, **options)
        summary = evaluation.summary()
        opponent = ", ".join(self.opponent)
        if self.json:
            game = {"scenario": options.pop("scenario"), "side": self.side, "policy": self.policy}
            del options["opponent"]
            asked = {"opponent": opponent, "options": options, "seed": self.seed, "tuning": self.tuning}
            print(json.dumps(game | asked | summary))
            return 0
        print(f"{self.policy} as {self.side} in {self.scenario_name} (other seats: {opponent})")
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
        rows.append(("campaign", HEADLINE, "coop", "", "The chapters in order, with one party."))
        rows.append(("generated", HEADLINE, "any", "", "Missions made from each episode's seed."))
        widths = [max(len(row[column]) for row in rows) for column in range(4)]
        for *cells, description in rows:
            print(*map(str.ljust, cells, widths), description, sep="  ")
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
            facts = [mission.name, level.ruleset.name, mission.mode, _size(mission), seats]
            if not isinstance(mission, KitScenario):
                facts.append(f"goals: {', '.join(mission.goal_names) or 'none'}")
            print(f"{file}: ok ({'; '.join(facts)})")
        return status


def _size(mission: AnyScenario) -> str:
    return f"{mission.width}x{mission.height}" + (f"x{mission.floors}" if mission.floors > 1 else "")


def _listing(numbers: dict[str, Any], form: str) -> str:
    return ", ".join(f"{name} {number:{form}}" for name, number in numbers.items())
