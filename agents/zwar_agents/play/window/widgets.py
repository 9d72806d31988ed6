"""Buttons: in rows below the picture, and in a menu beside a square."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from zwar_env.render.ink import (
    BACKGROUND,
    GOLD,
    INK,
    PALE,
    RAISED,
    WHITE,
    Rect,
    Surface,
    lettering,
    mix,
    pygame,
    write,
)

HEIGHT, GAP, PADDING = 26, 5, 9
MENU_ROWS = 12
MORE = "More…"
_LABEL, _NOTE = 13, 11


@dataclass
class Button:
    label: str
    press: Callable[[], object]
    note: str = ""
    starred: bool = False  # inverted, and led by a mark
    area: Rect = field(default_factory=Rect)

    @property
    def caption(self) -> str:
        return "» " * self.starred + self.label

    @property
    def width(self) -> int:
        note = lettering(self.note, _NOTE, PALE).get_width() + PADDING if self.note else 0
        return lettering(self.caption, _LABEL, WHITE).get_width() + note + 2 * PADDING

    def paint(self, surface: Surface, hovered: bool) -> None:
        fill = GOLD if self.starred else RAISED
        pygame.draw.rect(surface, mix(fill, WHITE, 0.18 * hovered), self.area, border_radius=5)
        inner = self.area.inflate(-2 * PADDING, 0)
        label = write(surface, self.caption, _LABEL, INK if self.starred else WHITE, midleft=inner.midleft)
        colour = INK if self.starred else PALE
        write(surface, self.note, _NOTE, colour, inner.right - label.right, midright=inner.midright)


def _page(pages: list[list[Button]], number: int) -> list[Button]:
    """Pages are counted from the one with a starred button, so that a hint is in view."""
    first = next((index for index, page in enumerate(pages) if any(each.starred for each in page)), 0)
    return pages[(first + number) % len(pages)]


def in_rows(
    buttons: Sequence[Button], area: Rect, page: int, turn_page: Callable[[], object]
) -> list[Button]:
    """Places the buttons, and returns those of one page."""
    more = Button(MORE, turn_page)
    more.area = Rect(0, 0, more.width, HEIGHT).move_to(topright=area.topright)
    right = more.area.left - GAP
    pages: list[list[Button]] = [[]]
    x, y = area.topleft
    for button in buttons:
        if x + button.width > right and x > area.left:
            x, y = area.left, y + HEIGHT + GAP
        if y + HEIGHT > area.bottom:
            pages.append([])
            y = area.top
        button.area = Rect(x, y, min(button.width, right - x), HEIGHT)
        x = button.area.right + GAP
        pages[-1].append(button)
    return _page(pages, page) + [more] * (len(pages) > 1)


def in_menu(
    buttons: list[Button], square: Rect, bounds: Rect, page: int, turn_page: Callable[[], object]
) -> list[Button]:
    """The same in a column, which keeps clear of the square and its neighbours."""
    pages = [buttons[start : start + MENU_ROWS] for start in range(0, len(buttons), MENU_ROWS)]
    shown = _page(pages, page) + [Button(MORE, turn_page)] * (len(pages) > 1)
    menu = Rect(0, 0, max(button.width for button in shown), len(shown) * (HEIGHT + 2))
    menu.topleft = square.right + square.width + 2 * GAP, square.top
    if menu.right > bounds.right:
        menu.right = square.left - square.width - 2 * GAP
    menu.clamp_ip(bounds.inflate(-2 * GAP, -2 * GAP))
    for row, button in enumerate(shown):
        button.area = Rect(menu.left, menu.top + row * (HEIGHT + 2), menu.width, HEIGHT)
    return shown


def frame_menu(surface: Surface, buttons: Sequence[Button]) -> None:
    area = buttons[0].area.union(buttons[-1].area).inflate(2 * GAP, 2 * GAP)
    pygame.draw.rect(surface, BACKGROUND, area, border_radius=8)
    pygame.draw.rect(surface, WHITE, area, 1, border_radius=8)
