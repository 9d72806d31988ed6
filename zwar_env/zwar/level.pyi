from collections.abc import Sequence
from typing import Any, Self

from typing_extensions import disjoint_base

from ..core.rules import Level
from .compile_mission import MissionData
from .game import ZWarGame
from .scenario import Scenario

@disjoint_base
class ZWarLevel(Level):
    def __new__(
        cls, chapters: Sequence[Scenario], tries: int = 1, award: int = 0, name: str | None = None
    ) -> Self: ...
    @property
    def missions(self) -> tuple[MissionData, ...]: ...
    @property
    def chapters(self) -> tuple[Scenario, ...]: ...
    def game(self, seed: int = 0) -> ZWarGame: ...
    def fields(self) -> dict[str, Any]: ...
    @property
    def tries(self) -> int: ...
    @property
    def award(self) -> int: ...
