"""The types of a loaded scenario and of a level, for code that serves every game."""

from typing import TypeAlias

from ..kit.level import KitLevel
from ..kit.scenario import Scenario as KitScenario
from ..zwar.level import ZWarLevel
from ..zwar.scenario import Scenario

__all__ = ["AnyLevel", "AnyScenario", "KitScenario"]

AnyScenario: TypeAlias = Scenario | KitScenario
AnyLevel: TypeAlias = ZWarLevel | KitLevel
