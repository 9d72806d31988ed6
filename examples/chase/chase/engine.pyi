from typing import Any, Self

from zwar_env.core.ruleset import Ruleset
from zwar_env.kit.level import KitLevel
from zwar_env.kit.scenario import Scenario

STRUCT: dict[str, Any]

class ChaseLevel(KitLevel):
    def __new__(cls, scenario: Scenario, ruleset: Ruleset) -> Self: ...
