"""`zwar eval`."""

import json
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass, fields, replace
from typing import Any, Self

from zwar_env import load_level
from zwar_env.core.errors import needing_extra
from zwar_env.core.files.documents import check_new_file, user_path
from zwar_env.core.rules import Level
from zwar_env.envs.runner.policy import Player
from zwar_env.game.delegation import described

from ..benchmark.catalogue import Suite, load_suite, task_of
from ..benchmark.entrants import origin, read_entrants
from ..benchmark.methods import runs_of
from ..benchmark.workers.chunks import versions_of
from ..benchmark.workers.spreading import spread_evaluation
from ..evaluation.evaluation import seed_list
from ..evaluation.losses import table_of
from ..options.game import SEATING, GameOptions
from ..training.config import Count, Positive
from .tournament import RunOptions

EPISODES = 500


@dataclass(frozen=True, kw_only=True)
class Eval(RunOptions, GameOptions):
    """Play a fixed list of seeds to the end, or a whole suite, and report win rates."""

    policy: tuple[str, ...] = ()
    """A bot (by default scripted), search, pretrained, a checkpoint, sb3:FILE or module:name.
    Several are compared. A folder of `zwar train --seeds`, or NAME=RUN,RUN..., is one method's runs."""
    delegate: tuple[str, ...] | None = None
    """Kinds of decision that the scripted bot takes for the policy, such as: step chase order.
    Default: those in the policy's own attribute `delegate`. With no kind after it, none."""
    suite: str | None = None
    """A suite in place of one scenario: heroes, director, agent-z and the like, or your own TOML file."""
    baselines: tuple[str, ...] | None = None
    """Who plays beside the policies. Default: in a suite, scripted and random."""
    episodes: int | None = None
    """How many seeds to play. Default: 500, or the suite's own number."""
    seed: int = 0
    """Which list of seeds. Two lists share no episode."""
    tuning: bool = False
    """Take the list from the training seeds, and leave the reserved ones unseen."""
    record: str | None = None
    """Write a replay of every episode into this folder."""
    record_losses: str | None = None
    """Write replays of the first three losses of each cause into this folder."""
    exploit: bool = False
    """Train the other side against the policy, and report how often that wins. It needs the `train` extra."""
    steps: Count | None = None
    """The budget of --exploit in decisions, such as 10M."""
    minutes: Positive | None = None
    """The budget of --exploit in minutes. With no budget at all, 5."""

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        return cls.with_side(given)

    def run(self) -> int:
        if self.resume:
            return self.resumed("suite", self.resume, self.policy)
        if self.exploit:
            return self._exploit()
        self.refuse(["steps", "minutes"], "only --exploit has a budget")
        if self.suite is not None:
            return self._suite(self.suite)
        entrants = read_entrants(self.policy or ("scripted",))
        runs = [run for players in entrants.values() for one in players for run in runs_of(one)]
        if len(runs) > 1 or self.baselines or self.out:
            return self._comparison(entrants)
        return self._one_policy(str(runs[0]))

    def _comparison(self, entrants: dict[str, list[Player]]) -> int:
        self.refuse(["record", "record_losses"], "replays are of one policy at a time")
        task = replace(task_of(self, seed_list=self.seed), delegate=self.delegate)
        suite = Suite(self.scenario_name, "", self.side, EPISODES, list(self.baselines or ()), [task])
        asked = {"name": suite, "policies": entrants, "episodes": self.episodes, "tuning": self.tuning}
        return self.report("suite", f"comparison {task.name}", asked)

    def _exploit(self) -> int:
        self.refuse(
            ["suite", "baselines", "record", "record_losses", "delegate", *SEATING],
            "--exploit trains one rival",
        )
        if len(self.policy) != 1:
            raise ValueError("--exploit needs one --policy")
        with needing_extra("train", "training a best response"):
            from ..studies.response import best_response
        names = [*(one.name for one in fields(GameOptions) if one.name not in SEATING), "steps", "minutes"]
        given = {name: value for name in names if (value := getattr(self, name)) is not None}
        if self.out:
            check_new_file(out := user_path(self.out))
            given |= {"out": out.parent, "name": out.name}
        given |= {"list_number": self.seed, "tuning": self.tuning, "workers": self.workers, "ray": self.ray}
        with redirect_stdout(sys.stderr):  # the training's own lines
            found = best_response(self.policy[0], episodes=self._episodes, **given)
        print(json.dumps(found.summary()) if self.json else f"{found}\n\nwritten to {found.folder}")
        return 0

    @property
    def _episodes(self) -> int:
        return EPISODES if self.episodes is None else self.episodes

    def _suite(self, name: str) -> int:
        self.refuse(
            [*(one.name for one in fields(GameOptions)), "seed", "delegate"], "a suite fixes its games"
        )
        self.refuse(["record", "record_losses"], "a suite writes no replays")
        asked = {"baselines": self.baselines, "episodes": self.episodes, "tuning": self.tuning}
        suite = load_suite(name)
        return self.report(
            "suite",
            suite.name.removesuffix(".toml"),
            asked | {"name": suite, "policies": read_entrants(self.policy)},
        )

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

    def _one_policy(self, policy: str) -> int:
        seeds = seed_list(self._episodes, self.seed, reserved=not self.tuning)
        options, level = self.env_options(), load_level(**self.level_options())
        evaluation = spread_evaluation(
            policy,
            side=self.side,
            seeds=seeds,
            delegate=self.delegate,
            record=self.record,
            record_losses=self.record_losses,
            workers=self.workers,
            ray=self.ray,
            **options,
        )
        summary, losses = evaluation.summary(), evaluation.losses_by_cause()
        if self.json:
            game = {"scenario": options.pop("scenario"), "side": self.side, "policy": policy}
            seating = {name: options.pop(name, None) for name in SEATING}
            asked = {"options": options, "seed_list": self.seed, "tuning": self.tuning}
            made_of = {"versions": versions_of(level), "weights": self._weights(policy, level)}
            print(
                json.dumps(
                    game
                    | seating
                    | asked
                    | made_of
                    | summary
                    | {"losses_by_cause": [loss._asdict() for loss in losses]}
                )
            )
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
        if losses:
            print(f"\n{table_of(losses)}")
        return 0


def _listing(numbers: dict[str, Any], form: str) -> str:
    return ", ".join(f"{name} {number:{form}}" for name, number in numbers.items())
