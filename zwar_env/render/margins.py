"""The header above the board, and the legend below it."""

from .ink import CARD, CORRIDOR, GOLD, PALE, WHITE, Rect, Surface, lettering, place, write
from .parts import SIGN, Entry, tile
from .signs import words

ROW = 26
TEXT_SIZES = (11, 10, 9, 8, 7)


def paint_header(surface: Surface, area: Rect, name: str, description: str, clock: str, status: str) -> None:
    surface.fill(CARD, area)
    right = area.right - 12
    top = write(surface, clock, 17, WHITE, midright=(right, 18))
    bottom = write(surface, status, 13, GOLD, area.width // 2, midright=(right, 41))
    title = words(name)
    write(surface, title[:1].upper() + title[1:], 21, WHITE, top.left - 30, midleft=(12, 18))
    write(surface, description, 12, PALE, bottom.left - 30, midleft=(12, 41))


def _flow(labels: list[str], size: int, area: Rect) -> list[Rect]:
    squares, x, y = [], area.left + 12, area.top + 5
    for label in labels:
        width = SIGN + 16 + lettering(label, size, PALE).get_width()
        if x + width > area.right:
            x, y = area.left + 12, y + ROW
        squares.append(Rect(x, y, SIGN, SIGN))
        x += width
    return squares


def paint_legend(surface: Surface, area: Rect, entries: list[Entry]) -> None:
    surface.fill(CARD, area)
    labels = [label[:20] for label, _ in entries]
    size = next((size for size in TEXT_SIZES if area.contains(_flow(labels, size, area)[-1])), TEXT_SIZES[-1])
    for label, (_, signs), square in zip(labels, entries, _flow(labels, size, area), strict=True):
        for sign in (tile(SIGN, CORRIDOR), *signs):
            place(surface, sign, center=square.center)
        write(surface, label, size, midleft=(square.right + 5, square.centery))
