"""Going on with a suite or a tournament from its folder alone."""

import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from zwar_env.core.files.documents import DocumentError, printable, reading
from zwar_env.envs.runner.policy import listed

from ..policies.names import is_import
from ..systems import command_line
from .catalogue import Suite, Task
from .folder import PLAN_FILE, ResultsFolder, read_plan
from .outputs import Results
from .stored import finished, nothing_to_play
from .suite import run_suite
from .tournament import run_tournament

PLAY: dict[str, Callable[..., Results]] = {"suite": run_suite, "tournament": run_tournament}


def play_resumably(kind: str, folder: Path, keywords: Mapping[str, Any]) -> Results:
    """If the games are interrupted, say which command goes on with them."""
    try:
        return PLAY[kind](**keywords, out=folder)
    except (KeyboardInterrupt, ChildProcessError, ConnectionError):
        if (folder / PLAN_FILE).exists():
            code = _imports(read_plan(folder).asked)
            line = ["zwar", "eval" if kind == "suite" else kind, "--resume", str(folder)]
            print(f"to go on: {command_line([*line, *['--policy'] * bool(code), *code])}", file=sys.stderr)
        raise


def reopened(
    path: str, kind: str, given: Mapping[str, Sequence[Any]]
) -> tuple[dict[str, Any], Results | None]:
    """The keywords that play the run again, and its results if it is finished.

    `given` are the entrants that the user names anew, and so trusts.
    """
    folder = ResultsFolder(path, read_plan(path, kind))
    plan = folder.plan.asked
    with reading(folder.path / PLAN_FILE):
        policies = {name: [str(run["source"]) for run in runs] for name, runs in plan["policies"].items()}
        if kind == "suite":
            keywords: dict[str, Any] = {"name": _suite_of(plan), "baselines": ()}
        else:
            keywords = {"scenario": plan["scenario"], "seed": plan["seed_list"], "anchor": plan["anchor"]}
            keywords |= plan["options"] | {"move_seconds": plan.get("move_seconds")}
        keywords |= {"policies": policies, "episodes": plan["episodes"], "tuning": plan["tuning"]}
        code = _imports(plan)
    named = [source for sources in given.values() for source in sources]
    if strange := [
        source for source in named if not any(source in runs for runs in (code, *policies.values()))
    ]:
        raise ValueError(f"a resumed run keeps its policies, and {strange[0]!r} is none of them")
    results = finished(folder)
    unnamed = [source for source in code if source not in named]
    if results is not None:
        if named and not unnamed:  # these results must not pass for those of a policy that has changed since
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "nothing to play")
                PLAY[kind](**keywords, out=folder.path, resume=True, workers=None, ray=None)
        print(nothing_to_play(folder, results), file=sys.stderr)
    elif unnamed:
        raise DocumentError(
            f"{path} was played by {unnamed[0]!r}, and a folder never makes Python import "
            f"anything: if you trust it, add {printable(command_line(['--policy', *code]))}"
        )
    return keywords, results


def _suite_of(plan: Mapping[str, Any]) -> Suite | str:
    if "own_suite" not in plan:
        return str(plan["suite"])
    tasks = [Task.recorded(task) for task in plan["tasks"]]
    return Suite(plan["suite"], "", plan["side"], plan["own_suite"]["episodes"], [], tasks)


def _imports(plan: Mapping[str, Any]) -> list[str]:
    """The players of a plan that are code."""
    names = [run["source"] for runs in plan["policies"].values() for run in runs]
    for task in plan["tasks"] if "own_suite" in plan else ():
        names += [*listed(task["opponent"]), *task.get("teammates", ())]
    return list(dict.fromkeys(filter(is_import, map(str, names))))
