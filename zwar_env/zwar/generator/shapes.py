"""Squares and rectangles of a map in the making."""

from typing import NamedTuple, Self

from zwar_env.core.squares import DIRECTIONS, SOUTH, STRIDE, square_name

from .dice import Dice

SIDE_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))  # N, E, S, W
FLOOR_DISTANCE = 12  # a rough length of the walk to the stairs and back


class Spot(NamedTuple):
    x: int
    y: int
    floor: int

    @property
    def name(self) -> str:
        return square_name((self.floor * STRIDE + self.y) * STRIDE + self.x, STRIDE)

    def distance(self, other: Self) -> int:
        """A guess at the steps between two squares, for spreading things out."""
        across, down = abs(self.x - other.x), abs(self.y - other.y)
        return max(across, down) + min(across, down) // 2 + FLOOR_DISTANCE * abs(self.floor - other.floor)


class Door(NamedTuple):
    at: Spot
    side: int

    @property
    def name(self) -> str:
        return f"{self.at.name} {DIRECTIONS[self.side]}"


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    floor: int

    @property
    def centre(self) -> Spot:
        return Spot(self.x + self.width // 2, self.y + self.height // 2, self.floor)

    def spots(self) -> list[Spot]:
        columns = range(self.x, self.x + self.width)
        return [Spot(x, y, self.floor) for y in range(self.y, self.y + self.height) for x in columns]

    def any_spot(self, dice: Dice) -> Spot:
        return Spot(self.x + dice.below(self.width), self.y + dice.below(self.height), self.floor)

    def length(self, side: int) -> int:
        """How far the rectangle reaches from a side to the opposite one."""
        return self.width if side % 2 else self.height

    def part(self, side: int, start: int, depth: int) -> "Rect":
        """The strip that begins `start` squares in from a side."""
        x, y, width, height, floor = self
        if side in (1, SOUTH):
            start = self.length(side) - start - depth
        return (
            Rect(x + start, y, depth, height, floor) if side % 2 else Rect(x, y + start, width, depth, floor)
        )

    def rest(self, side: int, start: int) -> "Rect":
        return self.part(side, start, self.length(side) - start)
