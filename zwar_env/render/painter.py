"""All that differs in how games are shown. Only `Painter.parts` needs pygame."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from ..game.game import Game
from ..games import game_of, spec_of
from .signs import Snapshot, words

if TYPE_CHECKING:
    from .parts import Board, Panel

Mission = TypeVar("Mission")  # the game's type of scenario


class Painter(ABC, Generic[Mission]):
    CAUSES: ClassVar[Mapping[str, str]] = {"turn-limit": "the last turn is over"}
    SCRIPT: ClassVar[Traversable]  # gives replays/page.js its `drawPosition`, `legendOf` and `showPanel`

    @abstractmethod
    def parts(self) -> tuple[type["Board[Mission]"], type["Panel[Mission]"]]: ...

    @abstractmethod
    def header(self, scenario: Mission, state: Snapshot) -> tuple[str, str]:
        """The turn, and who is to act or has won."""

    @abstractmethod
    def changes(self, old: Snapshot, new: Snapshot) -> list[str]:
        """Public facts in sentences, not in the order of play. They stand in for a log that is not kept."""

    @abstractmethod
    def page(self, scenario: Mission, states: Sequence[Snapshot]) -> dict[str, Any]:
        """What `SCRIPT` needs to draw these positions, and the `goal` in words."""

    @abstractmethod
    def outcome(self, scenario: Mission, state: Snapshot) -> str:
        """Who has won and why, as a sentence."""

    @abstractmethod
    def tells_hand(self, scenario: Mission, state: Snapshot, move: str) -> bool:
        """Whether it would give a hidden card away to say that this move is legal."""

    def status(self, scenario: Mission, state: Snapshot) -> list[str]:
        """What the page's panel says of the position beside its figures."""
        return []

    def picture(self, game: Game) -> bytes:
        """A PNG file of the public position. It needs the `render` extra."""
        from .pictures import as_png, draw

        return as_png(draw(game.scenario, game.snapshot(), events=game.events))

    def verdict(self, state: Snapshot) -> str:
        result = state["result"]
        winner = f"The {result} win" if result in ("heroes", "infected") else f"{result.capitalize()} wins"
        cause = self.CAUSES.get(state["cause"], words(str(state["cause"])))
        return f"{'A draw' if result == 'draw' else winner}: {cause}"

    def prompt(self, game: Game) -> str:
        """The decision as the window puts it to a person."""
        asked = game.question()
        return f"{asked[0].upper()}{asked[1:]}."

    def facts(self, scenario: Mission) -> list[str]:
        """What `zwar check` says of a scenario beside its size and seats."""
        return []


def painter_of(scenario: Any) -> Painter[Any]:
    """Of a scenario's or a level's game."""
    painter: Painter[Any] = spec_of(game_of(scenario)).painter()
    return painter
