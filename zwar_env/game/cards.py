"""A game's built-in cards and tables, and a scenario's changes to them."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from ..core.files.toml import read_toml
from ..core.values import Value, check_source


@cache
def read_data(package: str, name: str) -> dict[str, Any]:
    """A file of a game's data/. It is shared, so callers leave it unchanged."""
    return read_toml(Path(str(files(package)), "data", f"{name}.toml"))


def changed(usual: Mapping[str, Any], change: Value) -> Value:
    """A card with the keys that a scenario gives. A table within it changes key by key too."""
    card = dict(usual)
    for key, value in change.pairs():
        old, new = usual.get(key.data), value.data
        card[key.data] = old | new if isinstance(old, dict) and isinstance(new, dict) else new
    check_source(merged := Value(card, change.key))
    return merged


def all_cards(usual: Mapping[str, Any], changes: Value, most: int | None) -> dict[str, Value]:
    """By name, each built-in card as a scenario changes it, and then each that it adds."""
    own = changes.named()
    names = {**usual, **own}
    changes.limit(
        len(names), most, f"{changes.key.replace('_', ' ')}, the {len(usual)} built-in ones included,"
    )
    return {name: changed(usual.get(name, {}), own.get(name, changes.default({})[name])) for name in names}
