"""The types of a loaded scenario and of a level, for code that serves every game."""

from typing import TypeAlias

from ..core.rules import Level
from ..kit.scenario import Scenario as KitScenario
from ..zwar.scenario import Scenario

__all__ = ["AnyLevel", "AnyScenario", "KitScenario"]

AnyScenario: TypeAlias = Scenario | KitScenario
AnyLevel: TypeAlias = Level
