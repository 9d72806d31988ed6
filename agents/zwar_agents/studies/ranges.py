"""What a sweep varies, as it is typed: NAME=LOW:HIGH, NAME=LOW:HIGH:log, or NAME=A,B,C."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from optuna.distributions import BaseDistribution, CategoricalDistribution, FloatDistribution, IntDistribution

from zwar_env.game.options import option_names

from ..options.game import GameOptions
from ..options.spelling import snake_case
from ..training.config import read_given

# Trials that differ in the game have no common score, and the rest are no settings of a method.
FIXED = (
    *option_names(GameOptions),
    "mix",
    "seed",
    "out",
    "name",
    "device",
    "threads",
    "eval_episodes",
    "track",
)
FORMS = "NAME=LOW:HIGH, NAME=LOW:HIGH:log or NAME=A,B,C"


def as_words(vary: Mapping[str, Any] | Iterable[str] | str) -> list[str]:
    """In a mapping, a list holds the choices."""
    if not isinstance(vary, Mapping):
        return [vary] if isinstance(vary, str) else list(vary)
    if pairs := [name for name, typed in vary.items() if not isinstance(typed, str | list)]:
        raise ValueError(
            f"vary: give {pairs[0]} a list of choices, or a range as text, such as '1e-4:1e-2:log'"
        )
    return [
        f"{name}={typed if isinstance(typed, str) else ','.join(map(str, typed))}"
        for name, typed in vary.items()
    ]


def read_ranges(words: Iterable[str]) -> dict[str, BaseDistribution]:
    ranges: dict[str, BaseDistribution] = {}
    for word in words:
        key, _, text = word.partition("=")
        try:
            if (name := snake_case(key)) in (*FIXED, *ranges):
                raise ValueError(
                    f"{name} is given twice" if name in ranges else f"all trials share their {name}"
                )
            ranges[name] = _range(name, text)
        except ValueError as error:
            raise ValueError(f"vary: {word!r}: {error}") from None
    if not ranges:
        raise ValueError(f"a sweep needs something to vary, as {FORMS}")
    return ranges


def _range(name: str, text: str) -> BaseDistribution:
    def value(typed: str) -> Any:
        return read_given({name: typed.strip()})[name]

    if ":" not in text:
        if re.search(r",0[0-9]", text):
            raise ValueError(
                "a comma parts two choices, so write thousands as 1000 or 1k, and fractions as 0.05"
            )
        choices = [value(choice) for choice in text.split(",")] if text else []
        if len(set(choices)) < 2 or any(
            isinstance(choice, tuple) or ":" in str(choice) for choice in choices
        ):
            raise ValueError(f"write {FORMS}, for an option that takes one value")
        return CategoricalDistribution(choices)
    low, high, *scale = text.split(":")
    ends, log = (value(low), value(high)), [word.strip().lower() for word in scale] == ["log"]
    if (scale and not log) or {*map(type, ends)} not in ({int}, {float}) or ends[0] >= ends[1]:
        raise ValueError(f"write {FORMS}, with numbers of which the lower comes first")
    if log and ends[0] <= 0:
        raise ValueError("a log range must begin above 0")
    return (IntDistribution if isinstance(ends[0], int) else FloatDistribution)(*ends, log=log)
