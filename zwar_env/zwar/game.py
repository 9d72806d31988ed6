"""`Game` for Z War One."""

from typing import Any

from ..core.errors import did_you_mean
from ..game.game import Game, MoveDetails
from .log import Story
from .match import Match
from .render.text import draw_position
from .scenario import Scenario
from .text.briefing import figures_text, mission_text
from .text.move_details import move_details
from .text.notation import Notation, find_move, legal_moves
from .text.refusals import DEMANDS, explain_refusal
from .text.snapshot import result_name, seat_name, take_snapshot
from .text.verbs import HERO_VERBS

DISTANCES = ("steps", "route", "nearness", "smell", "range")


class ZWarGame(Match, Game):
    __slots__ = ()
    _story_type = Story

    TITLE = "Z War One"

    @property
    def scenario(self) -> Scenario:
        """The mission in play: in a campaign, the current chapter."""
        return self.level.chapters[self._head()[2]]

    @property
    def seat(self) -> str | None:
        """Who is to act: a hero's name, "director", "chance", or None once the game is over."""
        return seat_name(self.scenario, self._head()[0])

    @property
    def result(self) -> str | None:
        """None until the game is over; then "heroes", "infected", an Agent's name or "draw"."""
        return result_name(self.scenario, self._head()[1])

    def rewards(self) -> dict[str, float]:
        winner = {"infected": "director"}.get(self.result or "draw", self.result or "draw")
        return {
            seat.name: 0.0 if winner == "draw" else 1.0 if seat.team == winner else -1.0
            for seat in self.level.seats
        }

    def move_details(self) -> dict[str, MoveDetails]:
        """The odds leave out perks' rerolls and a rival's answer."""
        return move_details(self)

    def render(self, seat: str | None = None) -> str:
        return draw_position(self.scenario, self.snapshot(seat))

    def question(self) -> str:
        return f"{self.seat} {DEMANDS[self.snapshot()['decision']]}"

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
        return decks.get(self.snapshot()["decision"])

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
