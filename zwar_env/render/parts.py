"""What the boards and the panels of all games share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..core.squares import square_name
from .ink import DIM, PALE, RAISED, SOLID, WHITE, Colour, Rect, Surface, lettering, place, words, write
from .layout import Layout


def counted(names: Iterable[str], rounds: dict[str, int] | None = None) -> str:
    return ", ".join(
        words(name) + f" x{count}" * (count > 1) + (f" ({rounds[name]})" if rounds and name in rounds else "")
        for name, count in Counter(names).items()
    )


def edge_line(area: Rect, side: int, thickness: int) -> Rect:
    """A line along one side of a square, long enough to close corners."""
    x, y = (area.midtop, area.midright, area.midbottom, area.midleft)[side]
    line = Rect(0, 0, *((area.width + thickness, thickness)[:: -1 if side % 2 else 1]))
    left = x - thickness // 2 if side % 2 else area.left - thickness // 2
    return line.move(left, area.top - thickness // 2 if side % 2 else y - thickness // 2)


class GridPainter:
    """Places sprites on the squares, and letters the rows and columns."""

    surface: Surface
    layout: Layout
    cell: int

    def _put(self, sprite: Surface, area: Rect) -> None:
        place(self.surface, sprite, center=area.center)

    def _coordinates(self) -> None:
        size, every = (12 if self.cell >= 20 else 10), -(-12 // self.cell)
        for floor, area in enumerate(self.layout.floors):
            self.surface.fill(SOLID, area.inflate(10, 10))
            for column in range(0, self.layout.shape.width, every):
                x = area.left + column * self.cell + self.cell // 2
                write(self.surface, square_name(column, 1)[:-1], size, DIM, center=(x, area.top - 13))
            for row in range(0, self.layout.shape.height, every):
                y = area.top + row * self.cell + self.cell // 2
                write(self.surface, str(row + 1), size, DIM, midright=(area.left - 8, y))
            if self.layout.shape.floors > 1:
                title = f"Floor {floor + 1}" + (f" (@{floor + 1})" if floor else "")
                write(self.surface, title, 14, midleft=(area.left, area.top - 33))


class Column:
    """Fills a panel from the top; the events get what is left."""

    def __init__(self, surface: Surface, area: Rect) -> None:
        self.surface, self.area, self.y = surface, area, area.top

    def _heading(self, title: str) -> None:
        label = write(self.surface, title.upper(), 10, DIM, topleft=(self.area.left, self.y + 5))
        self.surface.fill(RAISED, (label.right + 6, label.centery, self.area.width, 1))
        self.y = label.bottom + 4

    def _paragraph(self, text: str, colour: Colour = PALE) -> None:
        lines = lettering(text, 12, colour, self.area.width)
        self.y = place(self.surface, lines, topleft=(self.area.left, self.y)).bottom + 2

    def _events(self, events: Sequence[str]) -> None:
        if not events:
            return
        self._heading("Last events")
        room = self.area.bottom - self.y - 4
        shown: list[Surface] = []
        for event in reversed(events):
            lines = lettering(event, 12, PALE if shown else WHITE, self.area.width)
            room -= lines.get_height() + 3
            if room < 0:
                break
            shown.append(lines)
        for lines in reversed(shown):
            self.y = place(self.surface, lines, topleft=(self.area.left, self.y)).bottom + 3
