"""A run's folder: its plan, each finished chunk, and at last the results."""

import json
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from zwar_env.core.files.documents import DocumentError, DocumentKind, PathLike, printable, reading, user_path

from ..evaluation.evaluation import Evaluation
from .referee import Fault
from .workers.chunks import Played, split

PLAN, CHUNK = DocumentKind("benchmark plan", 2), DocumentKind("chunk of games", 2, packed=True)
PLAN_FILE, CHUNKS = "plan.json", "games"


class BenchmarkPlan(NamedTuple):
    """What was asked, as the results repeat it, and what it was asked of. Format 1 has only the former."""

    asked: dict[str, Any]
    missions: dict[str, str]  # the checksum of each, by its name
    policies: dict[str, list[str | None]]  # the fingerprint of each that is not a bot


def read_plan(folder: PathLike, kind: str | None = None) -> BenchmarkPlan:
    if not (file := user_path(folder) / PLAN_FILE).is_file():
        raise DocumentError(
            f"there is no {f'{kind} to resume' if kind else 'suite or tournament'} in {folder}"
        )
    document = PLAN.read(file)
    with reading(file):
        plan = BenchmarkPlan(
            dict(document["plan"]), *(dict(document.get(key, {})) for key in ("missions", "policies"))
        )
        if (found := plan.asked["kind"]) not in ("suite", "tournament"):
            raise ValueError(f"no run is of the kind {found!r}")
    if kind not in (None, found):
        raise DocumentError(f"{folder} holds a {found}, not a {kind}")
    return plan


class ResultsFolder:
    """Every file is written whole, so a run that is killed at any moment loses only unfinished chunks."""

    def __init__(self, path: PathLike, plan: BenchmarkPlan) -> None:
        self.path, self.plan = user_path(path), plan

    @classmethod
    def new(cls, path: PathLike, plan: BenchmarkPlan) -> "ResultsFolder":
        folder = cls(path, plan)
        try:
            folder.path.mkdir(parents=True, exist_ok=True)
            if any(folder.path.iterdir()):
                raise FileExistsError
            (folder.path / CHUNKS).mkdir()  # this claims the folder, should two runs start at once
        except FileExistsError:
            advice = "resume that run, or choose" if (folder.path / PLAN_FILE).exists() else "choose"
            raise DocumentError(f"{path} exists already; {advice} another folder") from None
        except OSError as error:
            raise OSError(f"cannot make the folder {path}: {error.strerror}") from None
        PLAN.write(
            folder.path / PLAN_FILE,
            {"plan": plan.asked, "missions": plan.missions, "policies": plan.policies},
        )
        return folder

    def check(self, plan: BenchmarkPlan, finished: bool) -> None:
        """Refuse to go on with anything else than the folder holds games of.

        A finished run gains no game, so it may be of other rules, as long as the same is asked.
        """
        then, now = self.plan, BenchmarkPlan(*json.loads(json.dumps(plan)))
        outdated = then.asked.get("versions") != now.asked["versions"] or not then.missions
        keys = [key for key in now.asked if not (finished and key == "versions")]
        changes = [_difference(key, then.asked.get(key), now.asked[key]) for key in keys]
        if not (finished and outdated):
            if not then.missions:
                changes.append("it does not say which versions of its missions and policies played")
            changes += [
                f"the mission {name} has changed"
                for name, mark in now.missions.items()
                if then.missions.get(name) != mark
            ]
            changes += [
                f"the code, weights or attributes of {name} have changed"
                for name, marks in now.policies.items()
                if then.policies.get(name) != marks
            ]
        if change := next(filter(None, changes), None):
            raise DocumentError(
                printable(f"cannot resume {self.path}: {change}; play it anew, in another folder")
            )

    def keep(self, number: int, played: Played) -> None:
        (self.path / CHUNKS).mkdir(exist_ok=True)
        fields = {"games": played.evaluation.as_dict(), "faults": played.faults, "files": played.files}
        CHUNK.write(self._file(number), fields)

    def kept(self, number: int, seeds: Sequence[int]) -> Played | None:
        """None if the chunk is missing, damaged or of another run, and so must be played."""
        try:
            with reading(file := self._file(number)):
                saved = CHUNK.read(file)
                games = Evaluation.from_dict(saved["games"])
                played = Played(
                    games, [Fault(*one) for one in saved["faults"]], dict(saved.get("files", {})), {}
                )
                fits = games.rules_version == self.plan.asked["versions"]["rules_version"]
                return played if fits and games.seeds.tolist() == list(seeds) else None
        except DocumentError:
            return None

    def whole(self, first_seeds: Iterable[int]) -> list[Played] | None:
        """The series that begin with these seeds, or None if a chunk is missing."""
        series, numbers = [], count()
        for first in first_seeds:
            parts = []
            for seeds in split(range(first, first + self.plan.asked["episodes"]), self.plan.asked["chunk"]):
                if (played := self.kept(next(numbers), seeds)) is None:
                    return None
                parts.append(played)
            series.append(Played.joined(parts))
        return series

    def _file(self, number: int) -> Path:
        return self.path / CHUNKS / f"{number:05}.json.gz"


def _difference(key: str, then: Any, now: Any) -> str:
    """The first value that has changed, by its path."""
    if isinstance(then, dict) and isinstance(now, dict):
        if list(then) != list(now):  # the order of the policies numbers the chunks
            return f"{key} had {list(then)}, and now has {list(now)}"
        inner = [(f"{key}.{name}", then[name], now[name]) for name in then]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        inner = [(f"{key}[{index}]", old, now[index]) for index, old in enumerate(then)]
    else:
        return "" if then == now else f"{key} was {then!r}, and is now {now!r}"
    return next(filter(None, (_difference(*entry) for entry in inner)), "")
