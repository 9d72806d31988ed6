"""`Game` for Z War One."""

from typing import Any

from ..core.errors import did_you_mean
from ..game.game import Game, MoveDetails
from .log.narrator import Narrator
from .render.text import draw_position
from .scenario import Scenario
from .text.briefing import figures_text, mission_text
from .text.move_details import move_details
from .text.notation import Notation, find_move, legal_moves
from .text.refusals import DEMANDS, explain_refusal
from .text.snapshot import decision_name, take_snapshot
from .text.verbs import HERO_VERBS

DISTANCES = ("steps", "route", "nearness", "smell", "range")


class ZWarGame(Narrator, Game):
    __slots__ = ()

    TITLE = "Z War One"
    DEMANDS = DEMANDS

    @property
    def scenario(self) -> Scenario:
        return self.level.chapters[self._chapter]

    @property
    def decision(self) -> str | None:
        return decision_name(self._state())

    def move_details(self) -> dict[str, MoveDetails]:
        """The odds leave out perks' rerolls and a rival's answer."""
        return move_details(self)

    def render(self, seat: str | None = None) -> str:
        return draw_position(self.scenario, self.snapshot(seat))

    def briefing(self) -> str:
        return mission_text(self)

    def inventory(self) -> str:
        return figures_text(self)

    def _name(self, action: int) -> str:
        return Notation(self).name(action)

    def _moves(self) -> dict[str, list[int]]:
        return legal_moves(self)

    def _verbs(self) -> tuple[str, ...]:
        return *HERO_VERBS, "place", "control", "drop", "activate"

    def _find(self, move: str) -> list[int] | None:
        return find_move(self, move)

    def _refusal(self, move: str) -> str:
        return explain_refusal(self, move)

    def _snapshot(self, seat: str | None) -> dict[str, Any]:
        return take_snapshot(self, seat)

    def _deck(self) -> tuple[str, ...] | None:
        decks = {"search-card": self.scenario.find_names, "director-card": self.scenario.plot_names}
        return decks.get(str(self.decision))

    def in_sight(self, start: str, end: str, *, figures: bool = True) -> bool:
        """Whether one square is in sight of another. Infected and grenades see with `figures=False`."""
        return self._in_sight(self._square(start), self._square(end), figures)

    def distance(self, start: str, end: str, by: str = "nearness") -> int | None:
        """The squares between two by one of `DISTANCES`, with figures ignored; None if there is no way."""
        if by not in DISTANCES:
            raise ValueError(f"there is no distance {by!r}{did_you_mean(str(by), DISTANCES)}")
        return self._distance(self._square(start), self._square(end), by)

    def _square(self, name: str) -> int:
        if not isinstance(name, str):
            raise TypeError(f"a square is text such as 'c4', not {name!r}")
        return self.scenario.plan.square(name)
