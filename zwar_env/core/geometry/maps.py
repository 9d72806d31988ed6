"""Maps drawn in text.

+-+-+-+-+-+
|r rD. . .|     . corridor    | and - wall
+-+-+ + + +     r room        D closed door
|# #|. . .|     # solid       d open door
+-+-+-+-+-+
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NoReturn

from ..errors import ScenarioError
from ..squares import DIRECTIONS, EAST, NORTH, SIDE_OFFSETS, SOUTH, STRIDE, WEST, parse_square, square_name
from .board import BOARD_LIMITS, BoardData

SOLID, CORRIDOR, ROOM = range(3)
_KINDS = bytes.maketrans(b"#.r", bytes([SOLID, CORRIDOR, ROOM]))
_BLANK = re.compile(r"[^\S ]")  # tabs and no-break spaces


@dataclass(frozen=True, repr=False)
class Plan:
    """A parsed map. Its sequences are indexed by engine square."""

    width: int
    height: int
    floors: int
    ground: bytes  # SOLID, CORRIDOR or ROOM
    walls: bytes  # a bit for each side with a wall drawn on it
    rooms: bytes  # numbered from 1 in reading order; 0 outside them
    zones: tuple[int, ...]  # squares joined without a door or stairs share a number; 0 where solid
    doors: tuple[tuple[int, int], ...]  # a square and NORTH or WEST, in the order drawn
    open_doors: frozenset[int]
    stairs: tuple[tuple[int, int], ...] = ()  # the square on the lower floor, and that on the upper

    def name(self, square: int) -> str:
        return square_name(square, self.height)

    def square(self, text: str) -> int:
        """The square of that name. ValueError says why no figure can be there."""
        square = parse_square(text, self.height)
        if square >= len(self.ground):
            raise ValueError(f"{text!r} is off the map, which has no floor above {self.floors}")
        if square % STRIDE >= self.width:
            raise ValueError(f"{text!r} is off the map, whose first row ends at {self.name(self.width - 1)}")
        if self.ground[square] == SOLID:
            raise ValueError(f"{text!r} is a solid square")
        return square

    def door(self, text: str) -> int:
        """The number of a door named by a square and a side, such as "d2 W". Either square will do."""
        words = text.rsplit(maxsplit=1)
        if len(words) != 2 or words[1].upper() not in DIRECTIONS[:4]:
            raise ValueError(f"{text!r} is not a door: give a square and N, E, S or W, such as 'd2 W'")
        square, side = self.square(words[0]), DIRECTIONS.index(words[1].upper())
        door = (square + SIDE_OFFSETS[side], side ^ 2) if side in (EAST, SOUTH) else (square, side)
        if door not in self.doors:
            raise ValueError(f"the map has no door at {text!r}")
        return self.doors.index(door)

    def beside(self, door: int) -> tuple[int, int]:
        """The squares on the two sides of a door."""
        square, side = self.doors[door]
        return square, square + SIDE_OFFSETS[side]

    def room_squares(self, room: int) -> tuple[int, ...]:
        span = range(self.rooms.find(room), self.rooms.rfind(room) + 1)
        return tuple(square for square in span if self.rooms[square] == room)

    def board(self) -> BoardData:
        return BoardData(
            self.width, self.height, self.floors, self.ground, self.walls, self.rooms, self.doors, self.stairs
        )


def _place(what: str, marks: str) -> tuple[str, str]:
    *most, last = ("a space" if mark == " " else repr(mark) for mark in marks)
    return marks, f"{what}: {', '.join(most)} or {last}"


class Drawing:
    """The lines of one floor, checked for shape."""

    def __init__(self, text: str, label: str, squares: str = ".r#", gates: str = "Dd") -> None:
        self.label = label
        # What may stand in the even and the odd places of a line: of edges, and of squares.
        self.places = (
            (("+-| ", "a corner: '+'"), _place("an edge", f"-{gates} ")),
            (_place("an edge", f"|{gates} "), _place("a square", squares)),
        )
        lines = map(str.strip, text.removeprefix("\ufeff").splitlines())
        self.lines = [_BLANK.sub(" ", line) for line in lines if line]
        # A square takes either letter case. An edge does not, since there it tells kinds apart.
        cases = {mark.swapcase(): mark for mark in squares if mark.swapcase() not in squares}
        for index, line in list(enumerate(self.lines))[1::2]:
            if any(mark in line for mark in cases):
                marks = (cases.get(mark, mark) if place % 2 else mark for place, mark in enumerate(line))
                self.lines[index] = "".join(marks)
        if len(self.lines) < 3:
            raise ScenarioError(f"{label}: a map needs at least three lines: walls, squares, walls")
        self.width, self.height = len(self.lines[0]) // 2, len(self.lines) // 2
        if self.width > BOARD_LIMITS["width"] or self.height > BOARD_LIMITS["height"]:
            raise ScenarioError(
                f"{label}: a floor of {self.width}x{self.height} squares is over the limit of "
                f"{BOARD_LIMITS['width']}x{BOARD_LIMITS['height']}"
            )
        if not re.fullmatch(r"\+(.[+-])*.\+", self.lines[0]):
            self.fail(0, "a map begins with its top wall, such as '+-+-+'")
        for index in range(len(self.lines)):
            self._check(index)
        if len(self.lines) % 2 == 0:
            self.fail(len(self.lines) - 1, "the bottom wall is missing after this line")

    def fail(self, index: int, cause: str) -> NoReturn:
        raise ScenarioError(f"{self.label} line {index + 1}: {cause}\n    {self.lines[index][:200]}")

    def _check(self, index: int) -> None:
        line, length = self.lines[index], len(self.lines[0])
        if len(line) != length:
            self.fail(index, f"the map is ragged: {len(line)} characters here, and {length} in line 1")
        for start, (allowed, wanted) in enumerate(self.places[index % 2]):
            if rest := line[start::2].lstrip(allowed):
                place = start + 2 * (len(line[start::2]) - len(rest))
                self.fail(index, f"character {place + 1} is {rest[0]!r}, in the place of {wanted}")
        if index % 2:
            walled = line[0] == line[-1] == "|"
        else:
            walled = 0 < index < len(self.lines) - 1 or not line[1::2].strip("-")
        if not walled:
            self.fail(index, "the border of the map must be a wall, with no gap or door")

    def edges(self, top: int) -> Iterator[tuple[int, int, str, int]]:
        """Each wall or door inside the border: its square, side, character and line."""
        for index, line in enumerate(self.lines[1:-1], 1):
            start = (top + index // 2) * STRIDE
            side, first, marks = (WEST, 1, line[2:-1:2]) if index % 2 else (NORTH, 0, line[1::2])
            for square, mark in enumerate(marks, start + first):
                if mark != " ":
                    yield square, side, mark, index


def parse_map(floors: Sequence[str], label: str = "map") -> Plan:
    """Parse a drawing of each floor, the lowest first. Errors count the lines that are not blank."""
    if not 1 <= len(floors) <= BOARD_LIMITS["floors"]:
        raise ScenarioError(f"{label}: a map has 1 to {BOARD_LIMITS['floors']} floors, not {len(floors)}")
    drawings = [
        Drawing(text, label if len(floors) == 1 else f"{label} floor {number},")
        for number, text in enumerate(floors, 1)
    ]
    width, height = max(d.width for d in drawings), max(d.height for d in drawings)
    _check_limit(label, "rows", height * len(floors), " on all floors together")
    ground = bytearray(len(floors) * height * STRIDE)
    walls, gates = bytearray(len(ground)), bytearray(len(ground))
    doors: dict[tuple[int, int], str] = {}
    for floor, drawing in enumerate(drawings):
        for row, line in enumerate(drawing.lines[1::2], floor * height):
            ground[row * STRIDE : row * STRIDE + drawing.width] = line[1::2].encode().translate(_KINDS)
            walls[row * STRIDE] |= 1 << WEST
            walls[row * STRIDE + drawing.width - 1] |= 1 << EAST
        for square in range(floor * height * STRIDE, floor * height * STRIDE + drawing.width):
            walls[square] |= 1 << NORTH
            walls[square + (drawing.height - 1) * STRIDE] |= 1 << SOUTH
        for square, side, mark, index in drawing.edges(floor * height):
            other, layer = square + SIDE_OFFSETS[side], walls
            if mark in "Dd":
                if SOLID in (ground[square], ground[other]):
                    place = f"{square_name(square, height)} {DIRECTIONS[side]}"
                    drawing.fail(index, f"the door at {place} leads into a solid square")
                doors[square, side], layer = mark, gates
            layer[square] |= 1 << side
            layer[other] |= 1 << (side ^ 2)
    _check_limit(label, "doors", len(doors))
    zones, rooms = _find_zones(ground, bytes(map(int.__or__, walls, gates)), drawings, height)
    _check_limit(label, "rooms", max(rooms))
    return Plan(
        width,
        height,
        len(floors),
        bytes(ground),
        bytes(walls),
        bytes(rooms),
        tuple(zones),
        tuple(doors),
        frozenset(door for door, mark in enumerate(doors.values()) if mark == "d"),
    )


def _check_limit(label: str, things: str, number: int, where: str = "") -> None:
    if number > BOARD_LIMITS[things]:
        raise ScenarioError(f"{label}: {number} {things}{where} are over the limit of {BOARD_LIMITS[things]}")


_EXITS = [[offset for side, offset in enumerate(SIDE_OFFSETS) if not shut >> side & 1] for shut in range(16)]


def _find_zones(
    ground: bytearray, shut: bytes, drawings: list[Drawing], height: int
) -> tuple[list[int], list[int]]:
    """Flood each area that walls and doors bound. Returns every square's zone and room."""
    zones, rooms = [0] * len(ground), [0] * len(ground)
    zone = room = 0
    for start, kind in enumerate(ground):
        if kind == SOLID or zones[start]:
            continue
        zone += 1
        zones[start] = zone
        area = [start]
        for square in area:
            for offset in _EXITS[shut[square]]:
                other = square + offset
                if zones[other] or ground[other] == SOLID:
                    continue
                if ground[other] != kind:
                    first, last = sorted((square, other))
                    floor, row = divmod(first // STRIDE, height)
                    between = f"{square_name(first, height)} and {square_name(last, height)}"
                    drawings[floor].fail(
                        2 * row + (1 if last == first + 1 else 2),
                        f"a room is not enclosed: it needs a wall or a door between {between}",
                    )
                zones[other] = zone
                area.append(other)
        if kind == ROOM:
            room += 1
            for square in area:
                rooms[square] = room
    return zones, rooms
