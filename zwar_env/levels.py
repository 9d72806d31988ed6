"""Where a batch's episodes come from: one level, a mix, or generated ones."""

from collections.abc import Sequence
from typing import Any

from .core.errors import ScenarioError
from .core.rules import Level
from .zwar.levels import LevelLike, load_level
from .zwar.scenario import scenarios

__all__ = ["LevelSource", "level_source", "load_level", "scenarios"]


class LevelSource:
    """Levels from which each episode's seed picks one uniformly."""

    endless = False  # if true, `pool` gives only shapes, and each episode plays `level_for` its seed

    def __init__(self, pool: Sequence[Level]) -> None:
        if not pool:
            raise ScenarioError("a mix of scenarios needs at least one")
        self.pool = tuple(pool)
        self.squares = max(level.squares for level in pool)
        self.floors = max(level.floors for level in pool)
        self.height = max(level.height for level in pool)
        self.width = max(level.width for level in pool)

    def level_for(self, seed: int) -> Level:
        raise NotImplementedError("only an endless source makes a level for each episode")


def level_source(scenario: LevelLike | Sequence[LevelLike] | LevelSource, **options: Any) -> LevelSource:
    """The source for a scenario or a list of them, with the options of `load_level`."""
    if isinstance(scenario, LevelSource):
        return scenario
    mix = scenario if isinstance(scenario, Sequence) and not isinstance(scenario, str) else [scenario]
    return LevelSource([load_level(member, **options) for member in mix])
