"""One method with several seeds: its runs, and their comparison with the bot."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import torch
from torch import nn

from zwar_env.core.files.documents import PathLike, reading, slug, user_path

from ..benchmark.catalogue import Suite, task_of
from ..benchmark.methods import METHOD_KIND, run_folder
from ..benchmark.suite import run_suite
from ..benchmark.workers.spreading import Machines
from ..folders import spare_run_folder, tell_if_taken
from ..policies.names import METHOD
from ..training.config import TrainConfig, configured, read_given
from ..training.inputs import Inputs
from ..training.learner import DivergedError
from ..training.resuming import check_named, claimed, read_state, resume_command
from ..training.starting import resume
from .jobs import config_of, prepare_job, resuming_options, trainers


def seeded(config: TrainConfig, seeds: Iterable[int]) -> list[TrainConfig]:
    configs = [replace(config, seed=seed) for seed in seeds]
    if not configs or len({each.seed for each in configs}) < len(configs):
        raise ValueError("seeds must be one or more numbers, none of them twice")
    return configs


def train_seeds(
    seeds: Iterable[int],
    config: TrainConfig | PathLike | None = None,
    *,
    network: Callable[[], nn.Module] | None = None,
    workers: int | None = None,
    ray: str | None = None,
    **options: Any,
) -> Path:
    """Train once with each seed, and return a folder that names all the runs wherever a method is asked for.

    The runs take turns, unless `workers` or `ray` spreads them. `network` makes a module for each.
    The rest is as for `train`.
    """
    machines, base = Machines(workers, ray), configured(config, options)
    configs = seeded(base, seeds)
    if isinstance(network, nn.Module):
        raise TypeError("each seed needs a module of its own: give the class, or a function that makes one")
    with spare_run_folder(base.out, base.name or base.title) as folder:
        tell_if_taken(base.name, folder)
        for each in configs:
            with torch.random.fork_rng([]):
                torch.manual_seed(each.seed)
                prepare_job(each, run_folder(folder, each.seed), network() if network else None)
        facts = {
            "seeds": [each.seed for each in configs],
            "eval_episodes": base.eval_episodes,
            "device": base.device,
        }
        METHOD_KIND.write(folder / METHOD, facts | {"threads": base.threads})
    return _finish(folder, machines, resuming_options(base))


def resume_seeds(
    folder: PathLike, *, workers: int | None = None, ray: str | None = None, **given: Any
) -> Path:
    """Go on with each run of `train_seeds`, as `resume` does, and compare them."""
    return _finish(user_path(folder), Machines(workers, ray), read_given(given))


def _finish(folder: Path, machines: Machines, given: Mapping[str, Any]) -> Path:
    facts = METHOD_KIND.read(folder / METHOD)
    with reading(folder / METHOD):
        runs = [run_folder(folder, seed) for seed in facts["seeds"]]
        given = read_given({key: facts[key] for key in ("eval_episodes", "device", "threads")}) | dict(given)
        config = config_of(runs[0])
    episodes = given.pop("eval_episodes")
    check_named(folder, config, given)
    with claimed(folder):
        if machines == Machines():
            for run in runs:
                resume(run, **given)
        else:
            _spread(runs, machines, given, resume_command(folder, config))
        if episodes:
            with spare_run_folder(str(folder), "comparison") as out:
                policies = {folder.resolve().name: [str(run) for run in runs]}
                print(run_suite(_suite_of(runs[0], config, episodes), policies, out=out, **vars(machines)))
                print(f"\nwritten to {out}")
    return folder


def _spread(runs: Sequence[Path], machines: Machines, given: Mapping[str, Any], command: str) -> None:
    failures = []
    print(f"training in {runs[0].parent}", file=sys.stderr)
    try:
        with trainers(machines, given["threads"]) as jobs:
            for run in runs:
                jobs.submit(run, given)
            while jobs.pool:
                run, failure = jobs.collect()
                failures += [f"{run}: {failure}"] * bool(failure)
                print(f"{run}: {failure or 'finished'}", file=sys.stderr)
    except (KeyboardInterrupt, ChildProcessError, ConnectionError):
        print(f"to go on: {command}", file=sys.stderr)
        raise
    if failures:
        raise DivergedError(f"{failures[0]}. Lower the learning rate or the coefficients")


def _suite_of(run: Path, config: TrainConfig, episodes: int) -> Suite:
    """The missions that a run trained on. A scenario file is played from the run's own copy."""
    missions, tasks = Inputs(config, run, read_state(run)[0]).missions, []
    for (name, _), mission in zip(config.members, missions, strict=True):
        copy = run / (f"mission-{slug(mission.name)}.toml" if len(missions) > 1 else "mission.toml")
        if name.lower().endswith(".toml") and copy.is_file():
            task = task_of(config, str(copy))
        else:
            task = task_of(config.member(name))
        tasks.append(replace(task, name=mission.name))
    return Suite(config.title, "", config.side, episodes, ["scripted"], tasks)
