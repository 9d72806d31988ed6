from collections.abc import Mapping
from typing import Any, Self

from typing_extensions import disjoint_base

from ..core.ruleset import Ruleset
from ..kit.level import KitLevel
from ..kit.scenario import Scenario

LIMITS: dict[str, int]
STRUCT: dict[str, Any]

@disjoint_base
class PlagueLevel(KitLevel):
    def __new__(cls, scenario: Scenario, ruleset: Ruleset) -> Self: ...
    def quote(self, fields: Mapping[str, Any], action: int) -> tuple[int, dict[str, float]]: ...
    def focus(self, fields: Mapping[str, Any]) -> int: ...
