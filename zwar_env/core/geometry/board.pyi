from collections.abc import Iterable
from typing import Any, Self

from typing_extensions import disjoint_base

__pyx_capi__: dict[str, object]
BOARD_LIMITS: dict[str, int]

@disjoint_base
class BoardData:
    def __new__(
        cls,
        width: int,
        height: int,
        floors: int,
        ground: bytes,
        walls: bytes,
        rooms: bytes,
        doors: Iterable[tuple[int, int]] = (),
        stairs: Iterable[tuple[int, int]] = (),
    ) -> Self: ...
    def describe(self) -> dict[str, Any]: ...
