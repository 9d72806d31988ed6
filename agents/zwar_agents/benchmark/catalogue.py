"""The suites: those of data/, and users' own. A published one never changes: add the next version."""

import os
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from annotated_types import Interval

from zwar_env.core.errors import did_you_mean
from zwar_env.core.files.documents import PathLike, printable, user_path
from zwar_env.core.files.toml import plain, read_toml
from zwar_env.core.values import fold

from ..evaluation.evaluation import LIST_LENGTH, LISTS
from ..options.game import SEATING, GameOptions, Side
from ..options.reading import read_options
from ..options.spelling import snake_case
from ..policies.names import SB3_PREFIX, checkpoint_file

DATA = Path(__file__).parent / "data"
ALL = "all"  # in place of a task: all of their games together
FIRST_OWN_LIST = 1000  # the seed list of a user's first task; those of data/ lie below


@dataclass(frozen=True)
class Task:
    name: str
    scenario: str
    seed_list: Annotated[int, Interval(ge=0, le=LISTS - 1)]
    opponent: str | tuple[str, ...] = "scripted"
    options: dict[str, Any] = field(default_factory=dict)  # of the scenario
    seats: tuple[str, ...] | None = None
    teammates: tuple[str, ...] | None = None
    delegate: tuple[str, ...] | None = None

    def fields(self) -> dict[str, Any]:
        """As a plan records it, in which `seats` has another meaning."""
        given = {name: value for name, value in asdict(self).items() if value is not None}
        return {"held" if name == "seats" else name: value for name, value in given.items()}

    @classmethod
    def recorded(cls, fields: Mapping[str, Any]) -> "Task":
        given = {name: fields[name] for name in cls.__dataclass_fields__ if name in fields}
        given["seats"] = fields.get("held")
        return cls(**given)


@dataclass(frozen=True)
class Suite:
    name: str
    description: str
    side: Side
    episodes: Annotated[
        int, Interval(ge=1, le=LIST_LENGTH)
    ]  # seeds a task, played in every rival seat of the side
    baselines: list[str]
    tasks: list[Task]

    @property
    def is_published(self) -> bool:
        return self.name in suite_names() and self == load_suite(self.name)


SuiteSource: TypeAlias = PathLike | Mapping[str, Any] | Suite


def suite_names() -> list[str]:
    """Every published suite, each one's versions from the oldest."""
    names = (file.stem.rpartition("-v") for file in DATA.glob("*.toml"))
    return [f"{stem}-v{number}" for stem, number in sorted((stem, int(number)) for stem, _, number in names)]


def load_suite(name: SuiteSource) -> Suite:
    """By its name, which without a version means the latest; from a TOML file; or from such a file's keys."""
    if isinstance(name, Suite):
        return name
    if isinstance(name, Mapping):
        return _read("suite", plain(name), "")
    names, typed = suite_names(), os.fspath(name)
    latest = {one.rpartition("-v")[0]: one for one in names}
    if full := ({one: one for one in names} | latest).get(fold(typed)):
        return _read(full, read_toml(DATA / f"{full}.toml"), "")
    if not ((file := user_path(typed)).is_file() or file.suffix.lower() == ".toml"):
        raise ValueError(f"no suite is called {typed!r}{did_you_mean(typed, latest)}")
    try:
        return _read(file.name, plain(read_toml(file)), os.path.dirname(file))
    except ValueError as error:
        raise ValueError(f"{printable(typed)}: {error}") from None


def _read(name: str, data: Mapping[str, Any], folder: str) -> Suite:
    """Paths are relative to `folder`."""
    data = {snake_case(key): value for key, value in data.items()}
    rows, baselines = data.pop("tasks", None), data.pop("baselines", ["scripted", "random"])
    keys: dict[str, Any] = {"name": name, "description": ""} | read_options(Suite, data)
    if missing := [key for key in ("side", "episodes") if key not in keys]:
        raise ValueError(f"a suite needs `{missing[0]}`")
    if not (rows and isinstance(rows, list) and all(isinstance(row, dict) for row in rows)):
        raise ValueError('a suite needs tasks, such as tasks = [{ name = "a", scenario = "first-steps" }]')
    tasks = [_task(number, row, folder) for number, row in enumerate(rows)]
    names = [ALL, *(task.name for task in tasks)]
    if twice := [one for one in names if names.count(one) > 1]:
        raise ValueError(f"tasks: the name {twice[0]!r} is taken; give each task its own, other than {ALL!r}")
    if keys["name"] != name and keys["name"] in suite_names():
        raise ValueError(f"{keys['name']} is the name of a published suite")
    bots = read_options(_Baselines, {"baselines": baselines})["baselines"]
    return Suite(**keys, baselines=[_player(folder, bot) for bot in bots], tasks=tasks)


@dataclass(frozen=True)
class _Baselines:
    baselines: tuple[str, ...]


def _task(number: int, row: Mapping[str, Any], folder: str) -> Task:
    try:
        keys = read_options(Task, row)
        if "scenario" not in keys:
            raise ValueError("a task needs a `scenario`")
        task = Task(**{"name": keys["scenario"], "seed_list": FIRST_OWN_LIST + number} | keys)
        if not (task.name.strip() and task.name.isprintable() and task.opponent):
            raise ValueError("a task needs a name of one line, and any list of opponents needs one")
    except ValueError as error:
        raise ValueError(f"task {number + 1}: {error}") from None
    rivals = tuple(_player(folder, name) for name in keys.get("opponent", ["scripted"]))
    is_file = task.scenario.lower().endswith(".toml") or os.path.dirname(task.scenario)
    return replace(
        task,
        scenario=os.path.join(folder, os.path.expanduser(task.scenario)) if is_file else task.scenario,
        opponent=rivals[0] if len(rivals) == 1 else rivals,
        teammates=task.teammates and tuple(_player(folder, name) for name in task.teammates),
    )


def _player(folder: str, name: str) -> str:
    if name.startswith(SB3_PREFIX):
        return SB3_PREFIX + os.path.join(folder, os.path.expanduser(name.removeprefix(SB3_PREFIX)))
    beside = os.path.join(folder, os.path.expanduser(name))
    return beside if os.path.dirname(name) or checkpoint_file(beside, "", None).is_file() else name


def task_of(game: GameOptions, file: str | None = None, seed_list: int = 0) -> Task:
    """The game that some flags choose.

    `file` replaces its scenario, and has the scenario's options applied.
    """
    options = {} if file else game.env_options()
    options = {name: value for name, value in options.items() if name not in ("scenario", *SEATING)}
    teammates = game.teammates if game.seats else None
    scenario = file or game.scenario_name
    return Task(Path(scenario).stem, scenario, seed_list, game.opponent, options, game.seats, teammates)
