"""The figures. Heroes are light and round; infected are dark and point where they face."""

from functools import lru_cache

from .ink import BLUE, BREEDS, DIM, GOLD, HEROES, INK, RED, WHITE, Colour, Pen, Point, Surface, box, ring


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half) if x]


_BODIES = (  # by breed, facing north; a mission's own breeds share the last
    [(0, -0.92), *[(x, y + 0.14) for x, y in ring(16, 0.64, start=55, sweep=250)]],
    _mirrored([(0, -0.92), (0.78, 0.78), (0, 0.56)]),
    _mirrored([(0, -0.92), (0.3, -0.42), (0.72, -0.66), (0.62, 0.3), (0.3, 0.8)]),
    _mirrored([(0, -0.92), (0.3, -0.58), (0.86, -0.58), (0.86, 0.84)]),
    _mirrored([(0, -0.92), (0.72, -0.1), (0.46, 0.78)]),
)
_QUARTERS = (0, 1, 2, 3, 0.5, 1.5, 2.5, 3.5)  # by direction
_LYING = [(x * 0.88, y * 0.42 + 0.2) for x, y in ring(24, 1)]


@lru_cache(maxsize=512)
def hero(
    size: int, tag: str, number: int, prone: bool = False, grapplers: int = 0, dead: bool = False
) -> Surface:
    pen, colour = Pen(size), DIM if dead else HEROES[number]
    if grapplers:
        pen.shape(ring(20, 0.94, 0.66), BREEDS[0], INK)
    if prone or dead:
        pen.origin = (0, -0.2 if grapplers else 0)
        pen.shape(_LYING, colour, INK)
        pen.text(tag, (0, 0.2), 0.74, INK)
        pen.origin = (0, 0)
    else:
        pen.disc((0, 0), 0.84, WHITE, INK)
        pen.disc((0, 0), 0.72, colour)
        pen.text(tag, (0, 0), 0.9, INK)
    if grapplers:
        pen.badge(str(grapplers), (0.56, -0.56), RED, WHITE)
    if dead:
        pen.line([(0, -0.92), (0, -0.26)], INK, 0.18)
        pen.line([(-0.26, -0.68), (0.26, -0.68)], INK, 0.18)
    return pen.sprite()


@lru_cache(maxsize=512)
def infected(
    size: int, kind: str, breed: int, facing: int | None = 0, prone: bool = False, wounds: int = 0
) -> Surface:
    pen = Pen(size)
    pen.turn = 0 if prone else _QUARTERS[facing or 0]
    pen.scale = 0.84 if pen.turn % 1 and breed else 1  # so that a turned corner stays on the sprite
    upright = ring(16 + 4 * breed, 0.88, 0.68) if facing is None else _BODIES[min(breed, len(_BODIES) - 1)]
    pen.shape(_LYING if prone else upright, BREEDS[breed], INK)
    if not prone and facing is not None:
        pen.shape([(0, -0.84), (0.2, -0.48), (-0.2, -0.48)], WHITE)
    middle = 0.2 if prone else 0 if facing is None else 0.16
    pen.text(kind[0].upper(), (0, middle), 0.8 if prone or breed == 1 else 0.95, WHITE)
    pen.turn = 0
    if wounds:
        pen.badge(f"-{wounds}", (0.56, 0.56), WHITE, RED)
    return pen.sprite()


@lru_cache(maxsize=512)
def survivor(size: int, tag: str, colour: Colour, rival: bool, facing: int | None, prone: bool) -> Surface:
    """One of the living in a game of the kit. A rival is square."""
    pen, radius = Pen(size), 0.84 if facing is None else 0.68
    if prone:
        pen.shape(box(-0.84, -0.2, 0.84, 0.6) if rival else _LYING, colour, INK)
    elif rival:
        pen.shape(ring(4, radius * 1.25, start=45), colour, INK)
    else:
        pen.disc((0, 0), radius, colour, INK)
    if facing is not None and not prone:
        pen.turn = _QUARTERS[facing]
        pen.shape([(0, -0.93), (0.3, -0.58), (-0.3, -0.58)], WHITE, INK)
        pen.turn = 0
    pen.text(tag, (0, 0.2 * prone), 0.74 if prone else radius * 1.1, INK)
    return pen.sprite()


@lru_cache(maxsize=32)
def crowd(size: int, count: int) -> Surface:
    """Over a square that several figures share."""
    pen = Pen(size)
    pen.badge(str(count), (0.56, -0.56), RED, WHITE)
    return pen.sprite()


@lru_cache(maxsize=64)
def control(size: int, controller: str) -> Surface:
    """Round an infected under direct control: brackets, and its controller's initial."""
    pen = Pen(size)
    for colour, width in ((INK, 0.24), (GOLD, 0.12)):
        for pen.turn in range(4):
            pen.line([(0.4, -0.88), (0.88, -0.88), (0.88, -0.4)], colour, width)
    pen.turn = 0
    pen.badge(controller[0].upper(), (-0.56, -0.56), GOLD)
    return pen.sprite()


@lru_cache(maxsize=64)
def hold(size: int, side: int) -> Surface:
    """Two arms, centred on the edge between an Agent and a meat shield."""
    pen = Pen(size)
    pen.turn = side
    for x in (-0.5, 0.5):
        pen.shape(box(x - 0.08, -0.55, x + 0.08, 0.5), WHITE, INK)
        pen.disc((x, -0.55), 0.17, WHITE, INK)
    return pen.sprite()


@lru_cache(maxsize=64)
def alert(size: int, facing: int) -> Surface:
    """The half plane that a hero on alert watches."""
    pen = Pen(size)
    pen.turn = facing
    rim = ring(24, 0.95, start=-90, sweep=180)
    pen.shape(rim, (*BLUE, 56))
    pen.line([*rim, rim[0]], BLUE, 0.045)
    for x, y in rim[4:-1:4]:
        pen.line([(x * 0.7, y * 0.7), (x, y)], BLUE, 0.045)
    return pen.sprite()


@lru_cache(maxsize=16)
def acting(size: int) -> Surface:
    """A sunburst behind the hero who is to act."""
    pen = Pen(size)
    pen.shape(ring(16, 1, 0.68), INK)
    pen.shape(ring(16, 0.9, 0.62), GOLD)
    return pen.sprite()
