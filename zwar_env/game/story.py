"""A game's log."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Story:
    """Immutable, so that clones share it and a refused move leaves it as it was."""

    events: tuple[str, ...] = ()
    moves: tuple[str, ...] | None = ()  # None if they do not lead from the set-up to the position
    takeover: dict[str, Any] | None = None  # see history.py

    def extended(self, sentences: Iterable[str], *moves: str) -> "Story":
        events = (*self.events, *(sentence[:1].upper() + sentence[1:] for sentence in sentences))
        return Story(events, None if self.moves is None else self.moves + moves, self.takeover)

    def forfeited(self, sentences: Iterable[str]) -> "Story":
        """A forfeit is no move, so the moves cannot replay the game."""
        return Story(self.events, None).extended(sentences)
