"""Pictures of an environment's games: all of one size, each with the events that led to it."""

from collections.abc import Iterable, Sequence
from typing import Any

from ..envs.runner.level_pools import LevelSource
from ..game.game import Game
from ..game.level_protocol import KitScenario
from ..games import levels_of
from .changes import describe_changes, describe_figures
from .pictures import Picture, draw, picture_size
from .screen import Screen
from .signs import Snapshot

EVENTS_KEPT = 40


class Camera:
    def __init__(self, source: LevelSource) -> None:
        levels: Sequence[Any] = source.pool
        self.title = levels_of(levels[0].ruleset.name).game_type().TITLE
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
            describe = describe_figures if isinstance(game.scenario, KitScenario) else describe_changes
            events = (events + describe(last, snapshot))[-EVENTS_KEPT:]
        self.seen[index] = episode, snapshot, events
        return draw(game.scenario, snapshot, events=events, size=self.size)

    def show(self, pictures: Sequence[Picture], fps: float) -> None:
        self.screen = self.screen or Screen(self.title, self.size, fps)
        self.screen.show(pictures)

    def close(self) -> None:
        if self.screen is not None:
            self.screen.close()
