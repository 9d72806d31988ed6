"""A recorded game, its file, and checking it against the engine."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any, Self

from ..core.errors import IllegalMove
from ..core.files.documents import DocumentKind, PathLike, reading
from ..core.rules import Level
from ..core.ruleset import AnyScenario
from ..game.game import Fields, Game
from ..game.history import rewound
from ..games import level_from
from .deltas import differences, first_difference, patched

REPLAY = DocumentKind("replay", 2, packed=True)

Outcome = int | str  # a die, or a card's name


def _checked(value: Any, kind: Any, what: str) -> Any:
    if not isinstance(value, kind) or (isinstance(value, float) and not math.isfinite(value)):
        raise TypeError(f"{what} cannot be {value!r:.40}")
    return value


@dataclass(frozen=True)
class Advice:
    """What a policy thought of a position."""

    choices: dict[str, float]  # its likeliest moves with their probabilities, best first
    value: float | None

    def fields(self) -> Fields:
        return {"choices": self.choices, "value": self.value}

    @classmethod
    def read(cls, fields: Fields) -> Self:
        choices = {move: _checked(p, int | float, "a probability") for move, p in fields["choices"].items()}
        return cls(choices, _checked(fields["value"], int | float | None, "a value"))


@dataclass(frozen=True)
class Step:
    """One decision and all that followed, up to the next. The first step has no move."""

    seat: str | None
    move: str | None
    chance: list[Outcome]
    events: list[str]
    snapshot: Fields  # the public position afterwards; steps share parts of it, so leave it unchanged
    advice: Advice | None = None  # on the position before the move


@dataclass(frozen=True)
class Replay:
    level: Level
    rules_version: int
    steps: list[Step] = field(repr=False)
    players: dict[str, str] = field(default_factory=dict)  # by seat
    seed: int | None = None  # for reference only: the steps hold the dice
    start: Fields | None = field(default=None, repr=False)  # the first state, if that is not the set-up

    @classmethod
    def of(
        cls,
        game: Game,
        *,
        players: Mapping[str, str] | None = None,
        seed: int | None = None,
        advice: Mapping[int, Advice] | None = None,
    ) -> Self:
        """The replay of a game that began with `log=True`. `advice` is by index in its `move_history`.

        Where the game began under other rules, it starts at the position where these took over.
        """
        played, _ = len(game.move_history()), game.chance_history()  # each raises if it is not known
        saved = game.__getstate__()
        again, moves, outcomes = rewound(game.level, saved)
        # Without its seed, which would tell the dice to come.
        start = again._reseeded(None) if saved["log"]["takeover"] else None
        steps, told = [], 0
        for index, move in enumerate([None, *moves], played - len(moves) - 1):
            seat, chance = None, list[Outcome]()
            if move is not None:
                seat = again.seat
                again.play(move)
            while again.seat == "chance" and outcomes:
                deck = again._deck()
                chance.append(outcomes[0] if deck is None else deck[outcomes[0]])
                again.resolve(outcomes.popleft())
            events = again.events
            advised = None if move is None else (advice or {}).get(index)
            steps.append(Step(seat, move, chance, events[told:], again.snapshot(), advised))
            told = len(events)
        if difference := first_difference(steps[-1].snapshot, game.snapshot()):
            raise ValueError(f"the game's moves and dice do not replay it under these rules: {difference}")
        return cls(game.level, game.level.ruleset.rules_version, steps, dict(players or {}), seed, start)

    @property
    def result(self) -> str | None:
        result: str | None = self.steps[-1].snapshot["result"]
        return result

    @property
    def events(self) -> list[str]:
        return [event for step in self.steps for event in step.events]

    def scenario(self, step: Step) -> AnyScenario:
        """The mission in play after a step."""
        return self.level.chapters[int(step.snapshot["chapter"]) - 1]

    def verify(self) -> str | None:
        """Play the moves and dice on today's engine. None if every position agrees, else the first fault."""
        fault, now = self._first_fault(), self.level.ruleset.rules_version
        if fault is None or self.rules_version == now:
            return fault
        versions = f"it was recorded under rules_version {self.rules_version}, and this release has {now}"
        return f"{fault}. The rules differ: {versions}"

    def _first_fault(self) -> str | None:
        game = Game(self.level, 0, explicit_chance=True)
        if self.start is not None:
            try:
                game._take_state(self.start, None, self.rules_version)
            except (ValueError, TypeError, LookupError, OverflowError) as error:
                return (
                    f"step 0 (the first position): {str(error).removeprefix('the saved game is damaged: ')}"
                )
        for number, step in enumerate(self.steps):
            turn = game.turn
            if fault := _follow(game, step) or first_difference(step.snapshot, game.snapshot()):
                what = f"turn {turn}, {step.seat!r:.40} plays {step.move!r:.60}" if number else "the set-up"
                return f"step {number} ({what}): {fault}"
        return None

    def _repr_html_(self) -> str:
        """In a notebook it shows its page."""
        from .page import replay_page  # which imports this module

        page = escape(replay_page(self))
        return f'<iframe srcdoc="{page}" sandbox="allow-scripts" width="100%" height="720"></iframe>'

    def step_fields(self) -> list[Fields]:
        """The steps as the file holds them, with each snapshot as its changes from the last."""
        rows, last = [], None
        for step in self.steps:
            row = {"seat": step.seat, "move": step.move, "chance": step.chance, "events": step.events}
            advice = {} if step.advice is None else {"advice": step.advice.fields()}
            rows.append({**row, "changes": list(differences(last, step.snapshot)), **advice})
            last = step.snapshot
        return rows

    def save(self, path: PathLike) -> None:
        facts = {"rules_version": self.rules_version, "seed": self.seed, "players": self.players}
        game = {"level": self.level.fields(), "start": self.start, "steps": self.step_fields()}
        REPLAY.write(path, facts | game)

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Read a file without playing it. DocumentError says in one line why it cannot be read."""
        fields = REPLAY.read(path)
        with reading(path):
            level = level_from(fields["level"])
            return cls(
                level,
                _checked(fields["rules_version"], int, "rules_version"),
                _read_steps(fields["steps"], len(level.chapters)),
                {seat: _checked(name, str, "a player") for seat, name in fields["players"].items()},
                _checked(fields["seed"], int | None, "the seed"),
                _checked(fields.get("start"), dict | None, "the start"),
            )


def _read_steps(rows: Iterable[Fields], chapters: int) -> list[Step]:
    steps: list[Step] = []
    snapshot: Any = None
    for row in rows:
        for path, value in row["changes"]:
            snapshot = patched(snapshot, path, value)
        if not 1 <= _checked(snapshot["chapter"], int, "a chapter") <= chapters:
            raise ValueError(f"it has no chapter {snapshot['chapter']}")
        _checked(snapshot["turn"], int, "a turn")
        _checked(snapshot["result"], str | None, "a result")
        seat, move = (
            _checked(row[key], str if steps else type(None), f"a {key}") for key in ("seat", "move")
        )
        chance = [_checked(outcome, Outcome, "a die or card") for outcome in row["chance"]]
        events = [_checked(event, str, "an event") for event in _checked(row["events"], list, "the events")]
        advice = Advice.read(row["advice"]) if "advice" in row else None
        steps.append(Step(seat, move, chance, events, snapshot, advice))
    if not steps:
        raise ValueError("it has no steps")
    return steps


def _follow(game: Game, step: Step) -> str | None:
    """Play a step, or say why it cannot be played."""
    if step.move is not None:
        if game.seat != step.seat:
            return f"{game.seat or 'nobody'} is to act now"
        try:
            game.play(step.move)
        except IllegalMove as error:
            return str(error)
    for index, outcome in enumerate(step.chance):
        if game.seat != "chance":
            return f"it takes {len(step.chance)} dice and cards in the replay, and {index} now"
        deck = game._deck()
        number = outcome if deck is None else deck.index(outcome) if outcome in deck else None
        if not isinstance(number, int) or isinstance(number, bool) or number not in game.chance_outcomes():
            return f"{outcome!r:.40} is not a possible {game.snapshot()['decision']} now"
        game.resolve(number)
    if game.seat == "chance" and step.snapshot.get("seat") != "chance":
        return f"it takes {len(step.chance)} dice and cards in the replay, and more now"
    return None
