from typing import Any

from .recipe import Recipe

__pyx_capi__: dict[str, object]
SHORTEST_SIDE: int
SPLITS: tuple[str, ...]
VICTORIES: dict[str, int]

def blueprint_of(recipe: Recipe, level: int) -> dict[str, Any]: ...
