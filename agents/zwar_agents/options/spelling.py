"""Options as people type them. Flags and the keys of a config are read here alike."""

import os
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from zwar_env.core.errors import did_you_mean
from zwar_env.core.values import fold
from zwar_env.games import FAMILIES, PACKAGES, load_level, scenarios

from ..policies.names import is_built_in

POWERS = {"": 0, "k": 3, "m": 6, "g": 9, "b": 9}
COUNT = re.compile(r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,2})?) ?([kmgb]?)")
GROUPED = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[,. ])[0-9]{3}((?P=mark)[0-9]{3})*")
LONGEST_COUNT = 100  # characters
KINDS = {
    int: "a whole number, such as 500, 1e6 or 10M",
    float: "a number, such as 0.5 or 3e-4",
    bool: "true or false",
    str: "text in quotes",
    Path: "a path",
}


def read_options(command: type[Any], given: Mapping[str, Any]) -> dict[str, Any]:
    """Keywords for a dataclass of options, from its names and their values as typed."""
    hints = get_type_hints(command)
    options: dict[str, Any] = {}
    for key, typed in given.items():
        if (name := snake_case(key)) not in hints:
            raise ValueError(f"there is no option {key!r}{suggestion(name, hints)}")
        if name in options:
            raise ValueError(f"{name} is set twice")
        try:
            value = _converted(typed, hints[name])
        except ValueError:
            raise ValueError(f"{key} must be {_described(hints[name])}, not {typed!r:.200}") from None
        if name in NAMES and value is not None:
            value = tuple(map(NAMES[name], value)) if isinstance(value, tuple) else NAMES[name](value)
        options[name] = value
    # An anchor is a name that the user gave to an entrant, or else a policy's own.
    if (anchor := options.get("anchor")) and not any(
        word.startswith(f"{anchor}=") for word in options.get("policy", ())
    ):
        options["anchor"] = _player(anchor)
    return options


def suggestion(name: str, names: Collection[str]) -> str:
    """As `did_you_mean`, which would not know `lr` for `learning_rate`."""
    by_initials = {"".join(word[0] for word in one.split("_")): one for one in names if "_" in one}
    return did_you_mean(by_initials.get(name, name), names)


def snake_case(key: str) -> str:
    return fold(key).replace("-", "_")


def whole_number(text: str) -> int:
    """Such as 500, 1_000_000, 1,000,000, 1e6 or 2.5M."""
    text = text.strip().lower()
    if grouped := GROUPED.fullmatch(text):
        if grouped["mark"] == ".":
            raise ValueError(f"{text} is thousands to some, and a fraction to others")
        text = text.replace(grouped["mark"], "")
    if len(text) > LONGEST_COUNT or not (found := COUNT.fullmatch(text.replace("_", ""))):
        return int(text, 0)  # as TOML's 0xff
    above, below = Decimal(found[1]).as_integer_ratio()
    number, rest = divmod(above * 10 ** POWERS[found[2]], below)
    if rest:
        raise ValueError(f"{text} is no whole number")
    return int(number)


def truth(text: str) -> bool:
    return bool(("false", "true").index(text.strip().lower()))


READERS: dict[Any, Callable[[str], Any]] = {
    int: whole_number,
    float: float,
    bool: truth,
    str: str,
    Path: Path,
}


def _converted(value: Any, hint: Any) -> Any:
    """The value as the type that `hint` asks for. ValueError if it is none."""
    origin, members = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        if NoneType in members and _is_none(value, members):
            return None
        for member in members:
            with suppress(ValueError):
                return _converted(value, member)
    elif origin is tuple:
        entries = value if isinstance(value, list | tuple) else [value]
        return tuple(_converted(entry, members[0]) for entry in entries)
    elif origin is Literal:
        if isinstance(value, str) and fold(value) in members:
            return fold(value)
    elif hint in READERS and (isinstance(value, str) or hint is not str):
        return READERS[hint](str(value))
    raise ValueError


def _is_none(value: Any, members: tuple[Any, ...]) -> bool:
    """Where the option takes text, "none" may be a name."""
    is_numeric = not {int, float}.isdisjoint(members)
    return value in (None, "None") or (is_numeric and isinstance(value, str) and fold(value) == "none")


def _described(hint: Any) -> str:
    origin, members = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return " or ".join(_described(member) for member in members if member is not NoneType)
    if origin is Literal:
        return "one of " + ", ".join(map(repr, members))
    if origin is tuple:
        return "whole numbers" if members[0] is int else "a name or a list of names"
    return KINDS[hint]


def _scenario(name: str) -> str:
    return fold(name) if fold(name) in (*scenarios(), *FAMILIES) else name


def _player(name: str) -> str:
    """Only a built-in name changes: case matters in a path, in `module:name` and to other resolvers."""
    if os.path.exists(name):
        return name
    kind, colon, budget = name.partition(":")
    if colon and fold(kind) == "search":
        with suppress(ValueError):
            return f"search:{whole_number(budget)}"
    if colon or (folded := fold(name)) == name:
        return name
    bots = [bot for game in PACKAGES for one in scenarios(game)[:1] for bot in load_level(one).ruleset.bots]
    return folded if is_built_in(folded, bots) else name


def _entrant(word: str) -> str:
    """`POLICY`, or `NAME=POLICY,POLICY`."""
    name, equals, players = word.partition("=")
    if not equals or os.path.exists(word):
        return _player(word)
    return word if os.path.exists(players) else f"{name}={','.join(map(_player, players.split(',')))}"


def _seat(name: str) -> str:
    """A figure's name, or an agent's id such as hero_0."""
    return snake_case(name) if re.fullmatch(r"(?i)(hero|agent|director)_[0-9]+", name.strip()) else fold(name)


# The options whose readers want one spelling. Those of scenarios, such as `mode` and `perks`, take any.
NAMES: dict[str, Callable[[str], str]] = {
    **dict.fromkeys(("opponent", "teammates", "adviser", "init", "rival_init"), _player),
    **dict.fromkeys(("policy", "baselines"), _entrant),
    **dict.fromkeys(("teacher", "delegate", "device", "size"), fold),
    "scenario": _scenario,
    "seats": _seat,
}
