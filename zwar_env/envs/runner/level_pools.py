"""Where a batch's episodes come from: one level, a mix, or generated ones."""

from collections.abc import Sequence
from typing import Any

from zwar_env.core.errors import ScenarioError
from zwar_env.core.rules import Level
from zwar_env.core.seeds import checked_seed
from zwar_env.core.squares import STRIDE
from zwar_env.games import HEADLINE, game_of, levels_of, load_level
from zwar_env.zwar.generator.dice import digest
from zwar_env.zwar.levels import (
    GENERATOR_OPTIONS,
    OPTIONS,
    GeneratedLevels,
    LevelLike,
    given_options,
    is_named,
)

__all__ = ["LevelSource", "has_generated", "level_source", "scenario_options"]

LARGEST_POOL = 4096  # of generated levels kept in memory; those of a larger set are made as they are drawn
WARM_POOL = 16  # the tables of more levels would not stay in the processor's caches


class LevelSource:
    """Levels from which each episode's seed picks one uniformly."""

    endless = False  # if true, `pool` gives only shapes, and each episode plays `level_for` its seed

    def __init__(self, pool: Sequence[Level]) -> None:
        if not pool:
            raise ScenarioError("a mix of scenarios needs at least one")
        if len(games := {level.ruleset.name for level in pool}) > 1:
            raise ScenarioError(
                f"a mix of scenarios must be of one game, not of {' and '.join(sorted(games))}"
            )
        self.pool = tuple(pool)
        if len(pool) <= WARM_POOL:
            for level in pool:
                level.warm_up()
        self.squares = max(level.squares for level in pool)
        self.floors = max(level.floors for level in pool)
        self.height = max(level.height for level in pool)
        self.width = max(level.width for level in pool)

    def level_for(self, seed: int) -> Level:
        raise NotImplementedError("only an endless source makes a level for each episode")


class EndlessSource(LevelSource):
    """A mix with generated members, whose levels are made as episodes need them."""

    endless = True

    def __init__(self, members: Sequence[Level | GeneratedLevels]) -> None:
        super().__init__([member if isinstance(member, Level) else member[0] for member in members])
        self.members = tuple(members)
        for recipe in (member.recipe for member in members if isinstance(member, GeneratedLevels)):
            self.floors = max(self.floors, *recipe.floors)
            self.squares = max(self.squares, max(recipe.floors) * recipe.height * STRIDE)

    def level_for(self, seed: int) -> Level:
        member = self.members[digest("member", checked_seed(seed)) % len(self.members)]
        return member if isinstance(member, Level) else member.for_seed(seed)


def _members(scenario: Any) -> Sequence[Any]:
    return scenario if isinstance(scenario, Sequence) and not isinstance(scenario, str) else [scenario]


def has_generated(scenario: Any) -> bool:
    """Whether a scenario, or any member of a mix, is "generated"."""
    return any(is_named(member, "generated") for member in _members(scenario))


def scenario_options(scenario: Any) -> tuple[str, ...]:
    """The names of the options that `level_source` takes with the scenarios of this one's game."""
    members = scenario.pool if isinstance(scenario, LevelSource) else _members(scenario)
    if not members or (game := game_of(members[0])) == HEADLINE:
        return (*OPTIONS, "chapters", "tries", *GENERATOR_OPTIONS)
    loader = levels_of(game).load_level.__self__
    return ("turn_limit", *loader.options)


def level_source(scenario: LevelLike | Sequence[LevelLike] | LevelSource, **options: Any) -> LevelSource:
    """The source for a scenario or a list of them, with the options of `load_level`.

    Each member of a list gets an equal share of the episodes, however many levels it has.
    """
    if isinstance(scenario, LevelSource):
        if options := given_options(options, ("chapters", "tries")):
            raise ScenarioError(f"a level source takes no options, and was given {', '.join(options)}")
        return scenario
    if has_generated(scenario):
        options = given_options(options, ("chapters", "tries"))
    if not has_generated(scenario) or options.keys() & {"chapters", "tries"}:
        return LevelSource([load_level(member, **options) for member in _members(scenario)])
    generated = GeneratedLevels(**options)
    common = {name: value for name, value in options.items() if name not in GENERATOR_OPTIONS}
    fixed = [None if has_generated(member) else load_level(member, **common) for member in _members(scenario)]
    if generated.numbers is None or len(generated.numbers) > LARGEST_POOL:
        return EndlessSource([member or generated for member in fixed])
    # In this order a seed draws the same generated level from the mix as it would without the others.
    levels = (generated[number] for number in generated.numbers)
    source = LevelSource([member or level for level in levels for member in fixed])
    # Spaces follow the options, not the draw, so that those of the two splits agree.
    source.floors = max(source.floors, *generated.recipe.floors)
    return source
