"""Reading a saved game, which `Session.save` wrote."""

import warnings
from dataclasses import dataclass
from typing import Any, Self

from zwar_env import Game
from zwar_env.core.checksums import verify
from zwar_env.core.files.documents import DocumentKind, PathLike, reading, user_path
from zwar_env.game.game import with_checksum
from zwar_env.game.history import replayed, seed_of, with_seed
from zwar_env.games import level_from
from zwar_env.replays import Advice

SAVED_GAME = DocumentKind("saved game", 2)

Fields = dict[str, Any]


@dataclass(frozen=True)
class Line:
    """A line of play, as far as a save has followed it."""

    identity: str
    moves: list[str] | None
    events: list[str]

    @classmethod
    def of(cls, fields: Fields) -> Self:
        log = fields["game"]["log"]
        moves = None if log["moves"] is None else list(log["moves"])
        return cls(fields["identity"], moves, list(log["events"]))

    def leads_to(self, other: "Line") -> bool:
        """Whether the other is this one, or goes on from it. The dice of one game follow from its moves."""
        if self.moves is None or other.moves is None:
            return other.events[: len(self.events)] == self.events
        return other.moves[: len(self.moves)] == self.moves


class SavedGame:
    """A saved game's file, read and checked."""

    def __init__(self, path: PathLike) -> None:
        fields = SAVED_GAME.read(path)
        self.path = user_path(path)
        with reading(path):
            self.game = _restored(fields)
            if self.game.seat == "chance" and not fields["game"]["explicit_chance"]:
                raise ValueError("it stops in the middle of a move")
            self.players = {seat.name: str(fields["players"][seat.name]) for seat in self.game.level.seats}
            self.identity, self.adviser = str(fields["identity"]), str(fields["adviser"])
            self.decisions = int(fields["decisions"]) % 2**63
            played = len((fields["game"]["log"] or {}).get("moves") or ())
            advice = {int(index): Advice.read(advice) for index, advice in fields["advice"].items()}
            self.advice = {index: each for index, each in advice.items() if index < played}
            self.game.render()  # whatever is drawn from the state must have a name
            then, now = int(fields["game"]["rules_version"]), self.game.level.ruleset.rules_version
        if then != now:
            warnings.warn(
                f"{path} was saved under rules_version {then}, and goes on under {now}", stacklevel=2
            )


def _restored(fields: Fields) -> Game:
    """Where the moves lead to the saved position, the game is the one that they make."""
    level, saved = level_from(fields["level"]), fields["game"]
    if "level_checksum" in fields:
        verify(fields["level"], fields["level_checksum"], "scenario")
    game = Game(level, 0, explicit_chance=True)
    same_rules = saved["rules_version"] == level.ruleset.rules_version
    has_moves = saved["outcomes"] is not None and (saved["log"] or {}).get("moves") is not None
    reshaped = same_rules and _shape(saved["state"]) != _shape(game._fields())
    if reshaped or "level_checksum" not in fields or "checksum" not in saved:
        if not has_moves:
            raise ValueError(
                "its state has other fields than this release's or no checksum, and it lacks the moves"
            )
        return _settled(replayed(level, saved), saved)
    game.__setstate__(saved)
    if not has_moves:
        return game
    try:
        again = replayed(level, saved)
        if _seen(again) != _seen(game):
            raise ValueError("they end elsewhere")
    except ValueError as error:
        if same_rules:
            raise ValueError(f"its moves and dice do not lead to its position: {error}") from None
        return game
    return _settled(again, saved, game.events)


def _seen(game: Game) -> list[Any]:
    return [game.chance_history(), *(game.snapshot(seat.name) for seat in game.level.seats)]


def _settled(game: Game, saved: Fields, events: list[str] | None = None) -> Game:
    """A replayed game, with the saved one's dice to come and its settings."""
    fields = game.__getstate__() | {key: saved[key] for key in ("dice", "explicit_chance", "validate")}
    fields["state"] = with_seed(fields["state"], seed_of(saved["state"]))
    fields["log"]["events"] = game.events if events is None else events
    game.__setstate__(with_checksum(fields))
    return game


def _shape(fields: Any) -> Any:
    if isinstance(fields, dict):
        return {name: _shape(value) for name, value in fields.items() if name != "waiting"}
    return [_shape(fields[0]), len(fields)] if isinstance(fields, list) else None
