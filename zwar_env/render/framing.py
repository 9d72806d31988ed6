"""Where everything goes in a picture, and which square lies under a point."""

import math
import operator

from ..core.ruleset import Shape
from ..core.squares import STRIDE
from .ink import Rect

HEADER, LEGEND, PANEL, MARGIN = 56, 84, 310, 10
GUTTER = 24  # above and left of each floor, for its coordinates
SMALLEST = (960, 720)
CELLS = range(4, 129)
USUAL_BOARD, USUAL_CELLS = (1104, 672), range(16, 49)


def _arrangement(shape: Shape) -> tuple[int, int]:
    """The floors across and down."""
    return min(shape.floors, 2), math.ceil(shape.floors / 2)


def _surround(shape: Shape) -> tuple[int, int]:
    """The width and height of all but the squares."""
    across, down = _arrangement(shape)
    titles = GUTTER * (shape.floors > 1)
    return across * (GUTTER + MARGIN) + MARGIN + PANEL, down * (GUTTER + titles) + MARGIN + HEADER + LEGEND


def _extent(shape: Shape) -> tuple[int, int]:
    across, down = _arrangement(shape)
    return across * shape.width, down * shape.height


def _cell_within(shape: Shape, width: int, height: int) -> int:
    columns, rows = _extent(shape)
    return min(width // columns, height // rows)


def natural_size(shape: Shape, cell: int | None) -> tuple[int, int]:
    """Both sides are even, as video encoders want."""
    if cell is None:
        cell = max(USUAL_CELLS[0], min(USUAL_CELLS[-1], _cell_within(shape, *USUAL_BOARD)))
    elif operator.index(cell) not in CELLS:
        raise ValueError(f"cell must be from {CELLS[0]} to {CELLS[-1]} pixels, not {cell}")
    sides = zip(SMALLEST, _surround(shape), _extent(shape), strict=True)
    width, height = (max(least, rest + squares * cell) for least, rest, squares in sides)
    return width + width % 2, height + height % 2


class Framing:
    """A board in a picture of some size. Without `cell`, the squares are as large as fits."""

    def __init__(self, shape: Shape, size: tuple[int, int], cell: int | None = None) -> None:
        width, height = size
        rest = _surround(shape)
        largest = _cell_within(shape, width - rest[0], height - rest[1])
        self.cell = cell or max(CELLS[0], min(largest, 64))
        if self.cell > largest:
            raise ValueError(f"a picture of {width}x{height} pixels is too small for this board")
        self.shape = shape
        self.header = Rect(0, 0, width, HEADER)
        self.legend = Rect(0, height - LEGEND, width, LEGEND)
        self.panel = Rect(width - PANEL, HEADER + MARGIN, PANEL - MARGIN, height - HEADER - LEGEND - MARGIN)
        self.board = Rect(0, HEADER, width - PANEL, height - HEADER - LEGEND)
        columns, rows = _extent(shape)
        left = (width - rest[0] - columns * self.cell) // 2 + GUTTER + MARGIN // 2
        above = GUTTER * (1 + (shape.floors > 1))
        top = (height - rest[1] - rows * self.cell) // 2 + HEADER + above
        wide, high = shape.width * self.cell, shape.height * self.cell
        self.floors = [
            Rect(left + floor % 2 * (wide + GUTTER + MARGIN), top + floor // 2 * (high + above), wide, high)
            for floor in range(shape.floors)
        ]

    def rect(self, square: int) -> Rect:
        floor, row = divmod(square // STRIDE, self.shape.height)
        left, top = self.floors[floor].topleft
        return Rect(left + square % STRIDE * self.cell, top + row * self.cell, self.cell, self.cell)

    def square_at(self, point: tuple[int, int]) -> int | None:
        for floor, area in enumerate(self.floors):
            if area.collidepoint(point):
                row = floor * self.shape.height + (point[1] - area.top) // self.cell
                return row * STRIDE + (point[0] - area.left) // self.cell
        return None
