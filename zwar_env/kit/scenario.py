"""What every scenario of the kit has, and loading one."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..core.errors import ScenarioError, did_you_mean
from ..core.ruleset import Seat
from ..core.values import Value
from ..games import opened, scenarios
from .level import KitLevel
from .site import Legend, Site, read_site

FORMAT = 1
KEYS = ("game", "format", "name", "description", "turn_limit", "map")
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
class Loader:
    """Loads the scenarios of one game."""

    game: str
    legend: Legend
    keys: Collection[str]  # beside `KEYS`
    options: Collection[str]  # those of the keys that `load_level` may also be given, beside `turn_limit`
    turn_limit: int  # of a scenario that gives none
    read: Callable[[Value, Site], Contents]
    level_type: Callable[[Scenario], KitLevel]

    def load_level(self, scenario: Any, *, seed: int = 0, **options: Any) -> KitLevel:
        """Compile a built-in name, a TOML file or a mapping. Each option replaces the key of its name."""
        known = ("turn_limit", *self.options)
        options = {name: value for name, value in options.items() if value is not None}
        for name in options:
            if name not in known:
                raise TypeError(f"{self.game} has no option {name!r}{did_you_mean(name, known)}")
        if isinstance(scenario, KitLevel):
            if options:
                raise ScenarioError("a compiled level takes no options")
            return scenario
        if isinstance(scenario, str) and not options and scenario in scenarios():
            return _built_in(self, scenario)
        return self.compiled(getattr(scenario, "source", scenario), options)

    def compiled(self, source: Any, options: Mapping[str, Any]) -> KitLevel:
        with opened(source, self.game, FORMAT, options) as mapping:
            keys = Value(mapping).table((*KEYS, *self.keys))
            site = read_site(keys["map"], self.legend)
            scenario = Scenario(
                name=keys["name"].text(),
                description=keys["description"].default("").text(),
                turn_limit=keys["turn_limit"].default(self.turn_limit).integer(1, MOST_TURNS),
                site=site,
                source=mapping,
                **vars(self.read(keys, site)),
            )
            return self.level_type(scenario)

    def level_from(self, fields: Mapping[str, Any]) -> KitLevel:
        """The level of which `KitLevel.fields` gave these."""
        (source,) = fields["chapters"]
        return self.compiled(source, {})


@lru_cache
def _built_in(loader: Loader, name: str) -> KitLevel:
    return loader.compiled(name, {})
