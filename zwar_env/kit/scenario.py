"""What every scenario of the kit has, and compiling one."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..core.ruleset import Seat
from ..core.values import Value
from ..game.options import option_names
from ..game.spec import GameSpec
from ..games import opened
from .level import KitLevel
from .site import Legend, Site, read_site

FORMAT = 1
KEYS = ("game", "format", "name", "description", "map")
MOST_TURNS = 250


@dataclass(frozen=True)
class Contents:
    """What a game reads from a scenario's own keys."""

    mode: str  # "coop", "director" or "versus"
    seats: tuple[Seat, ...]
    mission: dict[str, Any]  # by the names in the game's struct of that name
    names: dict[str, tuple[str, ...]]  # of its figures, cards and the like, for moves, snapshots and the log


@dataclass(frozen=True)
class Scenario(Contents):
    name: str
    description: str
    turn_limit: int
    site: Site
    source: dict[str, Any] = field(compare=False)  # the mapping, options applied, from which it loads again
    floors = 1

    @property
    def width(self) -> int:
        return self.site.width

    @property
    def height(self) -> int:
        return self.site.height

    def __repr__(self) -> str:
        return f"<Scenario {self.name!r} of {self.source['game']}>"


@dataclass(frozen=True, eq=False)
class KitCompiler:
    """The `Compiler` of a game of the kit. Each option of the game replaces the key of its name."""

    spec: GameSpec
    legend: Legend
    keys: Collection[str]  # beside `KEYS` and the options
    turn_limit: int  # of a scenario that gives none
    read: Callable[[Value, Site], Contents]
    level_type: Callable[[Scenario], KitLevel]

    def compile_level(self, scenario: Any, options: Mapping[str, Any]) -> KitLevel:
        with opened(getattr(scenario, "source", scenario), self.spec.name, FORMAT, options) as mapping:
            keys = Value(mapping).table((*KEYS, *option_names(self.spec.options), *self.keys))
            site = read_site(keys["map"], self.legend)
            loaded = Scenario(
                name=keys["name"].text(),
                description=keys["description"].default("").text(),
                turn_limit=keys["turn_limit"].default(self.turn_limit).integer(1, MOST_TURNS),
                site=site,
                source=mapping,
                **vars(self.read(keys, site)),
            )
            return self.level_type(loaded)

    def level_from(self, fields: Mapping[str, Any]) -> KitLevel:
        (source,) = fields["chapters"]
        return self.compile_level(source, {})
