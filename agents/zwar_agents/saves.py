"""Reading a saved game, which `Session.save` wrote."""

import warnings
from collections import deque
from typing import Any

from zwar_env import Game
from zwar_env.core.checksums import verify
from zwar_env.documents import Kind, PathLike, reading, user_path
from zwar_env.game import with_checksum
from zwar_env.games import level_from
from zwar_env.replays import Advice

SAVED_GAME = Kind("saved game", 1)


class SavedGame:
    """A saved game's file, read and checked."""

    def __init__(self, path: PathLike) -> None:
        fields = SAVED_GAME.read(path)
        self.path = user_path(path)
        with reading(path):
            self.game = _restored(fields)
            self.players = {seat.name: str(fields["players"][seat.name]) for seat in self.game.level.seats}
            self.identity, self.adviser = str(fields["identity"]), str(fields["adviser"])
            self.decisions = int(fields["decisions"]) % 2**63
            self.advice = {int(index): Advice.read(advice) for index, advice in fields["advice"].items()}
            self.game.render()  # whatever is drawn from the state must have a name
            then, now = int(fields["game"]["rules_version"]), self.game.level.ruleset.rules_version
        if then != now:
            warnings.warn(
                f"{path} was saved under rules_version {then}, and goes on under {now}", stacklevel=2
            )


def _restored(fields: dict[str, Any]) -> Game:
    """From the state's fields or, where a checksum is left out or they have another shape, from the moves."""
    level, saved = level_from(fields["level"]), fields["game"]
    if "level_checksum" in fields:
        verify(fields["level"], fields["level_checksum"], "scenario")
    seed = _seeded(saved["state"])["seed"]
    game = Game(level, seed, explicit_chance=True)
    vouched = "level_checksum" in fields and "checksum" in saved
    if not vouched or _shape(saved["state"]) != _shape(game._fields()):
        if saved["outcomes"] is None or (saved["log"] or {}).get("moves") is None:
            raise ValueError(
                "its state has other fields than this release's or no checksum, and it lacks the moves"
            )
        moves, outcomes = deque(saved["log"]["moves"]), deque(saved["outcomes"])
        while moves or game.seat == "chance":
            if game.seat == "chance":
                game.resolve(outcomes.popleft())
            else:
                game.play(moves.popleft())
        saved = saved | {"state": game._fields()}
        _seeded(saved["state"])["seed"] = seed
        saved = with_checksum(saved)
    game.__setstate__(saved)
    return game


def _seeded(state: dict[str, Any]) -> Any:
    """The part of a state that holds its seed. That of a game of the kit begins with a head."""
    return state.get("head", state)


def _shape(fields: Any) -> Any:
    if isinstance(fields, dict):
        return {name: _shape(value) for name, value in fields.items() if name != "waiting"}
    return [_shape(fields[0]), len(fields)] if isinstance(fields, list) else None
