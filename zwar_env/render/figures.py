"""The figures of every game. The living are light; the infected are dark and point where they face."""

from functools import lru_cache

from .ink import BREEDS, GOLD, INK, RED, WHITE, Pen, Point, Surface, ring


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(-x, y) for x, y in reversed(half) if x]


_BODIES = (  # by breed, facing north; a mission's own breeds share the last
    [(0, -0.92), *[(x, y + 0.14) for x, y in ring(16, 0.64, start=55, sweep=250)]],
    _mirrored([(0, -0.92), (0.78, 0.78), (0, 0.56)]),
    _mirrored([(0, -0.92), (0.3, -0.42), (0.72, -0.66), (0.62, 0.3), (0.3, 0.8)]),
    _mirrored([(0, -0.92), (0.3, -0.58), (0.86, -0.58), (0.86, 0.84)]),
    _mirrored([(0, -0.92), (0.72, -0.1), (0.46, 0.78)]),
)
QUARTERS = (0, 1, 2, 3, 0.5, 1.5, 2.5, 3.5)  # by direction
LYING = [(x * 0.88, y * 0.42 + 0.2) for x, y in ring(24, 1)]


@lru_cache(maxsize=512)
def infected(
    size: int, kind: str, breed: int, facing: int | None = 0, prone: bool = False, wounds: int = 0
) -> Surface:
    pen = Pen(size)
    pen.turn = 0 if prone else QUARTERS[facing or 0]
    pen.scale = 0.84 if pen.turn % 1 and breed else 1  # so that a turned corner stays on the sprite
    upright = ring(16 + 4 * breed, 0.88, 0.68) if facing is None else _BODIES[min(breed, len(_BODIES) - 1)]
    pen.shape(LYING if prone else upright, BREEDS[breed], INK)
    if not prone and facing is not None:
        pen.shape([(0, -0.84), (0.2, -0.48), (-0.2, -0.48)], WHITE)
    middle = 0.2 if prone else 0 if facing is None else 0.16
    pen.text(kind[0].upper(), (0, middle), 0.8 if prone or breed == 1 else 0.95, WHITE)
    pen.turn = 0
    if wounds:
        pen.badge(f"-{wounds}", (0.56, 0.56), WHITE, RED)
    return pen.sprite()


@lru_cache(maxsize=16)
def acting(size: int) -> Surface:
    """A sunburst behind the figure that is to act."""
    pen = Pen(size)
    pen.shape(ring(16, 1, 0.68), INK)
    pen.shape(ring(16, 0.9, 0.62), GOLD)
    return pen.sprite()
