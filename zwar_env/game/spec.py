"""All that code which serves every game may know of one. Declaring it loads no engine."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from .options import ScenarioOptions, option_names

if TYPE_CHECKING:
    from ..core.rules import Level
    from .game import Game


def lazy(path: str) -> Callable[[], Any]:
    """A function that gives the module, or the object at "module:name", and imports it only when called."""
    return cache(partial(resolve_name, path))


class Compiler(Protocol):
    """A game's part of `games.load_level`, which has checked the options' names and dropped those unset."""

    def compile_level(self, scenario: Any, options: Mapping[str, Any]) -> "Level": ...

    def level_from(self, fields: Mapping[str, Any]) -> "Level":
        """The level whose `fields()` gave these."""


class LevelSet(Protocol):
    """The levels that a generator makes with some options.

    It may also have a `maker`, a `LevelMaker` with which a batch makes the same levels inside its step.
    """

    numbers: range | None  # none for an endless set
    floors: int  # the most that any of them has
    squares: int  # likewise

    def __getitem__(self, number: int) -> "Level": ...

    def for_seed(self, seed: int) -> "Level": ...


class Generator(NamedTuple):
    family: str  # the name that asks for its levels
    options: type[ScenarioOptions]  # all that it takes; it alone takes those that this class adds
    by_side: Mapping[str, Mapping[str, Any]]  # the default options with which its levels have that side
    level_set: Callable[[], Callable[..., LevelSet]]

    def takes(self, options: Mapping[str, Any]) -> bool:
        return options.keys() <= set(option_names(self.options))


class Family(NamedTuple):
    """A scenario that is no single mission, as `zwar scenarios` lists it."""

    mode: str
    description: str


@dataclass(frozen=True, kw_only=True, eq=False)
class GameSpec:
    """A game. Its package declares one as `SPEC` in the module `spec`: see docs/new-game.md."""

    name: str  # which its scenarios give as `game`
    ids: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # the learner's side, the usual scenario
    options: type[ScenarioOptions] = ScenarioOptions
    families: Mapping[str, Family] = field(default_factory=dict)
    generator: Generator | None = None
    compiler: Callable[[], Compiler]
    game_type: Callable[[], type["Game"]]
    painter: Callable[[], Any]  # its `render.painter.Painter`
