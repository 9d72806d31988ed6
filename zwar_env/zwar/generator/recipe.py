"""The generator's options, checked."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

from zwar_env.core.files.toml import plain
from zwar_env.core.geometry.board import BOARD_LIMITS
from zwar_env.core.values import Value

from ..enums import MODES

SIZES = {"small": (16, 16), "medium": (24, 24), "large": (36, 36)}
DIFFICULTIES = {"easy": 0.2, "normal": 0.5, "hard": 0.8}
SPLITS = ("train", "test")
VICTORIES = ("deathmatch", "objectives", "escape")
SHORTEST_SIDE = 12
MOST_FLOORS = 3
# From this many squares, or this difficulty, half of the levels have an upper floor.
TALL_AREA, TALL_DIFFICULTY = 900, 70


@dataclass(frozen=True)
class Recipe:
    """One endless set of levels."""

    width: int
    height: int
    difficulty: int  # in hundredths
    split: str
    mode: str
    victories: tuple[str, ...]  # each level draws one, in Agent Z
    floors: tuple[int, ...]  # each level draws one

    @classmethod
    def of(
        cls,
        size: str | Sequence[int] = "medium",
        difficulty: str | float = "normal",
        split: str = "train",
        mode: str = "coop",
        victory: str | None = None,
        floors: int | None = None,
    ) -> Self:
        width, height = _read_size(option(size, "size"))
        hundredths = _read_difficulty(difficulty)
        mode = option(mode, "mode").choice(MODES, "mode")
        victories: tuple[str, ...] = VICTORIES
        if mode != "agent-z":
            option(victory, "victory").refuse('applies only with mode="agent-z"')
        elif victory is not None:
            victories = (option(victory, "victory").choice(VICTORIES, "victory"),)
        if floors is None:
            tall = width * height >= TALL_AREA or hundredths >= TALL_DIFFICULTY
            storeys: tuple[int, ...] = (1, 2) if tall else (1,)
        else:
            storeys = (option(floors, "floors").integer(1, min(MOST_FLOORS, BOARD_LIMITS["rows"] // height)),)
        split = option(split, "split").choice(SPLITS, "split")
        return cls(width, height, hundredths, split, mode, victories, storeys)


def option(value: Any, name: str) -> Value:
    return Value(None if value is None else plain(value, name), name)


def _read_size(size: Value) -> tuple[int, int]:
    if isinstance(size.data, str):
        return SIZES[size.choice(SIZES, "size")]
    if not isinstance(size.data, list) or len(size.data) != 2:
        size.fail(f"must be {', '.join(SIZES)} or (width, height), not {size.data!r}")
    width, height = size.entries()
    return (
        width.integer(SHORTEST_SIDE, BOARD_LIMITS["width"]),
        height.integer(SHORTEST_SIDE, BOARD_LIMITS["height"]),
    )


def _read_difficulty(difficulty: Any) -> int:
    key = Value(difficulty, "difficulty")
    if isinstance(difficulty, str):
        difficulty = DIFFICULTIES[key.choice(DIFFICULTIES, "difficulty")]
    if isinstance(difficulty, bool) or not isinstance(difficulty, Real) or not 0 <= float(difficulty) <= 1:
        key.fail(f"must be {', '.join(DIFFICULTIES)} or a number from 0 to 1, not {difficulty!r}")
    return round(float(difficulty) * 100)
