"""Playing a game's moves and dice again.

They replay from the set-up, unless the game began under other rules. Its log then has a `takeover`: the
`state` from which these rules played on, and how many `moves`, `outcomes` and `events` came before it.
"""

from collections import deque
from collections.abc import Mapping
from typing import Any

from ..core.rules import Level
from .game import Game

Fields = dict[str, Any]


def with_seed(state: Fields, seed: int) -> Fields:
    """The state of a game of the kit keeps its seed in a head."""
    return state | ({"head": state["head"] | {"seed": seed}} if "head" in state else {"seed": seed})


def seed_of(state: Fields) -> int:
    return int(state.get("head", state)["seed"])


def rewound(level: Level, saved: Mapping[str, Any]) -> tuple[Game, deque[str], deque[int]]:
    """A game at the point from which a saved one replays, and the moves and outcomes since."""
    game, log = Game(level, 0, explicit_chance=True, log=True), saved["log"]
    if (takeover := log.get("takeover")) is None:
        return game, deque(log["moves"]), deque(saved["outcomes"])
    moves, outcomes, events = (takeover[key] for key in ("moves", "outcomes", "events"))
    game._take_state(takeover["state"], saved["outcomes"][:outcomes], saved["rules_version"])
    game._story = game._story_type(
        tuple(log["events"][:events]), tuple(log["moves"][:moves]), takeover | {"state": game._fields()}
    )
    return game, deque(log["moves"][moves:]), deque(saved["outcomes"][outcomes:])


def replayed(level: Level, saved: Mapping[str, Any]) -> Game:
    """The game to which a saved one's moves lead under these rules. ValueError if they cannot be played."""
    game, moves, outcomes = rewound(level, saved)
    while moves or (outcomes and game.seat == "chance"):
        if game.seat == "chance" and outcomes:
            game.resolve(outcomes.popleft())
        else:
            game.play(moves.popleft())
    return game
