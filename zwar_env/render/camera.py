"""Pictures of an environment's games: all of one size, each with the events that led to it."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..game import Game
from ..levels import LevelSource
from ..zwar.level import ZWarLevel
from .changes import Snapshot, describe_changes
from .pictures import Picture, draw, picture_size
from .screen import Screen

EVENTS_KEPT = 40


class Camera:
    def __init__(self, source: LevelSource) -> None:
        levels = [level for level in source.pool if isinstance(level, ZWarLevel)]
        chapters = [chapter for level in levels for chapter in level.chapters]
        self.size = picture_size([*chapters, source] if source.endless else chapters)
        self.seen: dict[int, tuple[object, Snapshot, list[str]]] = {}  # episode, last snapshot, events
        self.screen: Screen | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"screen": None}

    def forget(self, games: Iterable[int]) -> None:
        """These games begin again, perhaps from the same seed."""
        for index in games:
            self.seen.pop(index, None)

    def picture(self, index: int, episode: object, game: Game, seat: str | None) -> Picture:
        """Game number `index` of the batch, as the seat sees it."""
        snapshot = game.snapshot(seat)
        events = game.events[-EVENTS_KEPT:]
        if not game.logging and index in self.seen and self.seen[index][0] == episode:
            _, last, events = self.seen[index]
            events = (events + describe_changes(last, snapshot))[-EVENTS_KEPT:]
        self.seen[index] = episode, snapshot, events
        return draw(game.scenario, snapshot, events=events, size=self.size)

    def show(self, pictures: Sequence[Picture], fps: float) -> None:
        self.screen = self.screen or Screen("Z War One", self.size, fps)
        self.screen.show(pictures)

    def close(self) -> None:
        if self.screen is not None:
            self.screen.close()
