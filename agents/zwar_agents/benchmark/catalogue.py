"""The suites, as the files in data/ define them. A published one never changes: add the next version."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from zwar_env.core.errors import did_you_mean
from zwar_env.core.values import fold

DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Task:
    name: str
    scenario: str
    seed_list: int  # from 100 up, and no other task's
    opponent: str = "scripted"
    options: dict[str, Any] = field(default_factory=dict)  # of the scenario


@dataclass(frozen=True)
class Suite:
    name: str
    description: str
    side: str
    episodes: int  # seeds a task; each is played once in every rival seat of the side
    baselines: list[str]
    tasks: list[Task]


def suite_names() -> list[str]:
    """Every suite, each one's versions from the oldest."""
    names = (file.stem.rpartition("-v") for file in DATA.glob("*.toml"))
    return [f"{stem}-v{number}" for stem, number in sorted((stem, int(number)) for stem, _, number in names)]


def load_suite(name: str) -> Suite:
    """A name without a version means the latest."""
    names = suite_names()
    latest = {one.rpartition("-v")[0]: one for one in names}
    known = {one: one for one in names} | latest
    if (full := known.get(fold(str(name)))) is None:
        raise ValueError(f"no suite is called {name!r}{did_you_mean(str(name), latest)}")
    data = tomllib.loads((DATA / f"{full}.toml").read_text(encoding="utf-8"))
    data["tasks"] = [Task(**task) for task in data["tasks"]]
    return Suite(full, **data)
