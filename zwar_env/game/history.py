"""Playing a game's moves and dice again.

They replay from the set-up, unless the game began under other rules. Its log then has a `takeover`: the
`state` from which these rules played on, and how many `moves`, `outcomes` and `events` came before it.
"""

from collections import deque
from collections.abc import Mapping
from typing import Any

from ..core.rules import Level
from .game import Fields, Game, with_checksum
from .story import Story


def rewound(level: Level, saved: Mapping[str, Any]) -> tuple[Game, deque[str], deque[int]]:
    """A game at the point from which a saved one replays, and the moves and outcomes since."""
    game, log = Game(level, 0, explicit_chance=True, log=True), saved["log"]
    if (takeover := log.get("takeover")) is None:
        return game, deque(log["moves"]), deque(saved["outcomes"])
    moves, outcomes, events = (takeover[key] for key in ("moves", "outcomes", "events"))
    game._take_state(takeover["state"], saved["outcomes"][:outcomes], saved["rules_version"])
    game._story = Story(
        tuple(log["events"][:events]), tuple(log["moves"][:moves]), takeover | {"state": game._fields()}
    )
    return game, deque(log["moves"][moves:]), deque(saved["outcomes"][outcomes:])


def _replayed(level: Level, saved: Mapping[str, Any]) -> Game:
    """The game to which a saved one's moves lead under these rules. ValueError if they cannot be played."""
    game, moves, outcomes = rewound(level, saved)
    while moves or (outcomes and game.seat == "chance"):
        if game.seat == "chance" and outcomes:
            game.resolve(outcomes.popleft())
        else:
            game.play(moves.popleft())
    return game


def resumed(level: Level, saved: Fields, level_checked: bool) -> Game:
    """The game of a saved file. Where its moves lead to its position, it is the one that they make."""
    game = Game(level, 0, explicit_chance=True)
    same_rules = saved["rules_version"] == level.ruleset.rules_version
    has_moves = saved["outcomes"] is not None and (saved["log"] or {}).get("moves") is not None
    reshaped = same_rules and not game._has_shape_of(saved["state"])
    if reshaped or not level_checked or "checksum" not in saved:
        if not has_moves:
            raise ValueError(
                "its state has other fields than this release's or no checksum, and it lacks the moves"
            )
        return _settled(_replayed(level, saved), saved)
    game.__setstate__(saved)
    if not has_moves:
        return game
    try:
        again = _replayed(level, saved)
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
    fields["state"] = game._reseeded(saved["state"])
    fields["log"]["events"] = game.events if events is None else events
    game.__setstate__(with_checksum(fields))
    return game
