"""A map of one floor, drawn as those of Z War One are, with a game's own terrain and edges."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..core.errors import ScenarioError
from ..core.geometry.board import BOARD_LIMITS, BoardData
from ..core.geometry.maps import Drawing
from ..core.squares import (
    DIRECTIONS,
    EAST,
    NORTH,
    SIDE_OFFSETS,
    SOUTH,
    STRIDE,
    WEST,
    parse_square,
    square_name,
)
from ..core.values import Value

SOLID, PLAIN_EDGE, WALL = 0, 0, 1  # as in engine.pxd


@dataclass(frozen=True)
class Kind:
    """A kind of terrain or of edge."""

    name: str
    colour: str  # as "#rrggbb", for pictures
    fixed: bool = False  # an edge that never changes, which the board need not number as a door


@dataclass(frozen=True)
class Legend:
    """Kinds by the character that draws them. Terrain counts from 1, after `#`; edges from 2, after walls."""

    terrain: Mapping[str, Kind]
    edges: Mapping[str, Kind] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Site:
    legend: Legend
    width: int
    height: int
    terrain: bytes  # by square
    edges: bytes  # by square and then side. Solid squares and the border have walls all round.

    @cached_property
    def squares(self) -> list[int]:
        """Those that are not solid, in reading order."""
        return [square for square, kind in enumerate(self.terrain) if kind != SOLID]

    @cached_property
    def gates(self) -> list[tuple[int, int]]:
        """Each edge that is not plain, a wall or fixed, as a square and NORTH or WEST: the board's doors."""
        codes = {code for code, kind in enumerate(self.legend.edges.values(), WALL + 1) if not kind.fixed}
        return [
            (square, side)
            for square in self.squares
            for side in (NORTH, WEST)
            if self.edge(square, side) in codes
        ]

    def edge(self, square: int, side: int) -> int:
        return self.edges[4 * square + side]

    def kind(self, square: int) -> Kind:
        """The terrain of a square that is not solid."""
        return list(self.legend.terrain.values())[self.terrain[square] - 1]

    def name(self, square: int) -> str:
        return square_name(square, self.height)

    def edge_name(self, square: int, side: int) -> str:
        """Such as "d2 W". An edge is always named from the square to its south or east."""
        if side in (EAST, SOUTH):
            square, side = square + SIDE_OFFSETS[side], side ^ 2
        return f"{self.name(square)} {DIRECTIONS[side]}"

    def faces(self, name: str, side: int) -> list[tuple[int, int]]:
        """An edge of the named square, as a square and a side: from there, and from any square beyond."""
        square = self.locate(name)
        beyond = [(square + SIDE_OFFSETS[side], side ^ 2)] * _beside(square, side, len(self.terrain))
        return [(square, side), *beyond]

    def locate(self, text: str) -> int:
        """The square of that name, solid or not."""
        square = parse_square(text, self.height)
        if square >= len(self.terrain) or square % STRIDE >= self.width:
            last = self.name(len(self.terrain) - STRIDE + self.width - 1)
            raise ValueError(f"{text!r} is off the map, which has one floor and ends at {last}")
        return square

    def square(self, text: str) -> int:
        """The square of that name. ValueError says why no figure can be there."""
        square = self.locate(text)
        if self.terrain[square] == SOLID:
            raise ValueError(f"{text!r} is a solid square")
        return square

    def read_square(self, value: Value) -> int:
        return value.parsed(self.square, "a square, such as 'c4'")

    def read_squares(
        self, entries: Iterable[Value], read: Callable[[Value, "Site"], int] | None = None
    ) -> list[int]:
        """Different squares. A game's own `read` may refuse more than `read_square` does."""
        squares: list[int] = []
        for entry in entries:
            if (square := read(entry, self) if read else self.read_square(entry)) in squares:
                entry.fail(f"{self.name(square)} is listed twice")
            squares.append(square)
        return squares

    def area(self, starts: Iterable[int], *, walls: bool = True) -> set[int]:
        """The squares that some start leads to, over any terrain. Only `walls` may bar the way."""
        queue = list(starts)
        found = set(queue)
        for square in queue:
            for side, offset in enumerate(SIDE_OFFSETS):
                other = square + offset
                if other in found or (walls and self.edge(square, side) == WALL):
                    continue
                if _beside(square, side, len(self.terrain)) and self.terrain[other] != SOLID:
                    found.add(other)
                    queue.append(other)
        return found

    def board(self) -> BoardData:
        walls = bytes(
            sum(1 << side for side in range(4) if self.edge(square, side) == WALL)
            for square in range(len(self.terrain))
        )
        return BoardData(self.width, self.height, 1, self.terrain, walls, bytes(len(walls)), self.gates)


def read_site(value: Value, legend: Legend) -> Site:
    drawing = Drawing(value.text("a map"), value.key, "".join(legend.terrain) + "#", "".join(legend.edges))
    codes = {mark: code for code, mark in enumerate(["#", *legend.terrain])}
    gates = {mark: code for code, mark in enumerate(legend.edges, WALL + 1)}
    terrain, edges = bytearray(drawing.height * STRIDE), bytearray(4 * drawing.height * STRIDE)
    for row, line in enumerate(drawing.lines[1::2]):
        terrain[row * STRIDE : row * STRIDE + drawing.width] = [codes[mark] for mark in line[1::2]]

    def put(square: int, side: int, code: int) -> None:
        edges[4 * square + side] = code
        if _beside(square, side, len(terrain)):
            edges[4 * (square + SIDE_OFFSETS[side]) + (side ^ 2)] = code

    for square, side, mark, line_index in drawing.edges(0):
        if mark in gates and SOLID in (terrain[square], terrain[square + SIDE_OFFSETS[side]]):
            place = f"{square_name(square, drawing.height)} {DIRECTIONS[side]}"
            drawing.fail(line_index, f"the {legend.edges[mark].name} at {place} leads into a solid square")
        put(square, side, gates.get(mark, WALL))
    for square in (square for square, kind in enumerate(terrain) if kind != SOLID):
        for side in range(4):
            if not _beside(square, side, len(terrain)) or terrain[square + SIDE_OFFSETS[side]] == SOLID:
                put(square, side, WALL)
    site = Site(legend, drawing.width, drawing.height, bytes(terrain), bytes(edges))
    if len(site.gates) > BOARD_LIMITS["doors"]:
        raise ScenarioError(
            f"{value.key}: {len(site.gates)} doors and the like are over the limit of {BOARD_LIMITS['doors']}"
        )
    return site


def _beside(square: int, side: int, squares: int) -> bool:
    """Whether the numbering has a square on that side."""
    other = square + SIDE_OFFSETS[side]
    return 0 <= other < squares and (side in (NORTH, SOUTH) or other // STRIDE == square // STRIDE)
