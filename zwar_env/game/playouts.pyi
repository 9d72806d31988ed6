from collections.abc import Iterable
from typing import Self

from typing_extensions import disjoint_base

from ..core.network.player import Network
from ..core.ruleset import Ruleset
from .match import Match

DEPUTY: str
RIVALS: int

@disjoint_base
class Playouts:
    def __new__(
        cls,
        ruleset: Ruleset,
        own: Network | str,
        rivals: Iterable[Network | str],
        turns: int,
        shaping: float,
        gamma: float,
    ) -> Self: ...
    @property
    def decisions(self) -> int: ...
    def judge_by(self, rival: int, shaping: float) -> None: ...
    def value(self, game: Match, action: int, world: int = 0) -> float: ...
