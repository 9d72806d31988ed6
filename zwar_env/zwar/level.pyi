from collections.abc import Sequence
from typing import Self

from typing_extensions import disjoint_base

from ..core.rules import Level
from ..core.ruleset import Seat
from .filling import MissionData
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
    @property
    def seats(self) -> tuple[Seat, ...]: ...
    @property
    def name(self) -> str: ...
    @property
    def tries(self) -> int: ...
    @property
    def award(self) -> int: ...
