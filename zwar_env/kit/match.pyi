from typing_extensions import disjoint_base

from ..game.match import Match
from .level import KitLevel

@disjoint_base
class KitMatch(Match):
    @property
    def level(self) -> KitLevel: ...
    @property
    def _decision(self) -> int: ...
    def _waits_for_die(self) -> bool: ...
