"""Scenario options. A game declares each once, as a field of a dataclass with a docstring under it.

The checks, the flags and the docs' tables all read those fields. A field's type is that of its flag.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from inspect import get_annotations
from typing import Any

from ..core.errors import did_you_mean


@dataclass(frozen=True, kw_only=True)
class ScenarioOptions:
    turn_limit: int | None = None
    """The last turn, in place of the scenario's own."""


def option_names(declared: type[ScenarioOptions]) -> tuple[str, ...]:
    return tuple(option.name for option in fields(declared))


def added_names(declared: type[ScenarioOptions]) -> tuple[str, ...]:
    """Without those that the class inherits."""
    return tuple(get_annotations(declared))


def set_options(declared: type[ScenarioOptions], options: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """Those that are neither None nor their default. An unknown one is refused."""
    known = option_names(declared)
    for name in options:
        if name not in known:
            raise TypeError(f"there is no option {name!r} in {owner}{did_you_mean(name, known)}")
    return {
        name: value
        for name, value in options.items()
        if value is not None and value is not getattr(declared, name)
    }
