"""Colours, lettering and the pen that the art is drawn with. All imports of pygame come here."""

import math
import os
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from ..core.errors import MissingExtraError, needing_extra

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
with needing_extra("render", "drawing"):
    import pygame
    from PIL import Image
if not getattr(pygame, "IS_CE", False):  # both install as `pygame`, and the later one overwrites the other
    raise MissingExtraError(
        f"drawing needs pygame-ce, and classic pygame in {os.path.dirname(pygame.__file__)} hides pygame-ce: "
        "pip uninstall pygame pygame-ce, then pip install pygame-ce",
        name="pygame",
    )

__all__ = ["Image", "pygame"]

Rect = pygame.Rect
Surface = pygame.Surface
Colour = tuple[int, int, int]
Point = tuple[float, float]

# Colour only repeats what a shape or a pattern already says.
BACKGROUND, CARD, RAISED = (24, 27, 34), (37, 42, 52), (60, 68, 84)
INK, WHITE, PALE, DIM = (14, 15, 19), (250, 250, 246), (208, 213, 222), (146, 154, 168)
SOLID, CORRIDOR, ROOM, CLOSED_ROOM = (46, 51, 62), (178, 186, 192), (236, 224, 196), (112, 108, 124)
GOLD, RED, WOOD, BLUE, VIOLET = (255, 204, 51), (196, 44, 44), (232, 150, 60), (20, 84, 190), (112, 44, 150)
HEROES = ((120, 200, 255), (255, 176, 214), (255, 214, 120), (176, 240, 226))
BREEDS = ((46, 104, 48), (140, 36, 70), (104, 70, 34), (58, 52, 96), (20, 96, 104), (90, 90, 90))

OVERSAMPLING = 4
POINTS_PER_PIXEL = 1.5  # of the font that comes with pygame


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


@lru_cache(maxsize=2048)
def lettering(text: str, size: int, colour: Colour, wrap: int = 0) -> Surface:
    # Fonts are not kept, since anybody's pygame.quit() would void them.
    pygame.font.init()
    printable = "".join(letter if letter.isprintable() else " " for letter in text[:400])
    scale = 3 if size < 24 else 1  # small letters are evenly spaced only if drawn large
    font = pygame.font.Font(None, round(size * scale * POINTS_PER_PIXEL))
    large = font.render(printable or " ", True, colour, None, wrap * scale)
    return pygame.transform.smoothscale(large, [-(-side // scale) for side in large.get_size()])


@lru_cache(maxsize=1024)
def _shortened(text: str, size: int, colour: Colour, width: int) -> str:
    while len(text) > 1 and (wide := lettering(text, size, colour).get_width()) > width:
        text = text[: max(0, min(len(text) - 2, min(len(text), 400) * width // wide))] + "…"
    return text


def write(
    surface: Surface, text: str, size: int, colour: Colour = PALE, width: int | None = None, **anchor: Any
) -> Rect:
    """One line, cut to `width`, and placed by an attribute of Rect such as `midleft=`."""
    line = lettering(text if width is None else _shortened(text, size, colour, width), size, colour)
    return place(surface, line, **anchor)


def place(surface: Surface, picture: Surface, **anchor: Any) -> Rect:
    area = picture.get_rect(**anchor)
    surface.blit(picture, area)
    return area


def ring(count: int, *radii: float, start: float = 0, sweep: float = 360) -> list[Point]:
    """Points round the origin, clockwise from north, that take the radii in turn."""
    angles = (math.radians(start + sweep * step / count) for step in range(count + (sweep < 360)))
    return [
        (radii[step % len(radii)] * math.sin(angle), -radii[step % len(radii)] * math.cos(angle))
        for step, angle in enumerate(angles)
    ]


def box(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


class Pen:
    """Draws one smooth sprite. Coordinates run from -1 to 1, with north up until the pen is turned."""

    def __init__(self, size: int) -> None:
        self.size, self.half = size, size * OVERSAMPLING / 2
        self.sheet = Surface((size * OVERSAMPLING,) * 2, pygame.SRCALPHA)
        self.turn: float = 0  # in quarters, clockwise; a half more is a diagonal
        self.scale = 1.0
        self.origin: Point = (0, 0)

    def _at(self, point: Point) -> Point:
        x, y = point
        for _ in range(int(self.turn)):
            x, y = -y, x
        if self.turn % 1:
            x, y = (x - y) * math.sqrt(0.5), (x + y) * math.sqrt(0.5)
        return (
            (1 + self.origin[0] + x * self.scale) * self.half,
            (1 + self.origin[1] + y * self.scale) * self.half,
        )

    def disc(self, centre: Point, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        if edge:
            self.disc(centre, radius + 0.09, edge)
        pygame.draw.circle(self.sheet, fill, self._at(centre), radius * self.half * self.scale)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 0.14) -> None:
        for start, end in pairwise(points):
            reach = width / 2 / math.dist(start, end)
            dx, dy = (start[1] - end[1]) * reach, (end[0] - start[0]) * reach
            sides = ((start, 1), (end, 1), (end, -1), (start, -1))
            self.shape([(x + dx * sign, y + dy * sign) for (x, y), sign in sides], colour)
        for point in points:
            self.disc(point, width / 2, colour)

    def shape(
        self, points: Sequence[Point], fill: Colour | tuple[int, ...], edge: Colour | None = None
    ) -> None:
        if edge:
            self.line([*points, points[0]], edge, 0.18)
        pygame.draw.polygon(self.sheet, fill, [self._at(point) for point in points])

    def text(self, text: str, centre: Point, height: float, colour: Colour) -> None:
        letters = lettering(text, max(4, round(height * self.half * self.scale)), colour)
        place(self.sheet, letters.subsurface(letters.get_bounding_rect()), center=self._at(centre))

    def badge(self, text: str, centre: Point, fill: Colour = WHITE, colour: Colour = INK) -> None:
        self.disc(centre, 0.34, fill, INK)
        self.text(text, centre, 0.72 if len(text) < 2 else 0.5, colour)

    def sprite(self) -> Surface:
        return pygame.transform.smoothscale(self.sheet, (self.size, self.size))
