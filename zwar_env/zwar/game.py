"""One game of Z War One, played by named moves or by action ids."""

import operator
import secrets
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ..core.errors import IllegalMove, did_you_mean
from ..render.text import draw_position
from .details import MoveDetails, move_details
from .levels import LevelLike, load_level
from .log import Story
from .match import Match
from .notation import BLOCKS, Notation, find_move, legal_moves
from .refusals import explain_refusal
from .scenario import Scenario
from .snapshot import result_name, seat_name, take_snapshot
from .table import RULESET

ACTIONS = BLOCKS["square"].stop
SAVE_FORMAT = 1
DISTANCES = ("steps", "route", "nearness", "smell", "range")


def _integer(value: Any, what: str, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{what} must be an integer, not {value!r}")
    if not lowest <= value <= highest:
        raise ValueError(f"{what} must be from {lowest} to {highest}, not {value}")
    return operator.index(value)


def _seed(seed: int | None) -> int:
    return secrets.randbits(62) if seed is None else _integer(seed, "the seed", 0, 2**64 - 1)


class Game(Match):
    """A game in play. A seed and the moves determine it.

    `scenario` is a built-in name, a TOML path, a mapping or a level, and `options` are those of `load_level`.
    `dice` fixes the rolls, and running out of them raises RuntimeError. With `explicit_chance` the game
    stops before every die and card, for `resolve`. With `validate` every step checks the state's invariants.
    With `log` the game keeps `events` and its `move_history`.
    """

    __slots__ = ()

    def __init__(
        self,
        scenario: LevelLike = "supply-run",
        seed: int | None = None,
        *,
        dice: Iterable[int] | None = None,
        explicit_chance: bool = False,
        validate: bool = False,
        log: bool = False,
        **options: Any,
    ) -> None:
        if dice is not None and explicit_chance:
            raise ValueError("give either fixed dice or explicit_chance, not both")
        rolls = None if dice is None else tuple(_integer(die, "a die", 1, 8) for die in dice)
        seed = _seed(seed)
        level = load_level(scenario, seed=seed, **options)
        self._begin(level, seed, rolls, explicit_chance, validate, Story() if log else None)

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

    def rewards(self) -> dict[str, int]:
        """By seat: +1 for a win, -1 for a loss, and 0 for a draw or while the game goes on."""
        result, seats = self.result, self.level.seats
        if result in (None, "draw"):
            return {seat.name: 0 for seat in seats}
        winner = "director" if result == "infected" else result
        return {seat.name: 1 if winner in (seat.name, seat.side) else -1 for seat in seats}

    @property
    def turn(self) -> int:
        return self._head()[3]

    @property
    def logging(self) -> bool:
        """Whether the log is on."""
        return self._story is not None

    def start_log(self) -> None:
        """Turn the log on from this position, unless it is on already."""
        self._story = self._story or Story(moves=None)

    @property
    def events(self) -> list[str]:
        """What has happened so far in plain sentences, none of them secret. Empty while the log is off."""
        return [] if self._story is None else list(self._story.events)

    def move_history(self) -> list[str]:
        """The name of every id played since the set-up. With `chance_history` it replays the game."""
        if self._story is None or self._story.moves is None:
            raise RuntimeError("the moves are known only in a game that began with log=True")
        return list(self._story.moves)

    def chance_history(self) -> list[int]:
        """Every die rolled and card drawn so far, as `resolve` takes them."""
        if (outcomes := self._outcomes()) is None:
            raise RuntimeError(
                "this game was copied from an environment, which keeps its dice only with log=True"
            )
        return outcomes

    def legal_moves(self) -> list[str]:
        return list(legal_moves(self))

    def move_details(self) -> dict[str, MoveDetails]:
        """Every legal move with its AP cost, its square and its exact odds."""
        return move_details(self)

    def play(self, move: str) -> None:
        """Play a move. IllegalMove says why it cannot be played, and changes nothing."""
        self._step(self.action_ids(move))

    def action_mask(self) -> NDArray[np.int8]:
        mask = np.zeros(ACTIONS, np.int8)
        mask[self.legal_actions()] = 1
        return mask

    def step(self, action: int) -> None:
        """Play an action id. IllegalMove says why it cannot be played, and changes nothing."""
        if not self._allows(
            action if type(action) is int else _integer(action, "an action", -(2**63), 2**63)
        ):
            if not 0 <= action < ACTIONS:
                raise IllegalMove(f"action {action} is outside the ids 0 to {ACTIONS - 1}")
            raise IllegalMove(f"action {action}: {self._refusal(self.action_name(action))}")
        self._step((action,))

    def action_name(self, action: int) -> str:
        """What an id means in this position. The first half of a two-part move is such as "give kat"."""
        return Notation(self).name(_integer(action, "an action", 0, ACTIONS - 1))

    def action_ids(self, move: str) -> list[int]:
        """The ids that `step` must be given, in order, to play a legal move."""
        if not isinstance(move, str):
            raise TypeError(f"a move is text such as 'move N', not {move!r}; step() takes action ids")
        ids = find_move(self, move)
        if ids is None:
            raise IllegalMove(self._refusal(move))
        return ids

    def _refusal(self, move: str) -> str:
        return explain_refusal(self, move)

    def chance_outcomes(self) -> dict[int, float]:
        """While the seat is "chance": each die from 1 to 8, or each card's index, with its probability."""
        weights = self._chance_weights()
        return {outcome: weight / sum(weights.values()) for outcome, weight in weights.items()}

    def resolve(self, outcome: int) -> None:
        """Give the die or card that the game waits for."""
        if self.seat != "chance":
            raise IllegalMove("the game is not waiting for a die or a card")
        self._resolve(_integer(outcome, "an outcome", 0, 255))

    def bot_action(self, bot: str = "scripted", seed: int | None = None) -> int:
        """The id that a built-in bot would play for the seat to act. `seed` fixes any randomness in it."""
        if bot not in RULESET.bots:
            raise ValueError(f"there is no bot {bot!r}{did_you_mean(str(bot), RULESET.bots)}")
        return self._bot(RULESET.bots.index(bot), _seed(seed))

    def resample(self, seat: str, seed: int | None = None) -> Self:
        """A copy in which all that the seat cannot know is redrawn: the other hand, and future dice.

        It keeps no log, so that a planner steps it at full speed.
        """
        copy = self.clone()
        copy._redraw(self._seat_number(seat), _seed(seed))
        return copy

    def snapshot(self, seat: str | None = None) -> dict[str, Any]:
        """The public position as plain data. Naming a seat adds its own `hand`."""
        if seat is not None:
            self._seat_number(seat)
        return take_snapshot(self, seat)

    def observe(self, seat: str | None = None) -> dict[str, NDArray[Any]]:
        """The local view of a seat, by default the one to act, as the environments give it."""
        seat = seat or (self.seat if self._head()[0] >= 0 else None) or self.level.seats[0].name
        planes, features = self._observe(self._seat_number(seat))
        mask = self.action_mask() if seat == self.seat else np.eye(1, ACTIONS, BLOCKS["wait"][0], np.int8)[0]
        return {"observation": planes, "features": features, "action_mask": mask}

    def render(self, seat: str | None = None) -> str:
        """The board and the heroes as text. Naming a seat adds its own hand."""
        return draw_position(self.scenario, self.snapshot(seat))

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

    def _seat_number(self, name: str) -> int:
        numbers = {seat.name: seat.number for seat in self.level.seats}
        if name not in numbers:
            raise ValueError(f"there is no seat {name!r}{did_you_mean(str(name), numbers)}")
        return numbers[name]

    def __repr__(self) -> str:
        state = f"result {self.result}" if self.result else f"{self.seat} to act"
        return f"<Game {self.scenario.name!r}, turn {self.turn}, {state}>"

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.level, 0), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        return {
            "format": SAVE_FORMAT,
            "rules_version": RULESET.rules_version,
            "state": self._fields(),
            "outcomes": self._outcomes(),
            "log": None
            if self._story is None
            else {"events": self._story.events, "moves": self._story.moves},
            **dict(zip(("dice", "explicit_chance", "validate"), self._settings(), strict=True)),
        }

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if saved["format"] > SAVE_FORMAT:
            raise ValueError(f"the saved game has format {saved['format']}, which needs a newer zwar-env")
        self._restore(saved["state"], saved["outcomes"])
        dice = None if saved["dice"] is None else tuple(_integer(die, "a die", 1, 8) for die in saved["dice"])
        self._configure(dice, saved["explicit_chance"], saved["validate"])
        self._story = None if saved.get("log") is None else Story.restored(**saved["log"])
