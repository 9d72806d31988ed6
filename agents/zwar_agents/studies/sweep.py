"""A search for training options with Optuna. It never plays a reserved seed."""

import sys
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from statistics import fmean
from typing import Any, Self

import tomli_w

from zwar_env.core.errors import needing_extra
from zwar_env.core.files.documents import DocumentKind, PathLike, printable, reading, user_path, write_whole

with needing_extra("sweep", "a sweep"):
    import optuna

from ..benchmark.methods import run_folder
from ..benchmark.outputs import csv_of
from ..benchmark.workers.spreading import Machines
from ..evaluation.evaluation import evaluate, seed_list
from ..folders import new_run_folder
from ..output import aligned
from ..training.config import TrainConfig, configured, read_given
from ..training.inputs import Inputs
from ..training.resuming import STATE, check_named, claimed, imports, read_state, resume_command
from .jobs import Trainers, prepare_job, resuming_options, trainers
from .ranges import as_words, read_ranges
from .seeds import seeded

SWEEP, SWEEP_FILE = DocumentKind("sweep", 1), "sweep.json"
TRIALS, RANDOM_TRIALS, SHOWN = 20, 5, 10
FREE_ON_RESUMING = ("device", "threads")


@dataclass
class Trial:
    options: dict[str, Any]
    win_rate: float | None = None
    failure: str | None = None

    @property
    def is_over(self) -> bool:
        return self.win_rate is not None or self.failure is not None


@dataclass
class Sweep:
    """Prints as a table of the best trials.

    Its file is written whole after each change, so any kill is safe.
    """

    folder: Path
    config: TrainConfig = field(repr=False)
    vary: list[str]
    seeds: list[int]
    wanted: int
    trials: list[Trial] = field(default_factory=list, repr=False)

    @classmethod
    def load(cls, folder: PathLike) -> Self:
        saved = SWEEP.read(file := user_path(folder) / SWEEP_FILE)
        with reading(file):
            config, trials = TrainConfig(**saved["config"]), [Trial(**trial) for trial in saved["trials"]]
            loaded = cls(file.parent, config, saved["vary"], saved["seeds"], int(saved["wanted"]), trials)
            loaded.study()  # which checks each trial against the ranges
        return loaded

    def save(self) -> None:
        facts = {
            "config": self.config.as_dict(),
            "vary": self.vary,
            "seeds": self.seeds,
            "wanted": self.wanted,
        }
        SWEEP.write(self.folder / SWEEP_FILE, facts | {"trials": list(map(asdict, self.trials))})
        if rows := self.rows():
            write_whole(self.folder / "trials.csv", csv_of(rows).encode())
        if self.best:
            usual, best = TrainConfig().as_dict(), replace(self.config, **self.best).as_dict()
            own = {name: value for name, value in best.items() if value != usual[name] and name != "name"}
            write_whole(self.folder / "best.toml", tomli_w.dumps(own).encode(errors="replace"))

    def rows(self) -> list[dict[str, Any]]:
        """The trials that are over, the best first."""
        over = [(number, trial) for number, trial in enumerate(self.trials) if trial.is_over]
        over.sort(key=lambda entry: 1 if entry[1].win_rate is None else -entry[1].win_rate)
        return [
            {"trial": number, "win_rate": trial.win_rate, **trial.options, "failure": trial.failure}
            for number, trial in over
        ]

    @property
    def best(self) -> dict[str, Any]:
        """The options of the best trial, if any has a score."""
        scored = [trial for trial in self.trials if trial.win_rate is not None]
        return max(scored, key=lambda trial: trial.win_rate or 0).options if scored else {}

    def study(self) -> optuna.Study:
        """The trials as Optuna has them, for its plots. Its next suggestion depends on nothing else."""
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.WARNING)
        # Optuna warns that keeping away from running trials is experimental.
        with warnings.catch_warnings(action="ignore"):
            seed = (self.seeds[0] + len(self.trials)) % 2**32
            sampler = optuna.samplers.TPESampler(
                seed=seed, n_startup_trials=RANDOM_TRIALS, constant_liar=True
            )
        study, ranges = optuna.create_study(direction="maximize", sampler=sampler), read_ranges(self.vary)
        optuna.logging.set_verbosity(verbosity)
        for trial in self.trials:
            # A failure counts as the worst score, so that the search keeps away from it.
            ending: dict[str, Any] = {"value": trial.win_rate or 0}
            ending = ending if trial.is_over else {"state": optuna.trial.TrialState.RUNNING}
            study.add_trial(optuna.trial.create_trial(params=trial.options, distributions=ranges, **ending))
        return study

    def runs(self, number: int) -> list[Path]:
        return [run_folder(self.folder / f"trial-{number:03}", seed) for seed in self.seeds]

    def __str__(self) -> str:
        names = list(read_ranges(self.vary))
        table = [["trial", "win rate", *names]]
        for row in self.rows()[:SHOWN]:
            score = "failed" if row["win_rate"] is None else f"{row['win_rate']:.1%}"
            cells = (f"{row[name]:.4g}" if isinstance(row[name], float) else str(row[name]) for name in names)
            table.append([str(row["trial"]), score, *cells])
        title = (
            f"{len(self.rows())} trials, each scored on {self.config.eval_episodes} tuning seeds a mission"
        )
        advice = f"the best options are in {self.folder / 'best.toml'}" if self.best else "every trial failed"
        return "\n\n".join([title, aligned(table), printable(advice)])


