"""A training run, from top to bottom: imitation if asked for, then PPO, then a comparison with the bots."""

import json
import shlex
import sys
import warnings
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from stable_baselines3.common.logger import configure

from zwar_env import load_level
from zwar_env.core.checksums import checksum
from zwar_env.core.files.documents import PathLike, user_path

from ..checkpoint import NetworkPolicy, check_fit, describe_game, read_checkpoint
from ..evaluation.evaluation import Evaluation, evaluate, seed_list
from ..folders import new_run_folder, write_json
from ..networks.weights import CheckpointError, reading_checkpoint, weights_checksum
from ..policies.names import WEIGHTS, is_import
from .budget import Budget
from .charts import draw_curve, draw_ratings
from .config import DEFAULT_MINUTES, TrainConfig
from .hardware import checked_device, keep_freed_memory
from .inputs import Inputs
from .league import League
from .learner import Learner
from .ppo import DivergedError
from .reporting import Bar
from .resuming import claimed, read_state, state_file, write_state

LINE_UP_STEPS = 256  # decisions of each game between two draws of the league's opponents
FREE_ON_RESUMING = ("minutes", "steps", "device", "threads", "eval_episodes", "save_every")
RESULTS, CURVE, RATINGS = "results.json", "curve.png", "ratings.png"


def train(config: TrainConfig) -> Path:
    """Train, and return the run's folder. Ctrl-C saves before it is passed on."""
    # Everything that a mistake in the options can break comes before the run's folder is made.
    learners = _make_learners(Inputs(config), {})
    run = Run(new_run_folder(config.out, config.name or config.title), learners)
    with claimed(run.folder):
        run.play_out()
    return run.folder


def resume(folder: PathLike, **given: Any) -> Path:
    """Go on from a run's last save.

    `given` may change the options of `FREE_ON_RESUMING`, and must repeat those that name a module.
    """
    folder = user_path(folder)
    file = state_file(folder)
    with claimed(folder):
        facts, tensors = read_state(folder)
        with reading_checkpoint(file):
            config = _resumed_config(folder, TrainConfig(**facts["config"]), given)
            inputs = Inputs(config, folder, facts)
            check_fit(file, facts, inputs.level.ruleset)
            run = Run(folder, _make_learners(inputs, facts["learners"]), facts["seconds"])
            changes = run.restore(facts, tensors)
        if changes:
            afresh = f"; its win rates and ratings count afresh from step {run.steps:,}" * run.has_work
            warnings.warn(f"since the run's last save, {' and '.join(changes)}{afresh}", stacklevel=2)
        if _original_differs(inputs):
            warnings.warn(f"{config.scenario_name} has changed; the run keeps to its own copy", stacklevel=2)
        if run.has_work:
            run.play_out()
        else:
            run.complete()
    return folder


def _resumed_config(folder: Path, saved: TrainConfig, given: Mapping[str, Any]) -> TrainConfig:
    known = saved.as_dict()
    if fixed := [name for name in given if name not in FREE_ON_RESUMING and given[name] != known[name]]:
        raise ValueError(
            f"a resumed run keeps its {', '.join(fixed)}; only {', '.join(FREE_ON_RESUMING)} may change. "
            "--init starts a new run from a checkpoint"
        )
    if unnamed := [
        name for option, names in _imports(saved).items() if option not in given for name in names
    ]:
        raise ValueError(
            f"{folder} plays with {', '.join(filter(is_import, unnamed))}, and a folder alone makes nothing "
            f"be imported. If you trust that code, name it: {_resume_command(folder, saved)}"
        )
    return replace(saved, **given)


def _imports(config: TrainConfig) -> dict[str, tuple[str, ...]]:
    """The options that name a module's policy."""
    players = {"opponent": config.opponent, "teammates": config.teammates}
    return {option: names for option, names in players.items() if any(map(is_import, names))}


def _resume_command(folder: Path, config: TrainConfig) -> str:
    flags = [word for option, names in _imports(config).items() for word in (f"--{option}", *names)]
    return shlex.join(["zwar", "train", "--resume", str(folder), *flags])


def _original_differs(inputs: Inputs) -> bool:
    """Whoever edits a mission and resumes should hear that the edit is not played."""
    with suppress(ValueError, TypeError):  # a run needs no original
        return checksum(load_level(**inputs.config.level_options()).fields()) != checksum(
            inputs.level.fields()
        )
    return False


