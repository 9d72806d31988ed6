"""A mix of scenarios as it is typed: NAME=WEIGHT, or a table of weights."""

import math
import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

MOST_WEIGHT = 1000  # in whole numbers; a scenario has so many places in the batch's pool
# A file's name may hold `=`, so only what looks like a number after the last one is a weight.
WEIGHTED = re.compile(r"(?s)(.+?)\s*=\s*([-+0-9.,][-+0-9.,_e% ]*)")
WEIGHT = re.compile(r"([0-9]{1,9}\.?[0-9]{0,9}|\.[0-9]{1,9})(e[-+]?[0-9]{1,2})?")


def members_of(mix: Sequence[str]) -> list[tuple[str, int]]:
    """Each scenario, with the least whole numbers that are in the ratio of the weights."""
    typed = [found.groups() if (found := WEIGHTED.fullmatch(entry)) else (entry, "1") for entry in mix]
    weights = [_weight(name, text) for name, text in typed]
    scale = math.lcm(*(weight.denominator for weight in weights))
    unit = Fraction(math.gcd(*(int(weight * scale) for weight in weights)), scale)
    if weights and max(weights) > MOST_WEIGHT * unit:
        raise ValueError(f"mix: round the weights, to a ratio of whole numbers up to {MOST_WEIGHT}")
    return [(name, int(weight / unit)) for (name, _), weight in zip(typed, weights, strict=True)]


def entries_of(table: Mapping[Any, Any]) -> list[str]:
    """A table of weights as NAME=WEIGHT."""
    for name, weight in table.items():
        if isinstance(weight, Mapping):
            raise ValueError(f"mix: a name with a dot needs quotes, as {name!r} begins one")
        _weight(str(name), str(weight))
    return [f"{name}={weight}" for name, weight in table.items()]


def _weight(name: str, text: str) -> Fraction:
    if not (WEIGHT.fullmatch(text.strip()) and Fraction(text)):
        raise ValueError(
            f"mix: the weight of {name!r} must be a number above 0, such as 3 or 0.5, not {text!r}"
        )
    return Fraction(text)
