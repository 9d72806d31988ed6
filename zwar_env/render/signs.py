"""How names are abbreviated and listed, in text, pictures and the replay page."""

import string
from collections import Counter
from collections.abc import Iterable
from typing import Any

Snapshot = dict[str, Any]


def words(name: str) -> str:
    return name.replace("-", " ")


def tags(names: Iterable[str]) -> dict[str, str]:
    """Two letters for each name, all different: "sam" is "Sa", "scout-2" is "S2", "ann-lee" is "Al"."""
    found: dict[str, str] = {}
    for name in dict.fromkeys(names):
        letters = "".join(filter(str.isalnum, name.lower())) or "?"
        words = name.lower().replace("-", " ").split()
        telling = letters[-1] * letters[-1].isdigit() + "".join(word[0] for word in words[1:])
        options = [letters[0].upper() + last for last in telling + letters[1:] + string.ascii_lowercase]
        found[name] = next((tag for tag in options if tag not in found.values()), options[0])
    return found


def added(old: list[str], new: list[str]) -> list[str]:
    return [name for name in dict.fromkeys(new) if new.count(name) > old.count(name)]


def counted(names: Iterable[str], rounds: dict[str, int] | None = None) -> str:
    """A snapshot adds up the rounds of like guns, so they are given once."""
    return ", ".join(
        name + f" x{count}" * (count > 1) + (f" ({rounds[name]})" if rounds and name in rounds else "")
        for name, count in Counter(names).items()
    )
