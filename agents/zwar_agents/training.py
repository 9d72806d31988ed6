"""A training run, from top to bottom: imitation if asked for, then PPO, then a comparison with the bots."""

import sys
import warnings
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from stable_baselines3.common.logger import configure

from zwar_env.core.checksums import checksum
from zwar_env.documents import PathLike, user_path

from .charts import draw_curve, draw_ratings
from .checkpoint import NetworkPolicy, check_fit, describe_game, reading_checkpoint
from .config import DEFAULT_MINUTES, TrainConfig
from .evaluation import Evaluation, evaluate, seed_list
from .hardware import checked_device, keep_freed_memory
from .league import League
from .learner import Learner
from .ppo import DivergedError
from .reporting import Bar, Point
from .resuming import STATE, claimed, read_facts, read_sides, write_state
from .runs import Budget, new_run_folder, write_json

LINE_UP_STEPS = 256  # decisions of each game between two draws of the league's opponents
FREE_ON_RESUMING = ("minutes", "steps", "device", "threads", "eval_episodes", "save_every")


def train(config: TrainConfig) -> Path:
    """Train, and return the run's folder. Ctrl-C saves before it is passed on."""
    # Everything that a mistake in the options can break comes before the run's folder is made.
    learners = _make_learners(config, {})
    run = Run(new_run_folder(config.out, config.name or config.title), learners)
    with claimed(run.folder):
        run.play_out()
    return run.folder


def resume(folder: PathLike, **changes: Any) -> Path:
    """Go on from a run's last save. `changes` may set the options of `FREE_ON_RESUMING`."""
    folder = user_path(folder)
    if fixed := [name for name in changes if name not in FREE_ON_RESUMING]:
        raise ValueError(
            f"a resumed run keeps its {', '.join(fixed)}; only {', '.join(FREE_ON_RESUMING)} may change. "
            "--init starts a new run from a checkpoint"
        )
    config = replace(saved_config(folder), **changes)
    with claimed(folder):
        with reading_checkpoint(folder / STATE):
            facts, tensors = read_facts(folder), read_sides(folder)
            learners = _make_learners(config, facts["learners"])
            check_fit(folder / STATE, facts, learners[0].level.ruleset)
            run = Run(folder, learners, facts["seconds"])
            if facts.get("level_checksum", run.level_checksum) != run.level_checksum:
                warnings.warn(f"{config.scenario_name} has changed since the run's last save", stacklevel=2)
            for learner in learners:
                learner.restore(tensors[learner.config.side])
                learner.record.curve = [
                    Point(*row) for row in facts["learners"][learner.config.side]["curve"]
                ]
            if run.league:
                run.league.restore(facts["league"])
        run.play_out()
    return folder


def saved_config(folder: PathLike) -> TrainConfig:
    """The options of the run in a folder."""
    folder = user_path(folder)
    with reading_checkpoint(folder / STATE):
        return TrainConfig.from_dict(read_facts(folder)["config"])


def _make_learners(config: TrainConfig, saved: dict[str, Any]) -> list[Learner]:
    device = checked_device(config.device)
    torch.set_num_threads(config.threads)
    keep_freed_memory()

    def make(config: TrainConfig) -> Learner:
        if (known := saved.get(config.side)) is None:
            return Learner(config, device)
        # The checkpoint that the run began from may be gone by now.
        learner = Learner(replace(config, init=None, **known["network"]), device, known["steps"])
        learner.config = config
        return learner

    first = make(config)
    rival_side = first.games.runner.bench.sides[1]
    if config.snapshots and len({seat.team for seat in first.level.seats}) == 1:
        raise ValueError(f"a league needs an opponent, and {config.scenario_name} has none")
    if not config.snapshots or rival_side == config.side:
        return [first]
    bots = tuple(name for name in config.opponent if name in first.level.ruleset.bots) or ("scripted",)
    rival = {"side": rival_side, "init": config.rival_init, "opponent": bots, "seats": None}
    return [first, make(TrainConfig.from_dict(config.as_dict() | rival))]


