"""The `Compiler` and the `LevelSet` of Z War One: one mission, a generated one, or a campaign."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from ..core.batch.episodes import level_index
from ..core.errors import ScenarioError
from ..core.ruleset import Seat
from ..core.seeds import checked_seed
from ..core.squares import STRIDE
from ..core.values import fold
from ..game.options import added_names
from .generator.builder import Builder
from .generator.missions import level_name, level_number, make
from .generator.recipe import SHORTEST_SIDE, Recipe, option
from .level import Prebuilt, ZWarLevel
from .scenario import Scenario, load_scenario
from .scenario.campaign import seats_of
from .spec import GeneratorOptions

CHAPTERS = ("supply-run", "lockdown", "detours", "the-horde", "dead-by-dawn", "sanctuary")
CHAPTER_XP = 20
TRIES = 3  # designed: the rulebook allows any number
GENERATOR_OPTIONS = added_names(GeneratorOptions)
MOST_LEVELS = 2**31 - 1
# These change nothing that depends on the map, so a Builder can copy their effect from one level to all.
COPIED_OPTIONS = {"turn_limit", "xp", "perks", "role", "directors_cut"}


class GeneratedLevels:
    """The levels of `scenario="generated"` with some options, by number or by an episode's seed."""

    def __init__(self, level: int | None = None, num_levels: int | None = None, **options: Any) -> None:
        self.recipe = Recipe.of(**{name: options[name] for name in GENERATOR_OPTIONS if name in options})
        # A copy, since a level's scenario is loaded later than its mission is compiled.
        self.options = {
            name: option(value, name).data for name, value in options.items() if name not in GENERATOR_OPTIONS
        }
        self.floors = max(self.recipe.floors)
        self.squares = self.floors * self.recipe.height * STRIDE
        self.numbers: range | None = None  # none for an endless set
        if level is not None:
            option(num_levels, "num_levels").refuse("give either `level` or `num_levels`, not both")
            self.numbers = range(level_number(level), level_number(level) + 1)
        elif num_levels is not None:
            self.numbers = range(option(num_levels, "num_levels").integer(1, MOST_LEVELS))
        if "role" in options and self.recipe.mode == "agent-z" and len(self.recipe.victories) > 1:
            raise ScenarioError(
                "role: give `victory` too, since it decides which roles a generated level has"
            )

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name != "_tools"}

    @cached_property
    def _tools(self) -> tuple[Builder, tuple[Seat, ...]]:
        """The loader applies the options, and checks them, on a small level of each kind."""
        small = replace(self.recipe, width=SHORTEST_SIDE, height=SHORTEST_SIDE, floors=(1,))
        victories = small.victories if small.mode == "agent-z" else small.victories[:1]
        kinds = {victory == "escape": victory for victory in victories}
        models = [self._load(replace(small, victories=(kinds[kind],)), 0) for kind in sorted(kinds)]
        numbers = len(self.numbers or ())
        fixed_limit = self.options.get("turn_limit") is not None
        return Builder(self.recipe, numbers, models[0], models[-1], fixed_limit), seats_of(models[0])

    @property
    def maker(self) -> Builder | None:
        """None if each level must go through the loader."""
        return self._tools[0] if self.options.keys() <= COPIED_OPTIONS else None

    def _load(self, recipe: Recipe, number: int) -> Scenario:
        return load_scenario(make(recipe, number), **self.options)

    def __getitem__(self, number: int) -> ZWarLevel:
        if self.maker is None:
            return ZWarLevel([self._load(self.recipe, number)])
        builder, seats = self._tools
        number = level_number(number)
        prebuilt = Prebuilt(builder.mission(number), seats, partial(self._load, self.recipe, number))
        return ZWarLevel(prebuilt, name=level_name(self.recipe, number))

    def for_seed(self, seed: int) -> ZWarLevel:
        seed = checked_seed(seed)
        return self[self.numbers[level_index(seed, len(self.numbers))] if self.numbers else seed]


def compile_level(scenario: Any, options: Mapping[str, Any]) -> ZWarLevel:
    if misplaced := [name for name in options if name in GENERATOR_OPTIONS]:
        raise ScenarioError(f'{misplaced[0]} is an option of scenario="generated"')
    common = dict(options)
    chapters, tries = common.pop("chapters", CHAPTERS), common.pop("tries", TRIES)
    if "chapters" in options or (isinstance(scenario, str) and fold(scenario) == "campaign"):
        if isinstance(chapters, str | Mapping) or not isinstance(chapters, Iterable):
            raise ScenarioError("chapters must be a list of scenarios")
        return ZWarLevel([load_scenario(one, **common) for one in chapters], tries, CHAPTER_XP, "campaign")
    if "tries" in options:
        raise ScenarioError('tries is an option of scenario="campaign"')
    return ZWarLevel([load_scenario(scenario, **common)])


def level_from(fields: Mapping[str, Any]) -> ZWarLevel:
    chapters = [load_scenario(chapter) for chapter in fields["chapters"]]
    return ZWarLevel(chapters, fields["tries"], fields["award"], fields["name"])
