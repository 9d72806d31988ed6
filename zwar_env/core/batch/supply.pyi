from collections.abc import Callable, Sequence
from typing import Self

from typing_extensions import disjoint_base

from ..rules import Level

__pyx_capi__: dict[str, object]

@disjoint_base
class LevelMaker: ...

@disjoint_base
class Supply:
    def __new__(
        cls, makers: Sequence[LevelMaker | None], level_for: Callable[[int], Level], games: int
    ) -> Self: ...

def member_index(seed: int, members: int) -> int: ...
