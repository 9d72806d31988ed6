"""Checksums of saved fields.

They catch accidents, even those that leave a valid position. Against forgery there are the validators.
"""

import json
from collections.abc import Callable
from hashlib import blake2b
from typing import Any, TypeVar

T = TypeVar("T")


def checksum(fields: Any) -> str:
    """Of plain data. It survives pickle and JSON, and so ignores the order of keys."""
    return blake2b(json.dumps(fields, sort_keys=True).encode(), digest_size=8).hexdigest()


def digest(*parts: object) -> int:
    """64 bits that depend on the text of the parts alone."""
    return int.from_bytes(blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest(), "big")


def verify(fields: Any, expected: Any, what: str) -> None:
    try:
        intact = checksum(fields) == expected
    except (TypeError, ValueError):
        intact = False
    if not intact:
        raise ValueError(f"the saved {what} is damaged: its fields differ from their checksum")


def reduced_scenario(load: Callable[[Any], Any], fields: Any) -> tuple[Any, ...]:
    """The `__reduce__` of what `load(fields)` makes."""
    return _unpickle_scenario, (load, fields, checksum(fields))


def _unpickle_scenario(load: Callable[[Any], T], fields: Any, expected: str) -> T:
    verify(fields, expected, "scenario")
    return load(fields)
