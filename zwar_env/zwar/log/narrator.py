"""A game's log."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ..match import Match
from ..text.notation import Notation
from .changes import Changes, opening
from .moves import tell_move
from .rolls import tell_chance
from .scene import Scene, capital


@dataclass(frozen=True)
class Story:
    """Immutable, so that clones share it and a refused move leaves it as it was."""

    events: tuple[str, ...] = ()
    moves: tuple[str, ...] | None = ()  # None if the log began in mid-game
    takeover: dict[str, Any] | None = None  # see history.py

    def _with(self, sentences: Iterable[str], *moves: str) -> "Story":
        events = (*self.events, *map(capital, sentences))
        return Story(events, None if self.moves is None else self.moves + moves, self.takeover)

    def after_set_up(self, match: Match) -> "Story":
        return self._with(opening(Scene(match)))

    def after_action(self, before: Match, action: int, chosen: bool, after: Match) -> "Story":
        """`chosen` is false where the engine would have taken the only legal action by itself."""
        old, new, notation = Scene(before), Scene(after), Notation(before)
        move = notation.name(action)
        own = "" if notation.decision in ("step", "controlled") else move.partition(" ")[0]
        sentences = [*tell_move(old, notation, action, new), *Changes(old, new, own).sentences()]
        return self._with(sentences, *[move] * chosen)

    def after_chance(self, before: Match, outcome: int, after: Match) -> "Story":
        old, new = Scene(before), Scene(after)
        return self._with([*tell_chance(old, outcome, new), *Changes(old, new).sentences()])

    def after_forfeit(self, before: Match, after: Match) -> "Story":
        """A forfeit is no move, so the moves no longer replay the game."""
        old = Scene(before)
        sentences = [f"{old.seat(old.state['seat'])} forfeits", *Changes(old, Scene(after)).sentences()]
        return Story(self._with(sentences).events, None)
