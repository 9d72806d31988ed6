"""What each game's class provides, and `Game` builds on. The first half is compiled, in its `Match`."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray


class GameSeam:
    __slots__ = ()

    TITLE: ClassVar[str]
    _story_type: ClassVar[Any]  # the log: immutable, and made from its `events`, `moves` and `takeover`
    _story: Any  # None while the log is off

    @property
    def level(self) -> Any:
        raise NotImplementedError

    @property
    def dice_left(self) -> int:
        """How many fixed rolls are not yet used."""
        raise NotImplementedError

    def clone(self) -> Self:
        """An exact copy, future dice included."""
        raise NotImplementedError

    def validate(self) -> None:
        """Raise AssertionError if the state breaks an invariant of the rules."""
        raise NotImplementedError

    def legal_actions(self) -> list[int]:
        """The legal ids, in rising order."""
        raise NotImplementedError

    def _begin(
        self, level: Any, seed: int, dice: tuple[int, ...] | None, explicit: bool, checking: bool, story: Any
    ) -> None:
        raise NotImplementedError

    def _head(self) -> tuple[int, int, int, int]:
        """The seat's number first and the turn last."""
        raise NotImplementedError

    def _allows(self, action: int) -> bool:
        raise NotImplementedError

    def _step(self, actions: Sequence[int]) -> None:
        """Play the ids of one move. If one is refused, or the fixed rolls run out, nothing has changed."""
        raise NotImplementedError

    def _fallback(self) -> int:
        raise NotImplementedError

    def _forfeit(self) -> None:
        raise NotImplementedError

    def _bot(self, bot: int, seed: int) -> int:
        raise NotImplementedError

    def _observe(self, seat: int) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
        raise NotImplementedError

    def _chance_weights(self) -> dict[int, int]:
        raise NotImplementedError

    def _resolve(self, outcome: int) -> None:
        raise NotImplementedError

    def _outcomes(self) -> list[int] | None:
        raise NotImplementedError

    def _redraw(self, seat: int, seed: int) -> None:
        raise NotImplementedError

    def _fields(self) -> dict[str, Any]:
        """The whole state as plain data, secrets included."""
        raise NotImplementedError

    def _state(self) -> dict[str, Any]:
        """Those of the fields that are the game's struct."""
        return self._fields()

    def _restore(self, fields: Mapping[str, Any], outcomes: Sequence[int] | None, renew: bool) -> None:
        """Take a state, or raise ValueError. With `renew` it is of other rules, and gets today's mask."""
        raise NotImplementedError

    def _settings(self) -> tuple[tuple[int, ...] | None, bool, bool]:
        raise NotImplementedError

    def _configure(self, dice: tuple[int, ...] | None, explicit: bool, checking: bool) -> None:
        raise NotImplementedError

    # The game's words.

    @property
    def scenario(self) -> Any:
        """The mission in play."""
        raise NotImplementedError

    @property
    def seat(self) -> str | None:
        """Who is to act: a seat's name, "chance", or None once the game is over."""
        raise NotImplementedError

    @property
    def result(self) -> str | None:
        """None until the game is over; then "heroes", "infected", an Agent's name or "draw"."""
        raise NotImplementedError

    def rewards(self) -> dict[str, float]:
        """By seat: 1 for a win, -1 for a loss, and 0 for a draw or a game in play."""
        raise NotImplementedError

    def render(self, seat: str | None = None) -> str:
        """The position as text. Naming a seat adds its own hand."""
        raise NotImplementedError

    def question(self) -> str:
        """What the seat to act is asked."""
        raise NotImplementedError

    def briefing(self) -> str:
        """The mission, its turn limit and its goals."""
        raise NotImplementedError

    def inventory(self) -> str:
        """The pieces by square that `render` only draws, since a list is easier to read than to count."""
        return ""

    def _name(self, action: int) -> str:
        raise NotImplementedError

    def _moves(self) -> dict[str, list[int]]:
        """Every legal move and its ids."""
        raise NotImplementedError

    def _refusal(self, move: str) -> str:
        raise NotImplementedError

    def _snapshot(self, seat: str | None) -> dict[str, Any]:
        raise NotImplementedError

    def _deck(self) -> tuple[str, ...] | None:
        """The names by which a replay keeps the card that chance waits for; None to keep its number."""
        return None
