from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from ..rules import Position

@disjoint_base
class Playouts:
    @property
    def decisions(self) -> int: ...
    def fingerprint(self, position: Position) -> int: ...
    def values(
        self,
        worlds: Iterable[Position],
        actions: Iterable[int],
        bot: str,
        turns: int,
        decisive: float,
        prices: Mapping[str, float],
        budget: int,
    ) -> NDArray[np.float64]: ...
