"""Reading a saved game, which `Session.save` wrote."""

import warnings
from dataclasses import dataclass
from typing import Self

from zwar_env.core.checksums import verify
from zwar_env.core.files.documents import DocumentKind, PathLike, reading, user_path
from zwar_env.game.game import Fields
from zwar_env.game.history import resumed
from zwar_env.games import level_from
from zwar_env.replays import Advice

SAVED_GAME = DocumentKind("saved game", 2)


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
            level = level_from(fields["level"])
            if checked := "level_checksum" in fields:
                verify(fields["level"], fields["level_checksum"], "scenario")
            self.game = resumed(level, fields["game"], checked)
            if self.game.seat == "chance" and not fields["game"]["explicit_chance"]:
                raise ValueError("it stops in the middle of a move")
            self.players = {seat.name: str(fields["players"][seat.name]) for seat in level.seats}
            self.identity, self.adviser = str(fields["identity"]), str(fields["adviser"])
            self.decisions = int(fields["decisions"]) % 2**63
            played = len((fields["game"]["log"] or {}).get("moves") or ())
            advice = {int(index): Advice.read(advice) for index, advice in fields["advice"].items()}
            self.advice = {index: each for index, each in advice.items() if index < played}
            self.game.render()  # whatever is drawn from the state must have a name
            then, now = int(fields["game"]["rules_version"]), level.ruleset.rules_version
        if then != now:
            warnings.warn(
                f"{path} was saved under rules_version {then}, and goes on under {now}", stacklevel=2
            )
