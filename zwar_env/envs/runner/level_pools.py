"""Where a batch's episodes come from: one level, a mix, or generated ones."""

from collections.abc import Sequence
from typing import Any

from zwar_env.core.batch.supply import LevelMaker, member_index
from zwar_env.core.errors import ScenarioError
from zwar_env.core.rules import Level
from zwar_env.core.seeds import checked_seed
from zwar_env.game.options import added_names
from zwar_env.game.spec import GameSpec, Generator, LevelSet
from zwar_env.games import HEADLINE, game_of, generator_of, given_options, load_level, spec_of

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
        if len(distinct := set(pool)) <= WARM_POOL:
            for level in distinct:
                level.warm_up()
        self.squares = max(level.squares for level in pool)
        self.floors = max(level.floors for level in pool)
        self.height = max(level.height for level in pool)
        self.width = max(level.width for level in pool)

    def level_for(self, seed: int) -> Level:
        raise NotImplementedError("only an endless source makes a level for each episode")

    def makers(self) -> list[LevelMaker | None] | None:
        """What makes each member's levels inside a batch's step; None if Python must supply them."""
        return None


class EndlessSource(LevelSource):
    """A mix with generated members, whose levels are made as episodes need them."""

    endless = True

    def __init__(self, members: Sequence[Level | LevelSet]) -> None:
        super().__init__([member if isinstance(member, Level) else member[0] for member in members])
        self.members = tuple(members)
        self.floors = max(member.floors for member in members)
        self.squares = max(member.squares for member in members)

    def level_for(self, seed: int) -> Level:
        member = self.members[member_index(checked_seed(seed), len(self.members))]
        return member if isinstance(member, Level) else member.for_seed(seed)

    def makers(self) -> list[LevelMaker | None] | None:
        makers = [getattr(member, "maker", None) for member in self.members]
        pairs = zip(self.members, makers, strict=True)
        return makers if all(maker or isinstance(member, Level) for member, maker in pairs) else None


def _members(scenario: Any) -> Sequence[Any]:
    return scenario if isinstance(scenario, Sequence) and not isinstance(scenario, str) else [scenario]


def generator_in(scenario: Any) -> Generator | None:
    """The generator that a scenario, or any member of a mix, names."""
    return next(filter(None, map(generator_of, _members(scenario))), None)


def has_generated(scenario: Any) -> bool:
    return generator_in(scenario) is not None


def side_options(scenario: Any, side: str | None) -> dict[str, Any]:
    """The default options with which a scenario has a side."""
    return dict(generator.by_side.get(side or "", {})) if (generator := generator_in(scenario)) else {}


def spec_for(scenario: Any) -> GameSpec:
    """The game of a scenario, a mix or a source."""
    members = scenario.pool if isinstance(scenario, LevelSource) else _members(scenario)
    return spec_of(game_of(members[0]) if members else HEADLINE)


def level_source(scenario: Any, **options: Any) -> LevelSource:
    """The source for a scenario or a list of them, with the options of `load_level`.

    Each member of a list gets an equal share of the episodes, however many levels it has.
    """
    if isinstance(scenario, LevelSource):
        if options := given_options(spec_for(scenario), options):
            raise ScenarioError(f"a level source takes no options, and was given {', '.join(options)}")
        return scenario
    if generator := generator_in(scenario):
        options = given_options(spec_for(generator.family), options)
    if not generator or not generator.takes(options):
        return LevelSource([load_level(member, **options) for member in _members(scenario)])
    generated = generator.level_set()(**options)
    common = {name: value for name, value in options.items() if name not in added_names(generator.options)}
    fixed = [None if has_generated(member) else load_level(member, **common) for member in _members(scenario)]
    if generated.numbers is None or len(generated.numbers) > LARGEST_POOL:
        return EndlessSource([member or generated for member in fixed])
    # In this order a seed draws the same generated level from the mix as it would without the others.
    levels = (generated[number] for number in generated.numbers)
    source = LevelSource([member or level for level in levels for member in fixed])
    # Spaces follow the options, not the draw, so that those of the two splits agree.
    source.floors = max(source.floors, generated.floors)
    return source
