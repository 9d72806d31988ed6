"""A finished map, and the choice of places on it."""

from collections.abc import Iterable, Sequence
from typing import Any

from zwar_env.core.geometry.board import BOARD_LIMITS

from .dice import Dice
from .floor import STREET, Floor, Lot
from .shapes import SIDE_STEPS, Rect, Spot

ITEMS = {"medpack": 3, "pistol": 2, "magnum": 2, "shotgun": 2, "grenade": 2, "rifle": 1, "axe": 1, "bat": 1}
FACINGS = ("N", "E", "S", "W")


class UnsuitableError(Exception):
    """The map lacks a place that its mission needs, so another is drawn."""


class Grounds:
    """Floors joined by stairs. Squares and rooms are handed out once each."""

    def __init__(self, dice: Dice, width: int, height: int, floors: int, mirrored: bool) -> None:
        self.dice, self.mirrored = dice, mirrored
        area = Rect(0, 0, width, height, 0)
        upstairs_doors = BOARD_LIMITS["doors"] // 5
        doors = BOARD_LIMITS["doors"] - upstairs_doors * (floors - 1)
        self.ground = Floor(dice, width, height, area, doors, mirrored)
        self.floors = [self.ground]
        self.stairs: list[tuple[Spot, Spot]] = []
        self.taken: set[Spot] = set()
        for _ in range(1, floors):
            area = self._storey_above(area)
            self.floors.append(Floor(dice, width, height, area, upstairs_doors, mirrored))
            self._add_stairs(*self.floors[-2:])
        self.drawings = [floor.drawing() for floor in self.floors]
        self.rooms = [lot for floor in self.floors for lot in floor.lots if lot.roofed]

    def _storey_above(self, below: Rect) -> Rect:
        spans = []
        for start, length in ((below.x, below.width), (below.y, below.height)):
            cut = max(0, length - self.dice.between(12, 18)) // 2 * 2
            spans.append((start + (cut // 2 if self.mirrored else self.dice.between(0, cut)), length - cut))
        (x, width), (y, height) = spans
        return Rect(x, y, width, height, below.floor + 1)

    def _add_stairs(self, lower: Floor, upper: Floor) -> None:
        """Two staircases against a wall, at the same place on both floors, and as far apart as may be."""
        doorways = {
            (at.x + step * SIDE_STEPS[side][0], at.y + step * SIDE_STEPS[side][1])
            for lot in (*lower.lots, *upper.lots)
            for at, side in lot.doors
            for step in (0, 1)
        }
        feet = [
            Spot(x, y, floor - 1)
            for hall in upper.streets
            for x, y, floor in hall.spots()
            if lower.zone(x, y) == STREET
            and (x, y) not in doorways
            and Spot(x, y, floor - 1) not in self.taken
            and any(upper.zone(x + east, y + south) != STREET for east, south in SIDE_STEPS)
        ]
        if len(feet) < 2:
            raise UnsuitableError
        first = self.dice.pick(feet)
        for foot in (first, lower.opposite(first) if self.mirrored else max(feet, key=first.distance)):
            self.stairs.append((foot, foot._replace(floor=foot.floor + 1)))
            self.taken.update(self.stairs[-1])

    def keys(self) -> dict[str, Any]:
        """The scenario's keys for the map."""
        if not self.stairs:
            return {"map": self.drawings[0]}
        return {"map": self.drawings, "stairs": [[foot.name, head.name] for foot, head in self.stairs]}

    def street_ends(self, depth: int) -> list[list[Spot]]:
        """The last `depth` rows of each street that runs off the map, where all of them are free."""
        ends = []
        for street in self.ground.streets:
            for side, (east, south) in enumerate(SIDE_STEPS):
                x, y, _ = street.part(side, 0, 1).centre
                leaves = not (0 <= x + east < self.ground.width and 0 <= y + south < self.ground.height)
                if leaves and street.length(side + 1) <= 3:
                    ends.append(street.part(side, 0, depth).spots())
        if not (ends := [end for end in ends if self.taken.isdisjoint(end)]):
            raise UnsuitableError
        return ends

    def take(self, spot: Spot) -> Spot:
        self.taken.update((spot, self.ground.opposite(spot)) if self.mirrored else (spot,))
        return spot

    def take_room(self, choices: Iterable[Lot] | None = None) -> Lot:
        rooms = self.rooms if choices is None else list(choices)
        if not rooms:
            raise UnsuitableError
        room = self.dice.pick(rooms)
        self.rooms.remove(room)
        return room

    def take_square(self, areas: Sequence[Rect], away_from: Sequence[Spot] = (), distance: int = 0) -> Spot:
        for _ in range(30 if areas else 0):
            spot = self.dice.pick(areas).any_spot(self.dice)
            is_centre = self.mirrored and spot == self.ground.opposite(spot)
            if not (is_centre or spot in self.taken or any(spot.distance(s) < distance for s in away_from)):
                return self.take(spot)
        raise UnsuitableError

    def take_spawn_points(self, count: int, starts: Sequence[Spot]) -> list[Spot]:
        """Corners of streets, each as far as may be from the heroes and from those before it."""
        corners = self.dice.shuffled(
            Spot(x, y, 0)
            for street in self.ground.streets
            for x in (street.x, street.x + street.width - 1)
            for y in (street.y, street.y + street.height - 1)
        )
        points: list[Spot] = []
        for _ in range(count):
            free = [s for s in corners if s not in self.taken and min(map(s.distance, starts)) >= 5]
            if not free:
                raise UnsuitableError
            others = [*starts, *self.with_images(points)]
            points.append(self.take(max(free, key=lambda spot: min(map(spot.distance, others)))))
        return points

    def with_images(self, spots: Sequence[Spot]) -> list[Spot]:
        """The squares, and on a mirrored map the square opposite each."""
        return [*spots, *map(self.ground.opposite, spots if self.mirrored else ())]

    def infected(self, count: int, starts: Sequence[Spot], kind: str = "zombie") -> list[dict[str, str]]:
        """Entries for infected in the streets, out of reach of the heroes' first squares."""
        streets = [street for floor in self.floors for street in floor.streets]
        entries = []
        for _ in range(count):
            spots, facing = self.with_images([self.take_square(streets, starts, 6)]), self.dice.below(4)
            for turn, spot in enumerate(spots):
                entries.append({"at": spot.name, "kind": kind, "facing": FACINGS[facing ^ 2 * turn]})
        return entries

    def items(self, count: int) -> list[dict[str, str]]:
        areas = [*self.ground.streets, *(lot.area for floor in self.floors for lot in floor.lots)]
        entries = []
        for _ in range(count):
            card = self.dice.weighted(ITEMS)
            entries += [
                {"at": spot.name, "card": card} for spot in self.with_images([self.take_square(areas)])
            ]
        return entries
