from typing import Any, Self

from typing_extensions import disjoint_base

from .scenario import Scenario

__pyx_capi__: dict[str, object]

@disjoint_base
class MissionData:
    def __new__(cls, scenario: Scenario | None = None, shopping: bool = False) -> Self: ...
    def tabulate_sight(self) -> None: ...
    def describe(self) -> dict[str, Any]: ...
