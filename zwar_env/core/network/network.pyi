from collections.abc import Mapping
from typing import Any, Literal, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from ..batch.workers import Workers
from ..rules import Position
from ..ruleset import Ruleset
from .encoder import Encoder

__pyx_capi__: dict[str, object]
MOST_WIDTH: int

_Floats: TypeAlias = NDArray[np.float32]

class MalformedWeightsError(ValueError): ...

def array_of(name: str, given: object) -> NDArray[Any]: ...
def shapes_of(encoder: Encoder, width: int) -> dict[str, tuple[int, ...]]: ...

@disjoint_base
class CompiledNetwork:
    def __init__(
        self, ruleset: Ruleset, encoder: Encoder, weights: Mapping[str, NDArray[Any]], seed: int | None
    ) -> None: ...
    @property
    def ruleset(self) -> Ruleset: ...
    def _weights(self) -> dict[str, NDArray[Any]]: ...
    @overload
    def _answers(
        self,
        observations: Mapping[str, Any],
        key: int | None,
        every_chance: Literal[True],
        workers: Workers | None,
    ) -> tuple[NDArray[np.int64], _Floats, _Floats, _Floats]: ...
    @overload
    def _answers(
        self,
        observations: Mapping[str, Any],
        key: int | None,
        every_chance: Literal[False],
        workers: Workers | None,
    ) -> tuple[NDArray[np.int64], _Floats, _Floats, None]: ...
    def _action_in(self, position: Position, seed: int) -> int: ...
