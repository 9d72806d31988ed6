from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from ..network.network import CompiledNetwork
from .buffers import Buffers
from .queries import Readings

TRAINING_SEEDS: range
AUTORESETS: tuple[str, ...]
ON_ILLEGAL: tuple[str, ...]
FACTS: tuple[str, ...]
CALLER_CODE: int
FIRST_POLICY: int

_Casts: TypeAlias = Sequence[tuple[int, int]]

@disjoint_base
class Batch(Readings):
    def __init__(
        self,
        pool: Sequence[tuple[Any, _Casts]],
        *,
        games: int,
        threads: int,
        canvas: tuple[int, int, int],
        squares: int,
        columns: Sequence[int] | None,
        endless: bool,
        view: str,
        autoreset: str,
        on_illegal: str,
        max_steps: int,
        validate: bool,
        shaping: float,
        gamma: float,
        common_clock: bool,
        bounties: ArrayLike | None = None,
    ) -> None: ...
    @property
    def ended(self) -> int: ...
    @property
    def illegal_actions(self) -> int: ...
    @property
    def final(self) -> Buffers | None: ...
    def set_drivers(
        self,
        teammates: Sequence[int],
        opponents: Sequence[int],
        teammate_bounds: Sequence[float] | None = None,
        opponent_bounds: Sequence[float] | None = None,
    ) -> None: ...
    def set_networks(self, networks: dict[int, CompiledNetwork]) -> None: ...
    def set_delegation(self, kinds: dict[int, int], deputy: int) -> None: ...
    def renumber_opponents(self, places: dict[int, int]) -> None: ...
    def step(
        self, actions: ArrayLike, out: Buffers | None = None, games: ArrayLike | None = None
    ) -> None: ...
    def seed(self, game: int, seed: int, index: int) -> None: ...
    def set_script(self, seeds: ArrayLike | None) -> None: ...
    def reset(
        self,
        games: ArrayLike | None = None,
        seeds: Sequence[int | None] | None = None,
        positions: Sequence[tuple[Any, _Casts] | None] | None = None,
    ) -> None: ...
    def waiting(self) -> tuple[list[tuple[int, int]], NDArray[np.int64]]: ...
    def admit(self, game: int, level: Any, casts: _Casts) -> None: ...
    def answer(self, games: ArrayLike, actions: ArrayLike) -> None: ...
    def bot_answers(self, games: ArrayLike, player: int | CompiledNetwork) -> list[int]: ...
    def episode(self, game: int) -> tuple[int, int]: ...
    def facts_so_far(self, game: int) -> tuple[int, int, int, int]: ...
    def resume(self) -> None: ...
    def save(self) -> dict[str, Any] | None: ...
    def restore(self, saved: dict[str, Any]) -> None: ...
