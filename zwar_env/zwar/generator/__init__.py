"""A seeded generator of missions. docs/generated.md has the options."""

from .missions import generate, split_of, to_toml
from .recipe import DIFFICULTIES, SIZES, Recipe

__all__ = ["DIFFICULTIES", "SIZES", "Recipe", "generate", "split_of", "to_toml"]
