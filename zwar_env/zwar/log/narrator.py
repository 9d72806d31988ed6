"""The sentences for what has happened between two of the engine's stops."""

from ..match import ZWarMatch
from ..text.notation import Notation
from .changes import Changes, opening
from .moves import tell_move
from .rolls import tell_chance
from .scene import Scene


class Narrator(ZWarMatch):
    """While the log is on, the match calls these at each stop, with a copy of itself from the one before."""

    __slots__ = ()

    def _tell_set_up(self) -> list[str]:
        return list(opening(Scene(self)))

    def _tell_action(self, before: ZWarMatch, action: int) -> tuple[str, list[str]]:
        """The action's name, and the sentences."""
        old, new, notation = Scene(before), Scene(self), Notation(before)
        move = notation.name(action)
        own = "" if notation.decision in ("step", "controlled") else move.partition(" ")[0]
        return move, [*tell_move(old, notation, action, new), *Changes(old, new, own).sentences()]

    def _tell_chance(self, before: ZWarMatch, outcome: int) -> list[str]:
        old, new = Scene(before), Scene(self)
        return [*tell_chance(old, outcome, new), *Changes(old, new).sentences()]

    def _tell_forfeit(self, before: ZWarMatch) -> list[str]:
        old = Scene(before)
        return [f"{old.seat(before._seat)} forfeits", *Changes(old, Scene(self)).sentences()]
