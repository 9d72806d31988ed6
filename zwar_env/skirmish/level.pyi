from typing import Any, Self

from typing_extensions import disjoint_base

from ..core.rules import Position
from ..core.ruleset import Ruleset
from ..kit.level import KitLevel
from ..kit.scenario import Scenario

LIMITS: dict[str, int]
BLANK_FIGURE: dict[str, int]
BLANK_ENTITIES: dict[str, Any]

@disjoint_base
class SkirmishLevel(KitLevel):
    def __new__(cls, scenario: Scenario, ruleset: Ruleset) -> Self: ...
    def connects(self, square: int, other: int) -> bool: ...

def cost(game: Position, action: int) -> int: ...
def number_to_roll(game: Position, action: int) -> int | None: ...
def cover(game: Position, viewer: int, target: int) -> int: ...
def engaged(game: Position) -> bool: ...
