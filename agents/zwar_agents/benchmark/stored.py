"""The results that a folder holds. Reading them loads no policy and no mission."""

import json
import warnings
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations, product
from pathlib import Path
from typing import Any

from zwar_env.core.files.documents import DocumentError, PathLike, printable, reading

from ..comparing.paper import write_paper
from ..evaluation.evaluation import Evaluation
from .folder import PLAN_FILE, BenchmarkPlan, ResultsFolder, read_plan
from .outputs import RESULTS_FILE, write_results
from .scores import SuiteResult
from .standings import Standings
from .workers.chunks import Played, Series
from .workers.spreading import Machines


def load_results(folder: PathLike) -> SuiteResult | Standings:
    """What `run_suite` or `run_tournament` returned when it finished this folder, under any release."""
    if (results := finished(ResultsFolder(folder, read_plan(folder)))) is None:
        raise DocumentError(f"{folder} lacks some of its games: resume it")
    return results


def finished(folder: ResultsFolder) -> SuiteResult | Standings | None:
    asked = folder.plan.asked
    with reading(folder.path / PLAN_FILE):
        if asked["kind"] == "suite":
            played = folder.whole(task["first_seed"] for task, *_ in suite_series(asked))
        else:
            played = folder.whole(asked["first_seed"] for _ in permutations(asked["policies"], 2))
        if played is None:
            return None
        results = _results(asked, next(iter(folder.plan.missions), None) or _mission(folder), played)
        results.rows()  # a wrong field fails here, by name
        return results


def nothing_to_play(folder: ResultsFolder, results: SuiteResult | Standings) -> str:
    """Write the results if the run was cut short of them, and say that it is finished."""
    if not all((folder.path / RESULTS_FILE).with_suffix(kind).exists() for kind in (".json", ".csv")):
        _write(folder, results)
    version = results.plan["versions"]["rules_version"]
    return printable(f"nothing to play: {folder.path} holds all its games, of rules_version {version}")


def play_plan(
    plan: BenchmarkPlan, series: Sequence[Series], machines: Machines, out: PathLike | None, resume: bool
) -> Any:
    """The results of the series, which are in the order of the plan."""
    if not resume:
        folder = None if out is None else ResultsFolder.new(out, plan)
    elif out is None:
        raise ValueError("resume needs the folder of the run, as `out`")
    else:
        folder = ResultsFolder(out, read_plan(out, plan.asked["kind"]))
        stored = finished(folder)
        folder.check(plan, stored is not None)
        if stored is not None:
            warnings.warn(nothing_to_play(folder, stored), stacklevel=3)
            return stored
    results = _results(plan.asked, next(iter(plan.missions)), machines.play(series, folder))
    if folder:
        _write(folder, results)
    return results


def _write(folder: ResultsFolder, results: SuiteResult | Standings) -> None:
    write_results(folder.path, results)
    if isinstance(results, SuiteResult) and results.methods:
        write_paper(folder.path, results)


def suite_series(asked: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], str, int, list[str] | None]]:
    """The task, policy, run and seats of each series, in the order that numbers the chunks."""
    for task, (name, runs) in product(asked["tasks"], asked["policies"].items()):
        for run, seats in product(range(len(runs)), task["seats"] if len(task["seats"]) > 1 else [None]):
            yield task, name, run, seats


def _results(asked: Mapping[str, Any], mission: str, played: Sequence[Played]) -> SuiteResult | Standings:
    if asked["kind"] == "tournament":
        return Standings(asked, mission, dict(zip(permutations(asked["policies"], 2), played, strict=True)))
    parts = defaultdict(list)
    for (task, name, run, _), one in zip(suite_series(asked), played, strict=True):
        parts[name, run, task["name"]].append(one.evaluation)
    tasks = [task["name"] for task in asked["tasks"]]
    runs = {
        name: [
            {task: Evaluation.joined(parts[name, run, task]) for task in tasks} for run in range(len(sources))
        ]
        for name, sources in asked["policies"].items()
    }
    return SuiteResult(asked, runs)


def _mission(folder: ResultsFolder) -> str:
    """In format 1, only a tournament's results have its mission's own name."""
    if folder.plan.asked["kind"] == "tournament" and (file := folder.path / RESULTS_FILE).is_file():
        with reading(file):
            return str(json.loads(file.read_bytes())["results"][0]["scenario"])
    return Path(str(folder.plan.asked.get("scenario"))).stem
