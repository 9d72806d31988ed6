from typing import Any

from typing_extensions import disjoint_base

from ..core.rules import Level
from .game import KitGame
from .scenario import Scenario

@disjoint_base
class KitLevel(Level):
    @property
    def chapters(self) -> tuple[Scenario, ...]: ...
    def game(self, seed: int = 0) -> KitGame: ...
    def fields(self) -> dict[str, Any]: ...
