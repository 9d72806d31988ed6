"""Reading what users write: TOML files and mappings."""

import codecs
import re
import reprlib
import tomllib
from collections.abc import Mapping
from numbers import Integral
from pathlib import Path
from typing import Any

from ..errors import ScenarioError

MAX_FILE_BYTES = 1 << 20
MAX_VALUES = 100_000
MAX_DEPTH = 8


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path))


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise ScenarioError(f"cannot be read: {error.strerror}") from None
    if len(content) > MAX_FILE_BYTES:
        raise ScenarioError(f"the file is over the limit of {MAX_FILE_BYTES:,} bytes")
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ScenarioError(f"line {line} is not UTF-8 text; save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\N{NO-BREAK SPACE}", " ")


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = re.search(r"at line ([0-9]+), column [0-9]+\)$", str(error))
        quoted = "\n    " + text.split("\n")[int(place[1]) - 1].strip()[:200] if place else ""
        raise ScenarioError(f"not valid TOML: {error}{quoted}") from None
    except RecursionError:
        raise ScenarioError("lists or tables are nested too deeply") from None


def plain(data: object, key: str = "") -> Any:
    """A copy made of dicts, lists, text, numbers and booleans. A key whose value is None is left out."""
    budget = MAX_VALUES

    def copy(value: object, key: str, depth: int) -> Any:
        nonlocal budget
        budget -= 1
        if budget < 0 or depth > MAX_DEPTH:
            raise ScenarioError(f"{key}: over the limit of {MAX_VALUES:,} values, nested {MAX_DEPTH} deep")
        if isinstance(value, str):
            return str.__str__(value)
        if isinstance(value, bool | float):
            return value
        if isinstance(value, int | Integral):
            if abs(int(value)) >> 63:
                raise ScenarioError(f"{key}: the number is too large")
            return int(value)
        if isinstance(value, list | tuple):
            return [copy(entry, f"{key}[{index}]", depth + 1) for index, entry in enumerate(value)]
        if isinstance(value, Mapping):
            return {
                str(name): copy(entry, f"{key}.{name}" if key else str(name), depth + 1)
                for name, entry in value.items()
                if entry is not None
            }
        raise ScenarioError(f"{key}: {reprlib.repr(value)} is not text, a number, a list or a table")

    return copy(data, key, 0)
