"""Pictures of an environment's games: all of one size, each with the events that led to it."""

from collections.abc import Sequence
from typing import Any

from ..game.game import Game
from ..games import spec_of
from ..render.painter import painter_of
from ..render.pictures import Picture, draw, picture_size
from ..render.screen import Screen
from ..render.signs import Snapshot
from .runner.level_pools import LevelSource

EVENTS_KEPT = 40


class Camera:
    def __init__(self, source: LevelSource) -> None:
        levels: Sequence[Any] = source.pool
        self.title = spec_of(levels[0].ruleset.name).game_type().TITLE
        chapters = [chapter for level in levels for chapter in level.chapters]
        self.size = picture_size([*chapters, source] if source.endless else chapters)
        self.seen: dict[int, tuple[object, Snapshot, list[str]]] = {}  # episode, last snapshot, events
        self.screen: Screen | None = None

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"screen": None}

    def picture(self, index: int, episode: object, game: Game, seat: str | None) -> Picture:
        """Game number `index` of the batch, as the seat sees it."""
        snapshot = game.snapshot(seat)
        events = game.events[-EVENTS_KEPT:]
        if not game.logging and index in self.seen and self.seen[index][0] == episode:
            _, last, events = self.seen[index]
            events = (events + painter_of(game.level).changes(last, snapshot))[-EVENTS_KEPT:]
        self.seen[index] = episode, snapshot, events
        return draw(game.scenario, snapshot, events=events, size=self.size)

    def show(self, pictures: Sequence[Picture], fps: float) -> None:
        self.screen = self.screen or Screen(self.title, self.size, fps)
        self.screen.show(pictures)

    def close(self) -> None:
        if self.screen is not None:
            self.screen.close()
