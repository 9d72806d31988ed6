"""Typed reading of a scenario's values. Each knows its key, so that every error can name it."""

import re
import reprlib
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NoReturn, TypeVar

from .errors import ScenarioError, did_you_mean

T = TypeVar("T")
LONGEST_NAME = 40
SOURCES = ("printed", "inferred", "designed")
_NAME = re.compile(r"[^\W_]+(-[^\W_]+)*")


@lru_cache(maxsize=1024)
def fold(text: str) -> str:
    """The one spelling of a name: "Run & Gun" is "run-and-gun"."""
    text = unicodedata.normalize("NFKC", text).lower().replace("&", " and ")
    return "-".join(text.replace("_", " ").replace("-", " ").split())


def bits(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def members(bits: int) -> Iterator[int]:
    return (index for index in range(bits.bit_length()) if bits >> index & 1)


def repeated(names: Sequence[str], copies: Sequence[int]) -> list[str]:
    return [name for name, count in zip(names, copies, strict=False) for _ in range(count)]


def padded(entries: Sequence[Any], length: int, filler: object = 0) -> list[Any]:
    """For an array of a struct."""
    return [*entries, *[filler] * (length - len(entries))]


class Value:
    """A value of a scenario. A key that is left out is a Value too, whose `given` is false."""

    __slots__ = ("data", "key")

    def __init__(self, data: Any, key: str = "") -> None:
        self.data = data
        self.key = key

    @property
    def given(self) -> bool:
        return self.data is not None

    def fail(self, cause: str) -> NoReturn:
        raise ScenarioError(f"{self.key}: {cause}" if self.key else cause)

    def _wanted(self, what: str) -> NoReturn:
        if not self.given:
            self.fail(f"missing; it must be {what}")
        self.fail(f"must be {what}, not {reprlib.repr(self.data)}")

    def refuse(self, cause: str) -> None:
        """Fail if the key is there."""
        if self.given:
            self.fail(cause)

    def default(self, data: object) -> "Value":
        return self if self.given else Value(data, self.key)

    def integer(self, low: int, high: int) -> int:
        if type(self.data) is not int or not low <= self.data <= high:
            self._wanted(f"a whole number from {low} to {high}" if low < high else str(low))
        return self.data

    def flag(self, default: bool = False) -> bool:
        if self.given and not isinstance(self.data, bool):
            self._wanted("true or false")
        return bool(self.data) if self.given else default

    def text(self, what: str = "text in quotes") -> str:
        if not isinstance(self.data, str):
            self._wanted(what)
        return self.data

    def parsed(self, parse: Callable[[str], T], what: str) -> T:
        """The text as read by a function that raises ValueError with the cause."""
        text = self.text(what)
        try:
            return parse(text)
        except ValueError as error:
            cause = str(error)
        self.fail(cause)

    def name(self) -> str:
        """A new name. Moves are split at spaces, so it becomes one word."""
        text = self.text("a name")
        if len(text) > LONGEST_NAME or not _NAME.fullmatch(fold(text)):
            self._wanted(f"a name of up to {LONGEST_NAME} letters, digits and hyphens")
        return fold(text)

    def choice(self, names: Collection[str], what: str) -> str:
        """The one of `names` that the text stands for."""
        text = self.text(f"the name of {'an' if what[0] in 'aeiou' else 'a'} {what}")
        if text and text in names:
            return text
        for name in names:
            if name and fold(name) == fold(text[: 2 * LONGEST_NAME]):
                return name
        hint = did_you_mean(text, names) if any(names) else "; the scenario has none"
        self.fail(f"unknown {what} {reprlib.repr(text)}{hint}")

    def index(self, names: Sequence[str], what: str) -> int:
        return names.index(self.choice(names, what))

    def entries(self, most: int | None = None, what: str = "entries") -> list["Value"]:
        """The members of a list, which may be left out. A lone value counts as a list of one."""
        if not isinstance(self.data, list):
            return [self] if self.given else []
        self.limit(len(self.data), most, what)
        return [Value(entry, f"{self.key}[{index}]") for index, entry in enumerate(self.data)]

    def limit(self, number: int, most: int | None, what: str) -> None:
        if most is not None and number > most:
            self.fail(f"{number} {what} are over the limit of {most}")

    def _mapping(self) -> Mapping[str, Any]:
        if not isinstance(self.data, dict):
            self._wanted("a table")
        return self.data

    def __getitem__(self, key: str) -> "Value":
        return Value(self._mapping().get(key), f"{self.key}.{key}" if self.key else key)

    def table(self, keys: Collection[str]) -> "Value":
        """This value, once it is known to be a table with no other keys than these."""
        for key in self._mapping():
            if key not in keys:
                hint = did_you_mean(key, keys)
                if self.key.isidentifier() and not hint.endswith("?"):
                    hint += f". Every key below the line [{self.key}] belongs to that table"
                self.fail(f"unknown key {reprlib.repr(key)}{hint}")
        return self

    def pairs(self) -> list[tuple["Value", "Value"]]:
        """The keys and values of a table, which may be left out."""
        return [(Value(key, self.key), self[key]) for key in self._mapping()] if self.given else []

    def named(self) -> dict[str, "Value"]:
        """A table whose keys are names."""
        found: dict[str, Value] = {}
        for key, value in self.pairs():
            if found.setdefault(key.name(), value) is not value:
                self.fail(f"{key.name()!r} is given twice")
        return found


def check_source(entry: Value) -> None:
    """A card or table may say where its numbers come from."""
    entry["source"].default("designed").choice(SOURCES, "source")


def unique_names(names: Iterable[Value]) -> tuple[str, ...]:
    found: list[str] = []
    for name in names:
        if name.name() in found:
            name.fail(f"{name.name()!r} is listed twice")
        found.append(name.name())
    return tuple(found)
