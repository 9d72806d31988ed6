"""From a recipe and a level's number to a scenario mapping."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import Any

import tomli_w

from zwar_env.core.checksums import digest
from zwar_env.core.errors import ScenarioError

from .drafts import blueprint_of
from .mapping import write_scenario
from .recipe import SPLITS, Recipe


def generate(level: int = 0, **options: Any) -> dict[str, Any]:
    """The scenario with this number, from 0 to 2**64 - 1. The options are those of `Recipe.of`."""
    return make(Recipe.of(**options), level)


def level_number(level: object) -> int:
    if isinstance(level, bool) or not isinstance(level, Integral) or not 0 <= int(level) < 2**64:
        raise ScenarioError(f"level: must be a whole number from 0 to 2**64 - 1, not {level!r}")
    return int(level)


def make(recipe: Recipe, level: int) -> dict[str, Any]:
    level = level_number(level)
    keys = write_scenario(recipe, blueprint_of(recipe, level))
    return {"name": level_name(recipe, level), "mode": recipe.mode, **keys}


def level_name(recipe: Recipe, level: int) -> str:
    return f"generated-{recipe.split}-{level}"


def split_of(drawings: str | Sequence[str]) -> str:
    """The split to which a generated scenario's `map` belongs, whatever the options that made it.

    The ground floor alone decides, so that no level of one split has the ground floor of one of the other.
    """
    return SPLITS[digest(drawings if isinstance(drawings, str) else drawings[0]) % len(SPLITS)]


def to_toml(scenario: Mapping[str, Any]) -> str:
    """A scenario mapping as the text of a mission file."""
    return tomli_w.dumps(scenario, multiline_strings=True)
