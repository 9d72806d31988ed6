"""The `Compiler` and the `LevelSet` of Z War One: one mission, a generated one, or a campaign."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..core.batch.episodes import level_index
from ..core.errors import ScenarioError
from ..core.seeds import checked_seed
from ..core.squares import STRIDE
from ..core.values import fold
from ..game.options import added_names
from .generator.missions import level_number, make
from .generator.recipe import Recipe, option
from .level import ZWarLevel
from .scenario import load_scenario
from .spec import GeneratorOptions

CHAPTERS = ("supply-run", "lockdown", "detours", "the-horde", "dead-by-dawn", "sanctuary")
CHAPTER_XP = 20
TRIES = 3  # designed: the rulebook allows any number
GENERATOR_OPTIONS = added_names(GeneratorOptions)
MOST_LEVELS = 2**31 - 1


class GeneratedLevels:
    """The levels of `scenario="generated"` with some options, by number or by an episode's seed."""

    def __init__(self, level: int | None = None, num_levels: int | None = None, **options: Any) -> None:
        self.recipe = Recipe.of(**{name: options[name] for name in GENERATOR_OPTIONS if name in options})
        self.options = {name: value for name, value in options.items() if name not in GENERATOR_OPTIONS}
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

    def __getitem__(self, number: int) -> ZWarLevel:
        return ZWarLevel([load_scenario(make(self.recipe, number), **self.options)])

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
