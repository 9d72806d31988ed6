"""A replay's steps as pictures."""

from collections.abc import Iterator
from typing import Any

from ..core.files.documents import PathLike, reading
from ..render.pictures import draw, picture_size
from . import Replay


def frames(replay: Replay, file: PathLike, first: int, last: int, cell: int | None) -> Iterator[Any]:
    """All of one size. A step that cannot be drawn is laid to the `file` that the replay came from."""
    size = picture_size(replay.level.chapters, cell)
    events: list[str] = []
    for number, step in enumerate(replay.steps[: last + 1]):
        events += step.events
        if number >= first:
            with reading(file):
                yield draw(replay.scenario(step), step.snapshot, events=events, cell=cell, size=size)
