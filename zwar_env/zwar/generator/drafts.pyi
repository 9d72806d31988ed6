from typing import Any

from .recipe import Recipe

__pyx_capi__: dict[str, object]

def blueprint_of(recipe: Recipe, level: int) -> dict[str, Any]: ...