def _make_learners(inputs: Inputs, saved: Mapping[str, Any]) -> list[Learner]:
    config = inputs.config
    device = checked_device(config.device)
    torch.set_num_threads(config.threads)
    keep_freed_memory()
    first = Learner(config, inputs, device, saved.get(config.side))
    if config.snapshots and len({seat.team for seat in first.level.seats}) == 1:
        raise ValueError(f"a league needs an opponent, and {config.scenario_name} has none")
    if not config.snapshots or inputs.rival_side == config.side:
        return [first]
    bots = tuple(name for name in config.opponent if name in first.level.ruleset.bots) or ("scripted",)
    seating: dict[str, Any] = {"side": inputs.rival_side, "seats": None, "teammates": ("scripted",)}
    rival = replace(config, opponent=bots, init=config.rival_init, **seating)
    return [first, Learner(rival, inputs, device, saved.get(rival.side))]


class Run:
    """The first learner's files are in `folder`, and a second's in a folder named for its side."""

    def __init__(self, folder: Path, learners: list[Learner], seconds: float = 0.0) -> None:
        self.folder, self.learners = folder, learners
        self.config, self.inputs, self.level = learners[0].config, learners[0].inputs, learners[0].level
        self.homes = {each: folder if each is learners[0] else folder / each.config.side for each in learners}
        self.league = League(folder, learners) if self.config.snapshots else None
        minutes = self.config.minutes or (None if self.config.steps else DEFAULT_MINUTES)
        self.budget = Budget(self.config.steps, minutes, seconds)

    @property
    def steps(self) -> int:
        return sum(learner.steps for learner in self.learners)

    @property
    def has_work(self) -> bool:
        used = self.budget.used(self.steps)
        return used < 1 or bool(self.league and self.league.is_due(used))

    def restore(self, facts: Mapping[str, Any], tensors: Mapping[str, Any]) -> list[str]:
        """Returns what has changed since the save. Nothing that was counted before that counts on."""
        for learner in self.learners:
            learner.restore(tensors[learner.config.side])
        if self.league:
            self.league.restore(facts["league"])
        changes, rules_version = [], facts["rules_version"]
        if rules_version != self.level.ruleset.rules_version:
            changes.append(f"rules_version went from {rules_version} to {self.level.ruleset.rules_version}")
        if facts.get("level_checksum") not in (None, checksum(self.level.fields())):
            changes.append(f"{self.config.scenario_name} has changed")
        checksums = {(each["name"], each["side"]): each["checksum"] for each in self.inputs.players}
        for player in facts.get("players", ()):
            if player["checksum"] != checksums[player["name"], player["side"]]:
                changes.append(f"{player['name']} has changed")
        if changes:
            for part in filter(None, (*self.learners, self.league)):
                part.end_period({"rules_version": rules_version, "ended_by": changes})
        return changes

    def play_out(self) -> None:
        print(f"training in {self.folder}", file=sys.stderr)
        # These go before their weights do, since a kill leaves no time afterwards.
        for home in self.homes.values():
            for name in (RESULTS, CURVE, RATINGS):
                (home / name).unlink(missing_ok=True)
        self.inputs.write_copies(self.folder)
        results: dict[Learner, dict[str, Evaluation]] = {}
        try:
            self._learn()
            for learner in self.learners if self.config.eval_episodes else ():
                results[learner] = self._compare(learner)
        except KeyboardInterrupt:
            print(f"to go on: {_resume_command(self.folder, self.config)}", file=sys.stderr)
            raise
        except DivergedError as error:
            raise DivergedError(
                f"training diverged after {self.steps:,} steps: {error}. Lower the learning rate or the "
                f"coefficients; the last save in {self.folder} is whole, and --init starts from it"
            ) from None
        finally:
            for learner in self.learners:
                self._draw_curve(learner, results.get(learner, {}))
            self._draw_ratings()

    def complete(self) -> None:
        """With the budget spent, make only the files that a kill kept back, or that are asked for anew."""
        behind = [learner for learner in self.learners if not self._is_exported(learner)]
        untested = [learner for learner in self.learners if not self._is_compared(learner)]
        print(
            f"nothing to {'train' if behind or untested else 'do'}: {self.folder} has spent "
            f"{self.budget.spent(self.steps)}. Give a larger one to extend the run",
            file=sys.stderr,
        )
        if behind:
            self._export(self.budget.seconds)
        for learner in untested:
            self._draw_curve(learner, self._compare(learner))

    def _is_exported(self, learner: Learner) -> bool:
        with suppress(CheckpointError):
            network, _ = read_checkpoint(self.homes[learner] / WEIGHTS, self.level.ruleset)
            return weights_checksum(network.state_dict()) == weights_checksum(learner.network.state_dict())
        return False

    def _is_compared(self, learner: Learner) -> bool:
        episodes = 0
        with suppress(FileNotFoundError, ValueError, LookupError, TypeError):
            episodes = json.loads((self.homes[learner] / RESULTS).read_bytes())["trained"]["episodes"]
        return self.config.eval_episodes in (0, episodes)

    def _learn(self) -> None:
        with ExitStack() as stack:
            for learner, home in self.homes.items():
                learner.model.set_logger(configure(str(home), ["tensorboard"]))
                stack.enter_context(closing(learner))
            bar = stack.enter_context(Bar())
            try:
                self.save()
                self._spend_budget(bar)
                self.save()
            except (KeyboardInterrupt, OSError):  # the bar fails on a terminal that is gone
                self.save()
                print(f"interrupted; saved {self.folder / WEIGHTS}", file=sys.stderr)
                raise
        spent = f"{self.steps:,} steps in {self.budget.seconds:.0f} s"
        print(f"saved {self.folder / WEIGHTS} after {spent}", flush=True)

    def _spend_budget(self, bar: Bar) -> None:
        budget, league = self.budget, self.league
        if league:
            league.rate_if_unrated()
        saved_at, rollouts = budget.seconds, 0
        while self.has_work:
            used = budget.used(self.steps)
            if league and league.is_due(used):
                league.freeze(budget.seconds)
                self.save()
                self._draw_ratings()
            elif used < 1:
                for learner in self.learners:
                    if league and rollouts % max(1, LINE_UP_STEPS // self.config.n_steps) == 0:
                        league.seat_opponents(learner)
                    learner.record.add_point(learner.improve(used), budget.seconds)
                rollouts += 1
                bar.show(budget.used(self.steps), [learner.record.curve[-1] for learner in self.learners])
            if budget.seconds - saved_at > self.config.save_every:
                saved_at = budget.seconds
                self.save()

    def save(self) -> None:
        """The state comes first, so that no other file tells of steps that a resumed run would play again."""
        seconds = self.budget.seconds
        facts = describe_game(self.level.ruleset) | self.inputs.facts()
        facts |= {
            "config": self.config.as_dict(),
            "level_checksum": checksum(self.level.fields()),
            "seconds": seconds,
            "learners": {learner.config.side: learner.facts() for learner in self.learners},
            "league": self.league and self.league.standings(),
        }
        write_state(self.folder, facts, {learner.config.side: learner.tensors() for learner in self.learners})
        self._export(seconds)

    def _export(self, seconds: float) -> None:
        for learner, home in self.homes.items():
            learner.save(home, seconds)
            learner.record.write_curve(home / "curve.csv")
        if self.league:
            write_json(self.folder / "league.json", self.league.standings())

    def _compare(self, learner: Learner) -> dict[str, Evaluation]:
        """Print, write and return the win rates of the policy and the bots, on the same reserved seeds."""
        side, options = learner.config.side, self.inputs.env_options(learner.config)
        bots = ["scripted", "random"] if side == "heroes" else ["scripted", "passive", "random"]
        seeds = seed_list(self.config.eval_episodes)
        print(f"win rates as {side} in {self.config.scenario_name}, on {len(seeds)} unseen seeds")
        results = {}
        for name in ["trained", *bots]:
            policy = NetworkPolicy(learner.network) if name == "trained" else name
            results[name] = evaluate(policy, side=side, seeds=seeds, **options)
            print(f"  {name:<9}{results[name]}", flush=True)
        summaries = {name: result.summary() for name, result in results.items()}
        summaries["trained"] |= {
            "steps": learner.steps,
            "checksum": weights_checksum(learner.network.state_dict()),
        }
        write_json(self.homes[learner] / RESULTS, summaries)
        return results

    def _draw_curve(self, learner: Learner, results: Mapping[str, Evaluation]) -> None:
        draw_curve(
            self.homes[learner] / CURVE, learner.config.title, learner.record.curve, results, learner.earlier
        )

    def _draw_ratings(self) -> None:
        if self.league and self.league.matches:
            draw_ratings(self.folder / RATINGS, self.config.title, self.league.standings()["members"])
