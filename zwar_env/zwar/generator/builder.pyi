from typing import Self

from typing_extensions import disjoint_base

from zwar_env.core.batch.supply import LevelMaker

from ..compile_mission import MissionData
from ..scenario import Scenario
from .recipe import Recipe

@disjoint_base
class Builder(LevelMaker):
    def __new__(
        cls, recipe: Recipe, numbers: int, usual: Scenario, chase: Scenario, fixed_limit: bool
    ) -> Self: ...
    def mission(self, level: int) -> MissionData: ...
