from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Self

from typing_extensions import disjoint_base

from ..core.rules import Level
from ..core.ruleset import Seat
from .compile_mission import MissionData
from .game import ZWarGame
from .scenario import Scenario

class Prebuilt(NamedTuple):
    mission: MissionData
    seats: tuple[Seat, ...]
    load: Callable[[], Scenario]

@disjoint_base
class ZWarLevel(Level):
    def __new__(
        cls, chapters: Sequence[Scenario] | Prebuilt, tries: int = 1, award: int = 0, name: str | None = None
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
