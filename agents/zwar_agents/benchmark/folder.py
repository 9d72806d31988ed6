"""A run's folder: its plan, each finished chunk, and at last the results."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from zwar_env.documents import DocumentError, Kind, PathLike, reading, user_path

from ..evaluation import Evaluation
from .chunks import Played, Series
from .referee import Fault

PLAN, CHUNK = Kind("benchmark plan", 1), Kind("chunk of games", 1, packed=True)
PLAN_FILE, CHUNKS = "plan.json", "games"


def read_plan(folder: PathLike, kind: str) -> dict[str, Any]:
    if not (file := user_path(folder) / PLAN_FILE).is_file():
        raise DocumentError(f"there is no {kind} to resume in {folder}")
    document = PLAN.read(file)
    with reading(file):
        plan = dict(document["plan"])
        found = plan["kind"]
    if found != kind:
        raise DocumentError(f"{folder} holds a {found}, not a {kind}")
    return plan


class RunFolder:
    """Every file is written whole, so a run that is killed at any moment loses only unfinished chunks."""

    def __init__(self, path: PathLike, plan: Mapping[str, Any], resume: bool) -> None:
        self.path = user_path(path)
        if resume:
            saved = read_plan(path, plan["kind"])
            for key, value in plan.items():
                if difference := _difference(key, saved.get(key), json.loads(json.dumps(value))):
                    raise DocumentError(f"cannot resume {path}: {difference}")
            (self.path / CHUNKS).mkdir(exist_ok=True)
            return
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            if any(self.path.iterdir()):
                raise FileExistsError
            (self.path / CHUNKS).mkdir()  # this claims the folder, should two runs start at once
        except FileExistsError:
            advice = "resume that run, or choose" if (self.path / PLAN_FILE).exists() else "choose"
            raise DocumentError(f"{path} exists already; {advice} another folder") from None
        except OSError as error:
            raise OSError(f"cannot make the folder {path}: {error.strerror}") from None
        PLAN.write(self.path / PLAN_FILE, {"plan": plan})

    def keep(self, number: int, played: Played) -> None:
        CHUNK.write(self._file(number), {"games": played.evaluation.as_dict(), "faults": played.faults})

    def kept(self, number: int, chunk: Series) -> Played | None:
        """None if the chunk is missing or damaged, and so must be played."""
        try:
            with reading(file := self._file(number)):
                saved = CHUNK.read(file)
                played = Played(
                    Evaluation.from_dict(saved["games"]), [Fault(*one) for one in saved["faults"]]
                )
        except DocumentError:
            return None
        return played if played.evaluation.seeds.tolist() == list(chunk.seeds) else None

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
