from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from .inputs import Inputs

__pyx_capi__: dict[str, object]
FLAGS: int
UNREAD: int

@disjoint_base
class Encoder:
    def __new__(cls, inputs: Inputs, resting: NDArray[np.int8]) -> Self: ...
    @property
    def trunk_rows(self) -> int: ...
    @property
    def action_rows(self) -> int: ...
    @property
    def verbs(self) -> int: ...
    def encode(
        self, observations: Mapping[str, Any]
    ) -> tuple[
        NDArray[np.int32],
        NDArray[np.int64],
        NDArray[np.int32],
        NDArray[np.int64],
        NDArray[np.int64],
        NDArray[np.int64],
        NDArray[np.int64],
    ]: ...
