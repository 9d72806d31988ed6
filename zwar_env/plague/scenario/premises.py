"""What a scenario's map implies: its rooms, its six sheets, the ways into the house, and the car."""

import math
from collections.abc import Iterable
from itertools import pairwise, product
from typing import Any

from zwar_env.core.squares import DIRECTIONS, EAST, SIDE_OFFSETS, SOUTH, STRIDE
from zwar_env.core.values import Value, bits, padded
from zwar_env.kit.site import PLAIN_EDGE, Site

from ..level import LIMITS
from ..ruleset import VIEW

HOUSE = ("floor", "furniture")
MOST_ROOMS = 63


def read_ground(value: Value, site: Site) -> int:
    """A square on which a figure can stand."""
    square = site.read_square(value)
    if site.kind(square).name == "car":
        value.fail(f"{site.name(square)} is a square of the car")
    return square


def read_squares(value: Value, site: Site, most: int) -> list[int]:
    return site.read_squares(value.entries(most, "squares"), read_ground)


def _rows(squares: Iterable[int]) -> list[int]:
    rows = [0] * LIMITS["rows"]
    for square in squares:
        rows[square // STRIDE] |= 1 << square % STRIDE
    return rows


def _rooms(keys: Value, site: Site) -> list[int]:
    """A room is indoor squares with no wall, door or window between them."""
    rooms, found = [0] * (LIMITS["rows"] * STRIDE), 0
    indoors = {square for square in site.squares if site.kind(square).name in (*HOUSE, "shed")}
    for first in sorted(indoors):
        found += not rooms[first]
        reached = [first]
        for square in reached:
            if square in indoors and not rooms[square]:
                rooms[square] = found
                reached += [
                    square + SIDE_OFFSETS[side] for side in range(4) if site.edge(square, side) == PLAIN_EDGE
                ]
    keys["map"].limit(found, MOST_ROOMS, "rooms")
    return rooms


def _cut(lines: range, pieces: int) -> list[range]:
    ends = [piece * len(lines) // pieces for piece in range(pieces + 1)]
    return [lines[start:stop] for start, stop in pairwise(ends)]


def _centre(rows: range, columns: range) -> int:
    return (rows.start + rows.stop) // 2 * STRIDE + (columns.start + columns.stop) // 2


def _parts(rows: range, columns: range) -> list[dict[str, int]]:
    """As few as fit a view each, in reading order."""
    cuts = (_cut(lines, max(1, math.ceil(len(lines) / VIEW))) for lines in (rows, columns))
    parts = [
        {"columns": bits(across), "centre": _centre(down, across), "top": down.start, "rows": len(down)}
        for down, across in product(*cuts)
    ]
    return padded(parts, LIMITS["parts"], parts[0] | {"columns": 0, "rows": 0})


def _sheets(site: Site, borders_only: bool) -> dict[str, Any]:
    """Three across and two down, numbered in reading order."""
    ground = {square for square in site.squares if site.kind(square).name != "car"}
    sheets = list(product(_cut(range(site.height), 2), _cut(range(site.width), 3)))

    def places(rows: range, columns: range) -> set[int]:
        return ground & {
            y * STRIDE + x
            for y, x in product(rows, columns)
            if not borders_only or x in (columns[0], columns[-1]) or y in (rows[0], rows[-1])
        }

    return {
        "sheet": [_rows(places(*sheet)) for sheet in sheets],
        "sheet_centre": [_centre(*sheet) for sheet in sheets],
        "part": [_parts(*sheet) for sheet in sheets],
    }


def _ways_in(keys: Value, site: Site) -> dict[str, Any]:
    house = {square for square in site.squares if site.kind(square).name in HOUSE}
    for square in sorted(house):
        for side in range(4):
            if site.edge(square, side) == PLAIN_EDGE and square + SIDE_OFFSETS[side] not in house:
                keys["map"].fail(
                    f"the house needs a wall, a door or a window at {site.edge_name(square, side)}"
                )
    indoors = [{square, square + SIDE_OFFSETS[side]} & house for square, side in site.gates]
    return {
        "outer": bits(gate for gate, ends in enumerate(indoors) if len(ends) == 1),
        "inner": padded([min(ends, default=0) for ends in indoors], LIMITS["gates"]),
    }


def _touch(square: int, other: int) -> bool:
    return abs(square // STRIDE - other // STRIDE) <= 1 and abs(square % STRIDE - other % STRIDE) <= 1


def _car(keys: Value, site: Site) -> dict[str, Any]:
    car = [square for square in site.squares if site.kind(square).name == "car"]
    keys["map"].limit(len(car), LIMITS["car"], "squares of the car")
    doors, seats = read_squares(keys["car_doors"], site, LIMITS["car_doors"]), []
    if car and not doors:
        keys["car_doors"].fail("the map has a car, which needs a door")
    for door, entry in zip(doors, keys["car_doors"].entries(), strict=True):
        beside = [door + SIDE_OFFSETS[side] for side in range(4) if site.edge(door, side) == PLAIN_EDGE]
        if not set(beside) & set(car):
            entry.fail(f"{site.name(door)} is not beside the car")
        seats.append(min(set(beside) & set(car)))
    return {
        "car_squares": len(car),
        "car": padded(car, LIMITS["car"]),
        "car_doors": len(doors),
        "car_door": padded(doors, LIMITS["car_doors"]),
        "car_seat": padded(seats, LIMITS["car_doors"]),
        "round_car": _rows(other for other in site.squares if any(_touch(other, square) for square in car)),
    }


def _barricades(value: Value, site: Site) -> dict[str, int]:
    """An edge that is listed twice has a double barricade."""

    def gate_named(text: str) -> int:
        name, _, direction = " ".join(text.upper().split()).partition(" ")
        if direction not in DIRECTIONS[:4]:
            raise ValueError(f"{text!r} is not an edge, such as 'c4 N'")
        square, side = site.square(name), DIRECTIONS.index(direction)
        edge = (square + SIDE_OFFSETS[side], side ^ 2) if side in (EAST, SOUTH) else (square, side)
        if edge not in site.gates:
            raise ValueError(f"there is no door or window at {text!r}")
        return site.gates.index(edge)

    gates: list[int] = []
    for entry in value.entries(15, "barricades"):
        gates.append(entry.parsed(gate_named, "an edge, such as 'c4 N'"))
        if gates.count(gates[-1]) > 2:
            entry.fail("an edge holds at most two barricades")
    return {"barred": bits(gates), "doubled": bits(gate for gate in gates if gates.count(gate) == 2)}


def read_premises(keys: Value, site: Site) -> dict[str, Any]:
    """The members of the mission that come from the map."""
    return {
        "room": _rooms(keys, site),
        **_ways_in(keys, site),
        **_sheets(site, keys["place_at_borders"].flag()),
        **_car(keys, site),
        **_barricades(keys["barricades"], site),
    }