def sweep(
    vary: Mapping[str, Any] | Iterable[str],
    config: TrainConfig | PathLike | None = None,
    *,
    trials: int = TRIALS,
    seeds: Iterable[int] | None = None,
    workers: int | None = None,
    ray: str | None = None,
    **options: Any,
) -> Sweep:
    """Try so many settings of the options in `vary`, such as `{"learning_rate": "1e-4:1e-2:log"}`.

    A trial trains once with each of `seeds`, and its score is their mean win rate on tuning seeds.
    """
    machines, base, words = Machines(workers, ray), configured(config, options), as_words(vary)
    read_ranges(words)
    entries = [f"split={base.as_dict()['split']}", *base.set]
    if any(entry.lower().replace(" ", "") == "split=test" for entry in entries):
        raise ValueError("a sweep chooses settings, and so must not see the test split")
    if not base.eval_episodes or trials < 1:
        raise ValueError("a sweep needs trials and eval_episodes of at least 1")
    numbers = [each.seed for each in seeded(base, [base.seed] if seeds is None else seeds)]
    Inputs(base)  # so that a wrong mission or player leaves no folder
    found = Sweep(new_run_folder(base.out, base.name or f"{base.title}-sweep"), base, words, numbers, trials)
    with claimed(found.folder):
        return _carry_on(found, machines)


def resume_sweep(
    folder: PathLike,
    *,
    trials: int | None = None,
    workers: int | None = None,
    ray: str | None = None,
    **given: Any,
) -> Sweep:
    """Finish a sweep.

    A larger number of `trials` extends it, and a trial that was cut off goes on from its save.
    """
    machines, given = Machines(workers, ray), read_given(given)
    Sweep.load(folder)  # before a lock is made in what may be no sweep's folder
    with claimed(user_path(folder)):
        found = Sweep.load(folder)
        known = found.config.as_dict()
        if fixed := [name for name in given if name not in FREE_ON_RESUMING and given[name] != known[name]]:
            raise ValueError(f"a resumed sweep keeps its {', '.join(fixed)}")
        check_named(found.folder, found.config, given, "sweep")
        found.config, found.wanted = replace(found.config, **given), trials or found.wanted
        return _carry_on(found, machines)


def _carry_on(found: Sweep, machines: Machines) -> Sweep:
    found.save()
    print(f"sweeping in {found.folder}", file=sys.stderr)
    waiting: dict[Path, int] = {}  # each run's trial
    cut_off = [number for number, trial in enumerate(found.trials) if not trial.is_over]
    try:
        with trainers(machines, found.config.threads) as jobs:
            while waiting or cut_off or len(found.trials) < found.wanted:
                if len(jobs.pool) < jobs.pool.size and (cut_off or len(found.trials) < found.wanted):
                    number = cut_off.pop(0) if cut_off else _suggest(found)
                    waiting |= dict.fromkeys(_begin(found, number, jobs), number)
                else:
                    run, failure = jobs.collect()
                    number = waiting.pop(run)
                    found.trials[number].failure = found.trials[number].failure or failure
                if number not in waiting.values():
                    _end(found, number)
    except (KeyboardInterrupt, ChildProcessError, ConnectionError):
        print(f"to go on: {resume_command(found.folder, found.config, 'sweep')}", file=sys.stderr)
        raise
    return found


def _suggest(found: Sweep) -> int:
    found.trials.append(Trial(found.study().ask(read_ranges(found.vary)).params))
    found.save()
    return len(found.trials) - 1


def _begin(found: Sweep, number: int, jobs: Trainers) -> list[Path]:
    """The runs that were submitted: none, if the trial's options do not go together."""
    trial, runs = found.trials[number], found.runs(number)
    try:
        config = replace(found.config, **trial.options)
        if imports(config) != imports(found.config):
            raise ValueError("a trial cannot name code")
        for each, run in zip(seeded(config, found.seeds), runs, strict=True):
            if not (run / STATE).exists():
                prepare_job(each, run)
    except ValueError as error:
        trial.failure = str(error)
        return []
    for run in runs:
        jobs.submit(run, resuming_options(config))
    return runs


def _end(found: Sweep, number: int) -> None:
    trial = found.trials[number]
    if trial.failure is None:
        config = replace(found.config, **trial.options)
        trial.win_rate = fmean(_tuning_score(run, config) for run in found.runs(number))
    found.save()
    print(printable(f"trial {number}: {trial.failure or format(trial.win_rate, '.1%')}"), file=sys.stderr)


def _tuning_score(run: Path, config: TrainConfig) -> float:
    inputs, seeds = Inputs(config, run, read_state(run)[0]), seed_list(config.eval_episodes, reserved=False)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "`(opponent|teammates)` has no effect")  # in some missions of a mix
        return fmean(
            evaluate(run, side=config.side, seeds=seeds, **inputs.env_options(config, mission)).win_rate
            for mission in inputs.missions
        )
