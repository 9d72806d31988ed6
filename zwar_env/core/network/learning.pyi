from typing import Self, TypeAlias

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

_Floats: TypeAlias = NDArray[np.float32]
_Indices: TypeAlias = NDArray[np.int64]

@disjoint_base
class Bags:
    def __new__(
        cls, rows: NDArray[np.int32], starts: _Indices, limit: int, weights: _Floats | None = None
    ) -> Self: ...
    @property
    def rows(self) -> NDArray[np.int32]: ...
    @property
    def starts(self) -> _Indices: ...
    @property
    def limit(self) -> int: ...
    @property
    def weights(self) -> _Floats | None: ...
    def sums(self, table: _Floats) -> _Floats: ...
    def sums_back(self, slopes: _Floats) -> _Floats: ...
    def scores(
        self, table: _Floats, contexts: _Floats, games: _Indices, vectors: _Floats, verbs: _Indices
    ) -> _Floats: ...
    def scores_back(
        self,
        table: _Floats,
        contexts: _Floats,
        games: _Indices,
        vectors: _Floats,
        verbs: _Indices,
        slopes: _Floats,
    ) -> tuple[_Floats, _Floats, _Floats]: ...
