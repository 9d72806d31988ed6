"""All that code which serves every game may know of one. Declaring it loads no engine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .game import Game


def lazy(path: str) -> Callable[[], Any]:
    """A function that gives the object at "module:name", and imports it only when called."""
    return cache(partial(resolve_name, path))


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec:
    """A game. Its package declares one as `SPEC` in the module `spec`: see docs/new-game.md."""

    name: str  # which its scenarios give as `game`
    ids: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # the learner's side, the usual scenario
    game_type: Callable[[], type["Game"]]
    loader: Callable[[], Any]
    painter: Callable[[], Any] | None = None
