from collections.abc import Mapping

from .match import Match
from .playouts import Playouts

def race(playouts: Playouts, game: Match, given: Mapping[str, float]) -> tuple[dict[int, float], float]: ...
