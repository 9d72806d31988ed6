"""The names of squares: `a1` is the top left, `aa1` follows `z1`, and `c4@2` is on the second floor."""

import re
from string import ascii_lowercase

STRIDE = 64  # as in grid.pxd: a square is row * STRIDE + column, with the floors' rows stacked
DIRECTIONS = ("N", "E", "S", "W", "NE", "SE", "SW", "NW")
NORTH, EAST, SOUTH, WEST = range(4)
SIDE_OFFSETS = (-STRIDE, 1, STRIDE, -1)
OFFSETS = (*SIDE_OFFSETS, 1 - STRIDE, 1 + STRIDE, STRIDE - 1, -1 - STRIDE)  # of DIRECTIONS

_COLUMNS = tuple(first + last for first in ("", "a", "b") for last in ascii_lowercase)[:STRIDE]
_COLUMN_NUMBERS = {letters: column for column, letters in enumerate(_COLUMNS)}
_NAME = re.compile(r"([a-z]{1,2})([0-9]{1,4})(?:\s*@\s*([0-9]{1,2}))?")


def square_name(square: int, height: int) -> str:
    """The name of a square on a board whose floors have `height` rows."""
    if square < 0:
        raise ValueError(f"{square} is not a square")
    stacked_row, column = divmod(square, STRIDE)
    floor, row = divmod(stacked_row, height)
    return f"{_COLUMNS[column]}{row + 1}" + (f"@{floor + 1}" if floor else "")


def parse_square(text: str, height: int) -> int:
    """The square of that name, in any letter case. The caller checks the board's width and floors."""
    match = _NAME.fullmatch(text.strip().lower())
    if match is None:
        raise ValueError(f"{text!r} is not a square, such as 'c4' or 'c4@2'")
    row, floor = int(match[2]), int(match[3] or 1)
    if match[1] not in _COLUMN_NUMBERS:
        raise ValueError(f"{text!r} is off the map: no map has a column beyond {_COLUMNS[-1]}")
    if not 1 <= row <= height:
        raise ValueError(f"{text!r} is off the map, whose rows are 1 to {height}")
    if floor < 1:
        raise ValueError(f"{text!r} is off the map: floors count from 1")
    return ((floor - 1) * height + row - 1) * STRIDE + _COLUMN_NUMBERS[match[1]]
