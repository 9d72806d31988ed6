"""One game, played by named moves or by action ids. Each game of the package has a subclass."""

import operator
import secrets
import unicodedata
from base64 import b64encode
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from ..core.batch.buffers import observe
from ..core.checksums import checksum, verify
from ..core.errors import IllegalMove, MissingExtraError, did_you_mean
from ..core.files.migration import shape_of, with_zeros
from ..core.network.player import is_compiled
from ..core.rules import Level
from ..core.ruleset import CHANCE_SEAT, GAME_OVER_SEAT, AnyScenario
from ..games import game_of, load_level, spec_of
from .delegation import DEPUTY, own_kinds
from .match import Match
from .nodes import key_of
from .players import Observations, Player, checked_answer, resolve_player
from .story import Story

Fields = dict[str, Any]

SAVE_FORMAT = 2
CHECKED = ("state", "outcomes", "dice")  # the saved fields that decide how play goes on
LISTED_MOVES = 12
QUOTED = 200  # characters of a refused move, which is more than any legal one has


def _integer(value: Any, what: str, lowest: int, highest: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{what} must be an integer, not {value!r}")
    if not lowest <= value <= highest:
        raise ValueError(f"{what} must be from {lowest} to {highest}, not {value}")
    return operator.index(value)


def _seed(seed: int | None) -> int:
    return secrets.randbits(62) if seed is None else _integer(seed, "the seed", 0, 2**64 - 1)


def _rolls(dice: Iterable[int] | None, level: Level) -> tuple[int, ...] | None:
    return None if dice is None else tuple(_integer(die, "a die", 1, level.ruleset.die_sides) for die in dice)


def _story_of(log: dict[str, Any], outcomes: list[int] | None) -> Story:
    events = tuple(map(str, log["events"]))
    moves = None if log["moves"] is None else tuple(map(str, log["moves"]))
    if (takeover := log.get("takeover")) is not None:
        for key, told in (("events", events), ("moves", moves), ("outcomes", outcomes)):
            _integer(takeover[key], f"the {key} under other rules", 0, len(told or ()))
    return Story(events, moves, takeover)


def with_checksum(saved: dict[str, Any]) -> dict[str, Any]:
    """So that damage shows even where it leaves a valid position."""
    return saved | {"checksum": checksum([saved[name] for name in CHECKED])}


def listing(moves: Collection[str]) -> str:
    more = len(moves) - LISTED_MOVES
    return ", ".join(list(moves)[:LISTED_MOVES]) + (f" and {more} more" if more > 0 else "")


@dataclass(frozen=True)
class MoveDetails:
    """A legal move, as a player weighs it."""

    cost: int  # AP; below 0 for a perk that gives some
    square: str | None  # that the move is about: where it leads, or what it acts on
    odds: dict[str, float]  # such as of "kill", "knockdown" and "miss"
    text: str  # the cost and the odds in words, such as "2 AP; kill 50%, knockdown 25%, miss 25%"


class Game(Match):
    """A game in play. A seed and the moves determine it.

    `scenario` is a built-in name, a TOML path, a mapping or a level, and `options` are those of `load_level`.
    `dice` fixes the rolls, and running out of them raises RuntimeError. With `explicit_chance` the game
    stops before every die and card, for `resolve`. With `validate` every step checks the state's invariants.
    With `log` the game keeps `events` and its `move_history`.
    """

    __slots__ = ()

    TITLE: ClassVar[str]
    DEMANDS: ClassVar[Mapping[str, str]]  # by decision: "must choose who acts next"

    def __new__(cls, scenario: Any = "supply-run", *_: Any, **__: Any) -> Any:
        kind = spec_of(game_of(scenario)).game_type()
        return kind.__new__(kind)

    def __init__(
        self,
        scenario: Any = "supply-run",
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
        seed = _seed(seed)
        level = load_level(scenario, seed=seed, **options)
        self._configure(_rolls(dice, level), explicit_chance, validate)
        self._story = Story() if log else None
        self._begin(level, seed)

    @property
    def seat(self) -> str | None:
        """Who is to act: a seat's name, "chance", or None once the game is over."""
        if (number := self._seat) == CHANCE_SEAT:
            return "chance"
        for seat in self.level.seats:
            if seat.number == number:
                return seat.name
        return None

    @property
    def result(self) -> str | None:
        """None until the game is over; then "heroes", "infected", an Agent's name or "draw"."""
        if self._seat != GAME_OVER_SEAT:
            return None
        rewards = self.rewards()
        winners = {seat.team for seat in self.level.seats if rewards[seat.name] > 0}
        return (winners - {"director"} or {"infected" if any(rewards.values()) else "draw"}).pop()

    def rewards(self) -> dict[str, float]:
        """By seat: 1 for a win, -1 for a loss, and 0 for a draw or a game in play."""
        return {seat.name: self._reward(seat.number) for seat in self.level.seats}

    def question(self) -> str:
        """What the seat to act is asked."""
        if self.seat == "chance":
            return f"the game waits for a {self.decision}"
        if self.seat is None:
            return f"the game is over ({self.result})"
        return f"{self.seat} {self.DEMANDS[str(self.decision)]}"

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
        """The name of every id played since the set-up. With `chance_history` it replays the game.

        In a game that was saved under other rules, those played under them may not replay.
        """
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
        """The names of the moves that the seat to act may play, as `play` takes them."""
        return list(self._moves())

    def play(self, move: str) -> None:
        """Play a move. IllegalMove says why it cannot be played, and changes nothing."""
        self._step(self.action_ids(move))

    def action_mask(self) -> NDArray[np.int8]:
        """A 1 for each legal action id, and a 0 for each other."""
        mask = np.zeros(self.level.ruleset.actions, np.int8)
        mask[self.legal_actions()] = 1
        return mask

    def step(self, action: int) -> None:
        """Play an action id. IllegalMove says why it cannot be played, and changes nothing."""
        try:
            self._step((action if type(action) is int else _integer(action, "an action", -(2**63), 2**63),))
        except IllegalMove:
            if action not in (ids := range(self.level.ruleset.actions)):
                raise IllegalMove(f"action {action} is outside the ids 0 to {ids[-1]}") from None
            raise IllegalMove(f"action {action}: {self._refusal(self.action_name(action))}") from None

    def action_name(self, action: int) -> str:
        """What an id means in this position. The first half of a two-part move is such as "give kat"."""
        return self._name(_integer(action, "an action", 0, self.level.ruleset.actions - 1))

    def action_ids(self, move: str) -> list[int]:
        """The ids that `step` must be given, in order, to play a legal move."""
        if not isinstance(move, str):
            raise TypeError(f"a move is text such as 'move N', not {move!r}; step() takes action ids")
        ids = self._find(" ".join(unicodedata.normalize("NFKC", move).casefold().split()))
        if ids is None:
            raise IllegalMove(self._refusal(" ".join(move.split())[:QUOTED]))
        return ids

    def _verbs(self) -> Collection[str]:
        """The words with which moves begin."""
        return tuple(self.level.ruleset.layout.actions)

    def _find(self, move: str) -> list[int] | None:
        return next((ids for name, ids in self._moves().items() if name.casefold() == move), None)

    def chance_outcomes(self) -> dict[int, float]:
        """While the seat is "chance": each face of the die, or each card's index, with its probability."""
        weights = self._chance_weights()
        return {outcome: weight / sum(weights.values()) for outcome, weight in weights.items()}

    def resolve(self, outcome: int) -> None:
        """Give the die or card that the game waits for."""
        if self.seat != "chance":
            raise IllegalMove("the game is not waiting for a die or a card")
        self._resolve(_integer(outcome, "an outcome", 0, 255))

    def bot_action(self, bot: Player = "scripted", seed: int | None = None) -> int:
        """The id that a bot, or any player, would play for the seat to act. `seed` fixes its randomness.

        A policy written in Python keeps its own randomness, and is asked as at the start of an episode.
        """
        ruleset, seed = self.level.ruleset, _seed(seed)
        if isinstance(bot, str) and bot in ruleset.bots:
            return self._bot(ruleset.bots.index(bot), seed)
        stream = self._stream(seed)
        side = next(seat.side for seat in self.level.seats if seat.number == self._seat)
        player = resolve_player(bot, self.level, side)
        if isinstance(player, str) or self.decision in own_kinds(player, ruleset):
            return self.bot_action(player if isinstance(player, str) else DEPUTY, seed)
        if is_compiled(player):
            return player._action_in(self, stream)
        answer = player.act(self._shown(player.view, seed), np.zeros(1, np.int64), np.ones(1, bool))
        return checked_answer(answer, 1).item()

    def _shown(self, view: str, seed: int) -> Observations:
        """A batch of one row, for the seat to act, as an environment would give it to a policy."""
        if view == "game":
            copies = np.empty(1, object)
            copies[0] = self.resample(str(self.seat), seed)
            return {"game": copies, "action_mask": self.action_mask()[None]}
        return {key: array[None] for key, array in self.observe(view=view).items()}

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
        return self._snapshot(seat)

    def observe(self, seat: str | None = None, *, view: str = "local") -> dict[str, NDArray[Any]]:
        """A view of a seat, by default the one to act, as the environments give it."""
        return observe(self, self._viewer(seat), view)

    def key(self, seat: str | None = None) -> int:
        """A 64-bit hash of what a seat sees, by default the one to act, for transposition tables.

        Hidden cards, the dice to come and the way to the position do not change it.
        """
        return key_of(self, self._viewer(seat))

    def counts(self, seat: str | None = None) -> dict[str, int]:
        """The events so far: all of them, or those that a seat's figures did or suffered."""
        counts = self._counts(-1 if seat is None else self._seat_number(seat))
        return {name: counts[place] for name, place in self.level.ruleset.events.items()}

    def _viewer(self, seat: str | None) -> int:
        return self._seat_number(seat or (self.seat if self._seat >= 0 else None) or self.level.seats[0].name)

    def _seat_number(self, name: str) -> int:
        numbers = {seat.name: seat.number for seat in self.level.seats}
        if name not in numbers:
            raise ValueError(f"there is no seat {name!r}{did_you_mean(str(name), numbers)}")
        return numbers[name]

    def __repr__(self) -> str:
        state = f"result {self.result}" if self.result else f"{self.seat} to act"
        return f"<Game {self.scenario.name!r}, turn {self.turn}, {state}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """In a notebook it shows itself: as a picture or, without the `render` extra, as text."""
        shown = {"text/plain": self.render()}
        with suppress(MissingExtraError):
            shown["image/png"] = b64encode(spec_of(self.level.ruleset.name).painter().picture(self)).decode()
        return shown

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.level, 0), self.__getstate__()

    def __getstate__(self) -> dict[str, Any]:
        saved = {
            "format": SAVE_FORMAT,
            "rules_version": self.level.ruleset.rules_version,
            "state": self._fields(),
            "outcomes": self._outcomes(),
            "log": None if self._story is None else dict(vars(self._story)),
            **dict(zip(("dice", "explicit_chance", "validate"), self._settings(), strict=True)),
        }
        return with_checksum(saved)

    def __setstate__(self, saved: dict[str, Any]) -> None:
        if saved["format"] > SAVE_FORMAT:
            raise ValueError(f"the saved game has format {saved['format']}, which needs a newer zwar-env")
        dice = _rolls(saved["dice"], self.level)
        verify([saved[name] for name in CHECKED], saved.get("checksum"), "game")
        try:
            story = None if saved.get("log") is None else _story_of(saved["log"], saved["outcomes"])
            settings = dice, bool(saved["explicit_chance"]), bool(saved["validate"])
            self._take_state(saved["state"], saved["outcomes"], saved["rules_version"])
        except (TypeError, LookupError, AttributeError, OverflowError) as error:
            raise ValueError(f"the saved game is damaged: {error}") from None
        self._configure(*settings)
        if story and story.moves is not None and saved["rules_version"] != self.level.ruleset.rules_version:
            # Its moves were played under other rules, and may lead elsewhere under these.
            counts = {"moves": len(story.moves), "outcomes": len(self._outcomes() or ())}
            story = replace(story, takeover={"state": self._fields(), "events": len(story.events), **counts})
        self._story = story

    def _take_state(self, state: dict[str, Any], outcomes: list[int] | None, rules_version: int) -> None:
        """An older state gets the fields that it lacks and, if of other rules, today's legal actions."""
        renew = rules_version != self.level.ruleset.rules_version
        known = None if outcomes is None else [_integer(each, "an outcome", 0, 255) for each in outcomes]
        self._restore(with_zeros(state, self._state()), known, renew)

    def _state_in(self, fields: Fields) -> Fields:
        """The part of `_fields` that is the game's struct."""
        return fields

    def _seeded_in(self, fields: Fields) -> Fields:
        """The part of `_fields` that has the `seed`."""
        return fields

    def _has_shape_of(self, fields: Fields) -> bool:
        return bool(shape_of(self._state_in(fields)) == shape_of(self._state()))

    def _reseeded(self, model: Fields | None) -> Fields:
        """This game's fields with the dice to come of another's. Without a model they tell none."""
        fields = self._fields()
        self._seeded_in(fields)["seed"] = 0 if model is None else int(self._seeded_in(model)["seed"])
        return fields

    # The game's own words.

    @property
    def scenario(self) -> AnyScenario:
        """The mission in play: in a campaign, the current chapter."""
        raise NotImplementedError

    @property
    def decision(self) -> str | None:
        """What is asked: one of the ruleset's decisions, or a kind of chance; None once the game is over."""
        raise NotImplementedError

    def move_details(self) -> dict[str, MoveDetails]:
        """Every legal move with its AP cost, its square and its exact odds."""
        raise NotImplementedError

    def render(self, seat: str | None = None) -> str:
        """The position as text. Naming a seat adds its own hand."""
        raise NotImplementedError

    def briefing(self) -> str:
        """The mission, its turn limit and its goals."""
        raise NotImplementedError

    def inventory(self) -> str:
        """The pieces by square that `render` only draws, since a list is easier to read than to count."""
        raise NotImplementedError

    def _name(self, action: int) -> str:
        raise NotImplementedError

    def _moves(self) -> dict[str, list[int]]:
        """Every legal move and its ids."""
        raise NotImplementedError

    def _refusal(self, move: str) -> str:
        raise NotImplementedError

    def _snapshot(self, seat: str | None) -> Fields:
        raise NotImplementedError

    def _deck(self) -> tuple[str, ...] | None:
        """The names by which a replay keeps the card that chance waits for; None to keep its number."""
        return None
