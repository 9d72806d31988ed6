"""`Game` for a game of the kit. A subclass gives its words: for moves, events and positions."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, SupportsFloat

from ..core.errors import did_you_mean
from ..core.squares import DIRECTIONS
from ..game.game import Fields, Game, MoveDetails, listing
from .match import KitMatch
from .render.text import draw_position, list_marks
from .scenario import Scenario

__all__ = ["Fields", "KitGame", "appraised"]


def appraised(cost: int, square: str | None, odds: Mapping[str, SupportsFloat], *words: str) -> MoveDetails:
    """Its text is the words that are not empty, and then the odds."""
    shares = {outcome: float(share) for outcome, share in odds.items()}
    chances = ", ".join(f"{outcome} {share:.0%}" for outcome, share in shares.items())
    return MoveDetails(cost, square, shares, "; ".join(filter(None, (*words, chances))))


class _Number(int):
    """An event's number, which a format spec names: "{0:square}", "{1:direction}" or a key of `names`."""

    scenario: Scenario

    def __format__(self, spec: str) -> str:
        if spec == "square":
            return self.scenario.site.name(self)
        names = DIRECTIONS if spec == "direction" else self.scenario.names.get(spec)
        return super().__format__(spec) if names is None else names[self]


class KitGame(KitMatch, Game):
    __slots__ = ()

    EVENTS: ClassVar[Sequence[str]]  # by the code that `tell` takes: format strings of its three numbers
    # For the replay page.
    REASONS: ClassVar[Mapping[str, str]] = {}  # by cause, what follows "because"
    STATUS: ClassVar[
        Mapping[str, str]
    ] = {}  # by the start of a status's key: a format of its value and the key's {rest}
    CARD_VERBS: ClassVar[Sequence[str] | None] = None  # the moves that name a hidden card; None if any might

    def _move(self, state: Fields, verb: str, index: int) -> str:
        """The name of a block's id, legal or not. No two legal ids have one name."""
        raise NotImplementedError

    def _position(self, state: Fields, seat: str | None) -> Fields:
        """The public position, and a seat's own secrets. docs/new-game.md has the keys that are drawn."""
        raise NotImplementedError

    def _details(self, state: Fields, verb: str, index: int) -> MoveDetails:
        """A legal move's cost, square and odds."""
        return MoveDetails(0, None, {}, "")

    def _why_not(self, state: Fields, move: str) -> str | None:
        """Why a move is not legal, where the game can say more than what is."""
        return None

    @property
    def scenario(self) -> Scenario:
        return self.level.chapters[0]

    @property
    def decision(self) -> str | None:
        if self.seat == "chance":
            return "die" if self._waits_for_die() else "card"
        return self.seat and self.level.ruleset.decisions[self._decision]

    def _parts(self, action: int) -> tuple[str, int]:
        blocks = self.level.ruleset.layout.actions.items()
        return next((verb, action - ids.start) for verb, ids in blocks if action in ids)

    def _name(self, action: int, state: Fields | None = None) -> str:
        verb, index = self._parts(action)
        return verb if verb in ("wait", "end", "pass") else self._move(state or self._state(), verb, index)

    def _moves(self) -> dict[str, list[int]]:
        state = self._state()
        return {self._name(action, state): [action] for action in self.legal_actions()}

    def move_details(self) -> dict[str, MoveDetails]:
        state = self._state()
        return {move: self._details(state, *self._parts(ids[0])) for move, ids in self._moves().items()}

    def _refusal(self, move: str) -> str:
        said = f"{move[:80]!r} is not legal"
        if self.result is not None:
            return f"{said}: the game is over ({self.result})"
        if self.seat == "chance":
            return f"{said}: the game waits for a {self.decision}; use resolve()"
        if cause := self._why_not(self._state(), " ".join(move.casefold().split())):
            return f"{said}: {cause}"
        legal = self.legal_moves()
        hint = did_you_mean(move, legal)
        return f"{said}: {self.question()}" + (hint if hint.endswith("?") else f": {listing(legal)}")

    def briefing(self) -> str:
        return f"{self.scenario.description} The last turn is {self.scenario.turn_limit}.".strip()

    def _snapshot(self, seat: str | None) -> Fields:
        state, ruleset = self._state(), self.level.ruleset
        return {
            "scenario": self.scenario.name,
            "chapter": 1,
            "turn": self.turn,
            "seat": self.seat,
            "decision": self.decision,
            "result": self.result,
            "cause": ruleset.causes[state["head"]["cause"]] or None,
            "counts": dict(zip(ruleset.counts[2:], state["head"]["tally"], strict=False)),
            **{"figures": [], "marks": {}, "edges": {}, "status": {}, "hand_sizes": {}},
            **self._position(state, seat),
        }

    def render(self, seat: str | None = None) -> str:
        return draw_position(self.scenario, self.snapshot(seat))

    def inventory(self) -> str:
        return list_marks(self.snapshot())

    def _sentences(self, numbers: list[int]) -> list[str]:
        """The events of an action, of four numbers each."""
        named = [_Number(number) for number in numbers]
        for number in named:
            number.scenario = self.scenario
        return [self.EVENTS[named[at]].format(*named[at + 1 : at + 4]) for at in range(0, len(named), 4)]

    def _tell_forfeit(self, before: Game) -> list[str]:
        return [f"{str(before.seat).capitalize()} forfeits"]

    def _state_in(self, fields: Fields) -> Fields:
        return {name: value for name, value in fields.items() if name != "waiting"}

    def _seeded_in(self, fields: Fields) -> Fields:
        head: Fields = fields["head"]
        return head
