"""What the boards and the panels of all games share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Generic

from ..core.squares import square_name
from . import ink
from .framing import Framing
from .ink import DIM, INK, PALE, WHITE, Colour, Point, Rect, Surface, lettering, mix, place, pygame, write
from .painter import Mission
from .signs import Snapshot, counted, words

SIGN = 22  # pixels, in the legend
Entry = tuple[str, list[Surface]]  # of the legend: a label, and the layers of its sign
Strokes = tuple[tuple[Point, ...], ...]


@lru_cache(maxsize=256)
def tile(
    size: int, colour: Colour, letter: str = "", strokes: Strokes = (), shade: float = 0, width: int = 1
) -> Surface:
    """The ground of one square."""
    ground = Surface((size, size))
    ground.fill(colour)
    if letter:
        write(ground, letter, max(4, size // 2), mix(colour, INK, 0.5), center=ground.get_rect().center)
    for stroke in strokes:
        pygame.draw.lines(ground, mix(colour, INK, shade), False, stroke, width)
    pygame.draw.lines(ground, mix(colour, INK, 0.15), False, [(0, size), (0, 0), (size, 0)])
    return ground


def middle(area: Rect, side: int) -> tuple[int, int]:
    return (area.midtop, area.midright, area.midbottom, area.midleft)[side]


def edge_line(area: Rect, side: int, thickness: int) -> Rect:
    """A line along one side of a square, long enough to close corners."""
    x, y = middle(area, side)
    line = Rect(0, 0, *((area.width + thickness, thickness)[:: -1 if side % 2 else 1]))
    left = x - thickness // 2 if side % 2 else area.left - thickness // 2
    return line.move(left, area.top - thickness // 2 if side % 2 else y - thickness // 2)


class Part(ABC, Generic[Mission]):
    """A part of one picture."""

    def __init__(self, surface: Surface, framing: Framing, scenario: Mission, state: Snapshot) -> None:
        self.surface, self.framing, self.scenario, self.state = surface, framing, scenario, state
        self.cell = framing.cell


class Board(Part[Mission]):
    @abstractmethod
    def paint(self) -> None:
        """From the ground up, so that nothing hides a figure."""

    @abstractmethod
    def legend(self) -> Iterator[Entry]: ...

    def _wall(self, square: int, side: int) -> None:
        self.surface.fill(INK, edge_line(self.framing.rect(square), side, max(2, round(self.cell / 7))))

    def _put(self, sprite: Surface, area: Rect) -> None:
        place(self.surface, sprite, center=area.center)

    def paint_coordinates(self) -> None:
        size, every = (12 if self.cell >= 20 else 10), -(-12 // self.cell)
        for floor, area in enumerate(self.framing.floors):
            self.surface.fill(ink.SOLID, area.inflate(10, 10))
            for column in range(0, self.framing.shape.width, every):
                x = area.left + column * self.cell + self.cell // 2
                write(self.surface, square_name(column, 1)[:-1], size, DIM, center=(x, area.top - 13))
            for row in range(0, self.framing.shape.height, every):
                y = area.top + row * self.cell + self.cell // 2
                write(self.surface, str(row + 1), size, DIM, midright=(area.left - 8, y))
            if self.framing.shape.floors > 1:
                title = f"Floor {floor + 1}" + (f" (@{floor + 1})" if floor else "")
                write(self.surface, title, 14, midleft=(area.left, area.top - 33))


class Panel(Part[Mission]):
    def paint(self, events: Sequence[str]) -> None:
        """From the top down; the events get what is left."""
        self.area, self.y = self.framing.panel, self.framing.panel.top
        self.surface.set_clip(self.area)
        self._position()
        self._events(events)
        self.surface.set_clip(None)

    @abstractmethod
    def _position(self) -> None: ...

    def _card(self, height: int, gap: int, acting: bool) -> Rect:
        card = Rect(self.area.left, self.y, self.area.width, height)
        self.y = card.bottom + gap
        pygame.draw.rect(self.surface, ink.CARD, card, border_radius=6)
        if acting:
            pygame.draw.rect(self.surface, ink.GOLD, card, 2, border_radius=6)
        return card

    def _holders(self) -> list[str]:
        return [f"{seat.capitalize()} holds {size}" for seat, size in self.state["hand_sizes"].items()]

    def _cards(self, title: str, cards: Iterable[str] | None, colour: Colour) -> None:
        if cards:
            self._paragraph(f"{title}: {words(counted(list(cards)))}", colour)

    def _heading(self, title: str) -> None:
        label = write(self.surface, title.upper(), 10, DIM, topleft=(self.area.left, self.y + 5))
        self.surface.fill(ink.RAISED, (label.right + 6, label.centery, self.area.width, 1))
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
