from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from ..rules import Position

__pyx_capi__: dict[str, object]
VIEWS: tuple[str, ...]

@disjoint_base
class Format:
    @property
    def view(self) -> str: ...
    @property
    def shapes(self) -> dict[str, tuple[tuple[int, ...], np.dtype[Any]]]: ...

@disjoint_base
class Buffers:
    def __new__(cls, format: Format, rows: int, arrays: Mapping[str, NDArray[Any]] | None = None) -> Self: ...
    @property
    def format(self) -> Format: ...
    @property
    def rows(self) -> int: ...
    @property
    def lent(self) -> bool: ...
    def lend(self, index: Any = ...) -> dict[str, NDArray[Any]]: ...
    def copy_row(self, row: int) -> dict[str, NDArray[Any]]: ...

def observe(position: Position, seat: int, view: str) -> dict[str, NDArray[Any]]: ...
