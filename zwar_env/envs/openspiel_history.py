"""The moves and chance outcomes of a game, as each seat saw them."""

from collections.abc import Iterable
from typing import Any, Self

from ..game.game import Game

UNSEEN = "*?"

# A step's word, and the seats that saw it; none stands for the whole table.
Entry = tuple[str, frozenset[str]]
PUBLIC: frozenset[str] = frozenset()


def _secrets(game: Game) -> dict[str, dict[str, Any]]:
    """What each seat's snapshot holds beyond the public one."""
    public = game.snapshot()
    return {
        seat.name: {key: value for key, value in game.snapshot(seat.name).items() if public.get(key) != value}
        for seat in game.level.seats
    }


class Trail:
    """An immutable list, latest step first, which the clones of a state share.

    Every move is public. An outcome of chance that changes a seat's secrets, as a card dealt to it does, is
    seen by that seat alone. Finding that out takes snapshots, so it waits until somebody asks: a rollout
    never does.
    """

    __slots__ = ("_earlier", "_pending", "_seers", "_word", "length")

    def __init__(
        self, earlier: "Trail | None" = None, word: str = "", seers: frozenset[str] = PUBLIC
    ) -> None:
        self._earlier, self._word, self._seers = earlier, word, seers
        self._pending: tuple[Game, Game] | None = None  # the positions round an outcome of chance
        self.length: int = 0 if earlier is None else earlier.length + 1

    def play(self, game: Game, action: int) -> "Trail":
        """Play a move or an outcome in the game, and return the longer trail."""
        if game.seat != "chance":
            game.step(action)
            return Trail(self, str(action))
        before = game.clone()
        game.resolve(action)
        trail = Trail(self, f"*{action}")
        trail._pending = before, game.clone()
        return trail

    def seen_by(self, seat: str | None) -> str:
        """The steps in order, as a seat saw them, or an onlooker: `17` is a move, `*3` an outcome."""
        return " ".join(word for word, _ in self._known(seat))

    def hides_from(self, seat: str) -> bool:
        return any(word == UNSEEN for word, _ in self._known(seat))

    def known_to(self, seat: str) -> "Trail":
        """The same trail, with all that the seat did not see forgotten by everybody."""
        return _linked(self._known(seat))

    def _known(self, seat: str | None) -> list[Entry]:
        return [
            (word, seers) if not seers or seat in seers else (UNSEEN, PUBLIC)
            for word, seers in self._entries()
        ]

    def _entries(self) -> list[Entry]:
        entries, step = [], self
        while step._earlier is not None:
            if pending := step._pending:
                before, after = map(_secrets, pending)
                step._seers = frozenset(seat for seat in after if after[seat] != before[seat])
                step._pending = None
            entries.append((step._word, step._seers))
            step = step._earlier
        return entries[::-1]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _linked, (self._entries(),)  # flat, since pickle would recurse along the links


def _linked(entries: Iterable[Entry]) -> Trail:
    trail = Trail()
    for word, seers in entries:
        trail = Trail(trail, word, seers)
    return trail
