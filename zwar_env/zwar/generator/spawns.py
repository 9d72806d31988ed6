"""Spawn tables of a given strength."""

from collections.abc import Sequence
from itertools import groupby
from string import ascii_uppercase
from typing import Any

from ..enums import LIMITS
from .shapes import Spot

FACES = LIMITS["faces"]
ONE_ROLL = 32  # the most zombies, summed over a die's faces, for which one roll a turn is enough


def die(results: Sequence[str]) -> dict[str, str]:
    """A table from the result on each face."""
    table, first = {}, 1
    for result, faces in groupby(results):
        last = first + len(list(faces)) - 1
        table[f"{first}-{last}" if last > first else str(first)] = result
        first = last + 1
    return table


def group(count: int, kind: str = "zombie") -> str:
    return f"{count} {kind}{'s' * (count > 1)}" if count else "nothing"


def point_names(points: Sequence[Spot]) -> dict[str, str]:
    return {letter: point.name for letter, point in zip(ascii_uppercase, points, strict=False)}


def groups(strength: int) -> dict[str, str]:
    """A die whose faces hold `strength` zombies in all, with one fewer on a 1 and one more on an 8."""
    counts = [(strength + face) // FACES for face in range(FACES)]
    if counts[0]:
        counts[0] -= 1
        counts[-1] += 1
    return die([group(count) for count in counts])


def spawn_table(points: Sequence[str], strength: int, last: str = "roamer") -> dict[str, Any]:
    """Six faces are shared among the points, the seventh is a roamer and the eighth is `last`."""
    rolls = 1 if strength <= ONE_ROLL else 2
    where = [points[face * len(points) // 6] for face in range(6)]
    return {"rolls": rolls, "where": die([*where, "roamer", last]), "what": groups(strength // rolls)}
