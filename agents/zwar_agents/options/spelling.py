"""The ways in which people type a number or a name."""

import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from decimal import Decimal
from typing import Any

from zwar_env.core.errors import did_you_mean
from zwar_env.core.values import fold
from zwar_env.games import FAMILIES, PACKAGES, load_level, scenarios

from ..policies.names import is_built_in

POWERS = {"": 0, "k": 3, "m": 6, "g": 9, "b": 9}
COUNT = re.compile(r"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,2})?) ?([kmgb]?)")
GROUPED = re.compile(r"[1-9][0-9]{0,2}(?P<mark>[,. ])[0-9]{3}((?P=mark)[0-9]{3})*")
LONGEST_COUNT = 100  # characters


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


def respell_names(options: dict[str, Any]) -> None:
    """Give each built-in name among the values its one spelling."""
    for name in options.keys() & NAMES:
        if (value := options[name]) is not None:
            options[name] = tuple(map(NAMES[name], value)) if isinstance(value, tuple) else NAMES[name](value)
    # An anchor is a name that the user gave to an entrant, or else a policy's own.
    given = {word.partition("=")[0] for word in options.get("policy", ()) if "=" in word}
    if (anchor := options.get("anchor")) and anchor not in given:
        options["anchor"] = _player(anchor)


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
    **dict.fromkeys(("opponent", "teammates", "adviser", "teacher", "init", "rival_init"), _player),
    **dict.fromkeys(("policy", "baselines"), _entrant),
    **dict.fromkeys(("delegate", "device", "size"), fold),
    "scenario": _scenario,
    "seats": _seat,
}