class Run:
    """The first learner's files are in `folder`, and a second's in a folder named for its side."""

    def __init__(self, folder: Path, learners: list[Learner], seconds: float = 0.0) -> None:
        self.folder, self.learners, self.config = folder, learners, learners[0].config
        self.homes = [folder, *(folder / learner.config.side for learner in learners[1:])]
        self.league = League(folder, learners) if self.config.snapshots else None
        self.level_checksum = checksum(learners[0].level.fields())
        minutes = self.config.minutes or (None if self.config.steps else DEFAULT_MINUTES)
        self.budget = Budget(self.config.steps, minutes, seconds)

    @property
    def steps(self) -> int:
        return sum(learner.steps for learner in self.learners)

    def play_out(self) -> None:
        print(f"training in {self.folder}", file=sys.stderr)
        results: list[dict[str, Evaluation]] = [{} for _ in self.learners]
        try:
            self._learn()
            print(
                f"saved {self.save()} after {self.steps:,} steps in {self.budget.seconds:.0f} s", flush=True
            )
        except KeyboardInterrupt:
            print(f"interrupted; saved {self.save()}", file=sys.stderr)
            print(f"to go on: zwar train --resume {self.folder}", file=sys.stderr)
            raise
        except DivergedError as error:
            raise DivergedError(
                f"training diverged after {self.steps:,} steps: {error}. Lower the learning rate or the "
                f"coefficients; the last save in {self.folder} is whole, and --init starts from it"
            ) from None
        else:
            for learner, home, found in zip(self.learners, self.homes, results, strict=True):
                if self.config.eval_episodes:
                    found |= compare(learner.config, NetworkPolicy(learner.network))
                    write_json(home / "results.json", {name: found[name].summary() for name in found})
        finally:
            for learner, home, found in zip(self.learners, self.homes, results, strict=True):
                draw_curve(home / "curve.png", learner.config.title, learner.record.curve, found)

    def _learn(self) -> None:
        budget, league = self.budget, self.league
        with ExitStack() as stack:
            bar = stack.enter_context(Bar())
            for learner, home in zip(self.learners, self.homes, strict=True):
                learner.model.set_logger(configure(str(home), ["tensorboard"]))
                stack.enter_context(closing(learner))
            self.save()
            used, saved_at, rollouts = budget.used(self.steps), budget.seconds, 0
            while used < 1:
                for learner in self.learners:
                    if league and rollouts % max(1, LINE_UP_STEPS // self.config.n_steps) == 0:
                        league.seat_opponents(learner)
                    learner.record.add_point(learner.improve(used), budget.seconds)
                used, rollouts = budget.used(self.steps), rollouts + 1
                bar.show(used, [learner.record.curve[-1] for learner in self.learners])
                if league and league.is_due(used):
                    league.freeze(budget.seconds)
                    write_json(self.folder / "league.json", standings := league.standings())
                    draw_ratings(self.folder / "ratings.png", self.config.title, standings["members"])
                if budget.seconds - saved_at > self.config.save_every:
                    saved_at = budget.seconds
                    self.save()

    def save(self) -> Path:
        """Write the checkpoints and the state to resume from. Returns the first learner's checkpoint."""
        seconds = self.budget.seconds
        learners = {
            each.config.side: {
                "steps": each.steps,
                "network": each.network.settings,
                "curve": each.record.curve,
            }
            for each in self.learners
        }
        facts = describe_game(self.learners[0].level.ruleset) | {
            "config": self.config.as_dict(),
            "level_checksum": self.level_checksum,
            "seconds": seconds,
            "learners": learners,
            "league": self.league and self.league.standings(),
        }
        write_state(self.folder, facts, {learner.config.side: learner.tensors() for learner in self.learners})
        files = [learner.save(home, seconds) for learner, home in zip(self.learners, self.homes, strict=True)]
        for learner, home in zip(self.learners, self.homes, strict=True):
            learner.record.write_curve(home / "curve.csv")
        return files[0]


def compare(config: TrainConfig, trained: NetworkPolicy) -> dict[str, Evaluation]:
    """Print and return the win rates of the policy and the bots, on the same reserved seeds."""
    bots = ["scripted", "random"] if config.side == "heroes" else ["scripted", "passive", "random"]
    seeds = seed_list(config.eval_episodes)
    print(f"win rates as {config.side} in {config.scenario_name}, on {len(seeds)} unseen seeds")
    results = {}
    for name in ["trained", *bots]:
        policy = trained if name == "trained" else name
        results[name] = evaluate(policy, side=config.side, seeds=seeds, **config.env_options())
        print(f"  {name:<9}{results[name]}", flush=True)
    return results
