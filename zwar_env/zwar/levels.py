"""From what a user names to a compiled level: one mission, a generated one, or a campaign."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from ..core.batch.episodes import level_index
from ..core.errors import ScenarioError, did_you_mean
from ..core.rules import Level
from ..core.seeds import checked_seed
from ..core.values import fold
from ..games import scenarios
from .game import ZWarGame
from .generator.missions import level_number, make
from .generator.recipe import RECIPE_OPTIONS, Recipe, option
from .level import ZWarLevel
from .scenario import Scenario, load_scenario

CHAPTERS = ("supply-run", "lockdown", "detours", "the-horde", "dead-by-dawn", "sanctuary")
CHAPTER_XP = 20
TRIES = 3  # designed: the rulebook allows any number
OPTIONS = ("perks", "role", "xp", "turn_limit", "directors_cut")
GENERATOR_OPTIONS = (*RECIPE_OPTIONS, "level", "num_levels")
MOST_LEVELS = 2**31 - 1

ScenarioLike = str | os.PathLike[str] | Mapping[str, Any] | Scenario
LevelLike = ScenarioLike | Level


@lru_cache
def _built_in(name: str) -> ZWarLevel:
    return ZWarLevel([load_scenario(name)])


def is_named(scenario: object, name: str) -> bool:
    return isinstance(scenario, str) and fold(scenario) == name


def given_options(options: Mapping[str, Any], others: Iterable[str] = ()) -> dict[str, Any]:
    """The options that are set. An unknown one is refused."""
    known = (*OPTIONS, *GENERATOR_OPTIONS, *others)
    for name in options:
        if name not in known:
            raise TypeError(f"there is no option {name!r}{did_you_mean(name, (*known, 'tries'))}")
    unset = {name for name, value in options.items() if value is None}
    unset |= {"directors_cut"} if options.get("directors_cut") is False else set()
    return {name: value for name, value in options.items() if name not in unset}


class GeneratedLevels:
    """The levels of `scenario="generated"` with some options, by number or by an episode's seed."""

    def __init__(self, level: int | None = None, num_levels: int | None = None, **options: Any) -> None:
        self.recipe = Recipe.of(**{name: options[name] for name in RECIPE_OPTIONS if name in options})
        self.options = {name: value for name, value in options.items() if name not in RECIPE_OPTIONS}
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


def load_level(
    scenario: LevelLike,
    *,
    chapters: Sequence[ScenarioLike] | None = None,
    tries: int | None = None,
    seed: int = 0,
    **options: Any,
) -> ZWarLevel:
    """Compile a scenario with the options of `load_scenario`.

    "campaign" is the six chapters, or the given `chapters`, in order, with `tries` at each.
    "generated" takes the options of docs/generated.md, and is the level that an episode of `seed` plays.
    """
    options = given_options(options)
    if is_named(scenario, "generated") and chapters is None and tries is None:
        return GeneratedLevels(**options).for_seed(seed)
    if misplaced := [name for name in options if name in GENERATOR_OPTIONS]:
        raise ScenarioError(f'{misplaced[0]} is an option of scenario="generated"')
    if isinstance(scenario, Level):
        if not isinstance(scenario, ZWarLevel) or options or chapters is not None or tries is not None:
            raise ScenarioError("a compiled level must be of Z War One, and takes no options")
        return scenario
    if chapters is not None or is_named(scenario, "campaign"):
        if isinstance(chapters, str | Mapping) or not isinstance(chapters, Iterable | None):
            raise ScenarioError("chapters must be a list of scenarios")
        missions = [
            load_scenario(chapter, **options) for chapter in (CHAPTERS if chapters is None else chapters)
        ]
        return ZWarLevel(missions, TRIES if tries is None else tries, CHAPTER_XP, "campaign")
    if tries is not None:
        raise ScenarioError('tries is an option of scenario="campaign"')
    if isinstance(scenario, str) and not options and scenario in scenarios():
        return _built_in(scenario)
    return ZWarLevel([load_scenario(scenario, **options)])


def level_from(fields: Mapping[str, Any]) -> ZWarLevel:
    """The level of which `ZWarLevel.fields` gave these."""
    chapters = [load_scenario(chapter) for chapter in fields["chapters"]]
    return ZWarLevel(chapters, fields["tries"], fields["award"], fields["name"])


def game_type() -> type[ZWarGame]:
    return ZWarGame
