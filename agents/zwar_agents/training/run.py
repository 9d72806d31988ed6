"""A training run, from top to bottom: play and learn until the budget is spent, and then meet the bots."""

import sys
from collections import defaultdict
from collections.abc import Mapping
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from ..checkpoint import describe_game, read_checkpoint
from ..comparing.curves import CURVE_FILE
from ..evaluation.evaluation import Evaluation
from ..folders import write_json
from ..networks.kinds import weights_of
from ..networks.weights import CheckpointError, Weights, weights_checksum
from ..policies.names import WEIGHTS
from .budget import Budget
from .charts import draw_curve, draw_ratings
from .comparison import RESULTS, compare, is_compared
from .config import DEFAULT_MINUTES
from .exploiters import exploit
from .league import League
from .learner import DivergedError, Lesson
from .reporting import Bar
from .resuming import resume_command, write_state
from .rollouts import Games, Samples
from .sides import Side
from .tracking import Tracker, tracking

CURVE, RATINGS = "curve.png", "ratings.png"


class Run:
    """The first side's files are in `folder`, and a second's in a folder of its name."""

    def __init__(self, sides: list[Side], mirror: Games | None) -> None:
        self.sides, self.config, self.inputs = sides, sides[0].config, sides[0].inputs
        self.ruleset, self.mirror = self.inputs.level.ruleset, mirror
        self.tracker: Tracker | None = None

    def settle_in(self, folder: Path, seconds: float = 0.0) -> None:
        """The clock starts here."""
        self.folder = folder
        self.homes = {side: folder if side is self.sides[0] else folder / side.name for side in self.sides}
        self.league = League(folder, self.sides) if self.config.snapshots else None
        minutes = self.config.minutes or (None if self.config.steps else DEFAULT_MINUTES)
        self.budget = Budget(self.config.steps, minutes, seconds)

    @property
    def steps(self) -> int:
        return sum(side.steps for side in self.sides) + (self.league.exploiters_steps if self.league else 0)

    @property
    def has_work(self) -> bool:
        used = self.budget.used(self.steps)
        return used < 1 or bool(self.league and self.league.is_due(used))

    def play_out(self) -> None:
        print(f"training in {self.folder}", file=sys.stderr)
        # These go before their weights do, since a kill leaves no time afterwards.
        for home in self.homes.values():
            for name in (RESULTS, CURVE, RATINGS):
                (home / name).unlink(missing_ok=True)
        self.inputs.write_copies(self.folder)
        results: dict[Side, dict[str, Evaluation]] = {}
        try:
            self._learn()
            for side, home in self.homes.items() if self.config.eval_episodes else ():
                results[side] = compare(side, home)
        except KeyboardInterrupt:
            print(f"to go on: {resume_command(self.folder, self.config)}", file=sys.stderr)
            raise
        except DivergedError as error:
            raise DivergedError(
                f"training diverged after {self.steps:,} steps: {error}. Lower the learning rate or the "
                f"coefficients; the last save in {self.folder} is whole, and --init starts from it"
            ) from None
        finally:
            for side in self.sides:
                self._draw_curve(side, results.get(side, {}))
            self._draw_ratings()

    def _learn(self) -> None:
        with ExitStack() as stack:
            for side, home in self.homes.items():
                stack.enter_context(side.record.logging_to(home))
            if self.config.track:
                self.tracker = stack.enter_context(tracking(self.config, self.folder))
            threads = stack.enter_context(ThreadPoolExecutor(self.config.thread_count))
            bar = stack.enter_context(Bar())
            try:
                self.save()
                self._spend_budget(threads, bar)
                self.save()
            except (KeyboardInterrupt, OSError):  # the bar fails on a terminal that is gone
                self.save()
                print(f"interrupted; saved {self.folder / WEIGHTS}", file=sys.stderr)
                raise
        spent = f"{self.steps:,} steps in {self.budget.seconds:.0f} s"
        print(f"saved {self.folder / WEIGHTS} after {spent}", flush=True)

    def _spend_budget(self, threads: Executor, bar: Bar) -> None:
        budget, league = self.budget, self.league
        if league:
            league.rate_if_unrated()
            league.seat_opponents()
        saved_at = budget.seconds
        while self.has_work:
            used = budget.used(self.steps)
            if league and league.is_due(used):
                exploiters = self._exploiters(league.exploiters_share, threads)
                league.freeze(budget.seconds, exploiters)
                league.seat_opponents()
                self.save()
                self._draw_ratings()
            elif used < 1:
                self._improve(used, threads)
                bar.show(budget.used(self.steps), [side.record.curve[-1] for side in self.sides])
            if budget.seconds - saved_at > self.config.save_every:
                saved_at = budget.seconds
                self.save()

    def _exploiters(self, share: float, threads: Executor) -> list[Side]:
        """One of each side, for so much of the budget. An interrupted run trains them again."""
        found, steps = [], self.steps
        for own, rival in zip(self.sides, reversed(self.sides), strict=True) if share else ():
            until = min(1, self.budget.used(steps) + share)
            found.append(exploit(own, rival, threads, self.budget.lasts(steps, until)))
            steps += found[-1].steps - own.steps
        return found

    def _improve(self, used: float, threads: Executor) -> None:
        """One rollout of every batch of games, and what each side learns from its decisions in them."""
        lesson = Lesson.at(used, self.config)
        actors = {side.name: side.learner.player() for side in self.sides}
        teachers = {side.name: side.teacher for side in self.sides if side.teacher and lesson.needs_teacher}
        kept_shaping, gathered = (1 - used) * self.config.kept_shaping, defaultdict(list)
        for games, record in [*((side.games, side.record) for side in self.sides), (self.mirror, None)]:
            samples, episodes = games.play(actors, teachers, kept_shaping) if games else ({}, [])
            for name, own in samples.items():
                gathered[name].append(own)
            if record:
                record.add_episodes(episodes)
        for side in self.sides:
            decisions = Samples.joined(gathered[side.name])
            side.steps += len(decisions)
            measures = side.learner.learn(decisions, lesson, threads)
            logged = side.record.add_point(side.steps, self.budget.seconds, lesson.phase, measures)
            if self.tracker:
                self.tracker(side.name, side.steps, logged)

    def save(self) -> None:
        """The state comes first, so that no other file tells of steps that a resumed run would play again."""
        seconds = self.budget.seconds
        facts = describe_game(self.ruleset, self.sides[0].view) | self.inputs.facts()
        facts |= {
            "config": self.config.as_dict(),
            "level_checksum": self.inputs.level_checksum,
            "seconds": seconds,
            "learners": {side.name: side.facts() for side in self.sides},
            "league": self.league and self.league.standings(),
        }
        write_state(self.folder, facts, {side.name: side.learner.tensors() for side in self.sides})
        self._export(seconds)

    def _export(self, seconds: float) -> None:
        for side, home in self.homes.items():
            side.save(home, seconds)
            side.record.write_curve(home / CURVE_FILE)
        if self.league:
            write_json(self.folder / "league.json", self.league.standings())

    def restore(self, facts: Mapping[str, Any], tensors: Mapping[str, Weights]) -> list[str]:
        """Returns what has changed since the save. Nothing that was counted before that counts on."""
        for side in self.sides:
            side.learner.restore(tensors[side.name])
        if self.league:
            self.league.restore(facts["league"])
        changes, rules_version = [], facts["rules_version"]
        if rules_version != self.ruleset.rules_version:
            changes.append(f"rules_version went from {rules_version} to {self.ruleset.rules_version}")
        if facts.get("level_checksum") not in (None, self.inputs.level_checksum):
            changes.append(f"{self.config.subject} has changed")
        checksums = {(each["name"], each["side"]): each["checksum"] for each in self.inputs.players}
        for player in facts.get("players", ()):
            if player["checksum"] != checksums[player["name"], player["side"]]:
                changes.append(f"{player['name']} has changed")
        if changes:
            for part in filter(None, (*self.sides, self.league)):
                part.end_period({"rules_version": rules_version, "ended_by": changes})
        return changes

    def complete(self) -> None:
        """With the budget spent, make only the files that a kill kept back, or that are asked for anew."""
        behind = [side for side in self.sides if not self._is_exported(side)]
        untested = [side for side, home in self.homes.items() if not is_compared(side, home)]
        print(
            f"nothing to {'train' if behind or untested else 'do'}: {self.folder} has spent "
            f"{self.budget.spent(self.steps)}. Give a larger one to extend the run",
            file=sys.stderr,
        )
        if behind:
            self._export(self.budget.seconds)
        for side in untested:
            self._draw_curve(side, compare(side, self.homes[side]))

    def _is_exported(self, side: Side) -> bool:
        with suppress(CheckpointError):
            exported = read_checkpoint(self.homes[side] / WEIGHTS, self.ruleset).weights
            return weights_checksum(exported) == weights_checksum(weights_of(side.network))
        return False

    def _draw_curve(self, side: Side, results: Mapping[str, Evaluation]) -> None:
        draw_curve(self.homes[side] / CURVE, side.config.title, side.record, results, side.earlier)

    def _draw_ratings(self) -> None:
        if self.league and self.league.matches:
            draw_ratings(self.folder / RATINGS, self.config.title, self.league.standings()["members"])
