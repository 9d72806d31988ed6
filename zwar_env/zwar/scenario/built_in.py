"""The built-in cards and tables, as the files of data/ give them."""

from functools import cache
from pathlib import Path
from typing import Any

from zwar_env.core.files.toml import read_toml

DATA = Path(__file__).parent.parent / "data"


@cache
def card_data(name: str) -> dict[str, Any]:
    """A file of data/. It is shared, so callers leave it unchanged."""
    return read_toml(DATA / f"{name}.toml")
