from typing import Any, Self

from typing_extensions import disjoint_base

from ..core.ruleset import Ruleset
from ..kit.level import KitLevel
from ..kit.scenario import Scenario

LIMITS: dict[str, int]
STRUCT: dict[str, Any]

@disjoint_base
class SquadLevel(KitLevel):
    def __new__(cls, scenario: Scenario, ruleset: Ruleset) -> Self: ...
    def reaches_exit(self, square: int) -> bool: ...
    def _initiative(self, fields: dict[str, Any]) -> int: ...
    def _target_square(self, fields: dict[str, Any], index: int) -> int: ...
    def _weigh(self, fields: dict[str, Any], action: int) -> tuple[int, int | None, int]: ...
