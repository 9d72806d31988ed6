"""The sprites of all that is not a figure: floors, doors, stairs, spawn points, items and goals."""

from functools import lru_cache

from . import ink
from .ink import DIM, GOLD, INK, PALE, RED, VIOLET, WHITE, WOOD, Pen, Surface, box, mix, pygame, ring

FLOORS = {"corridor": ink.CORRIDOR, "active": ink.ROOM, "searched": ink.ROOM, "closed": ink.CLOSED_ROOM}
_TICK = [(-0.5, 0.05), (-0.15, 0.42), (0.52, -0.42)]


@lru_cache(maxsize=64)
def floor(size: int, kind: str) -> Surface:
    """A closed room is hatched, an active one boarded, and a searched one ticked."""
    tile, colour = Surface((size, size)), FLOORS[kind]
    tile.fill(colour)
    if kind == "closed":
        for start in (size // 2, size, size + size // 2):
            pygame.draw.line(tile, mix(colour, INK, 0.34), (start - 1, 0), (-1, start))
    elif kind == "active":
        for y in (size // 3, size * 2 // 3):
            pygame.draw.line(tile, mix(colour, INK, 0.06), (0, y), (size, y))
    elif kind == "searched":
        tick = [(size * (0.5 + x / 3), size * (0.5 + y / 3)) for x, y in _TICK]
        pygame.draw.lines(tile, mix(colour, INK, 0.27), False, tick, 2)
    pygame.draw.lines(tile, mix(colour, INK, 0.15), False, [(0, size), (0, 0), (size, 0)])
    return tile


@lru_cache(maxsize=64)
def door(size: int, state: str, upright: bool = False) -> Surface:
    """Centred on its edge."""
    pen = Pen(size)
    pen.turn = int(upright)
    if state == "closed":
        pen.shape(box(-0.8, -0.17, 0.8, 0.17), WOOD, INK)
        pen.disc((0.45, 0), 0.09, INK)
    elif state == "sealed":
        pen.shape(box(-0.9, -0.26, 0.9, 0.26), WHITE, INK)
        for x in (-0.58, 0, 0.58):
            pen.shape([(x - 0.3, 0.26), (x, -0.26), (x + 0.3, -0.26), (x, 0.26)], mix(RED, INK, 0.3))
    elif state == "open":
        pen.line([(-0.84, 0), (-0.56, -0.82)], INK, 0.34)
        pen.line([(-0.84, 0), (-0.56, -0.82)], WOOD, 0.18)
    else:
        for side in (-1, 1):
            pen.shape([(side * 0.8, -0.15), (side * 0.45, side * 0.25), (side * 0.8, 0.15)], WOOD, INK)
        pen.shape([(-0.2, 0.3), (0.1, 0.42), (-0.15, 0.52)], WOOD, INK)
        pen.shape([(0.2, -0.3), (-0.1, -0.42), (0.15, -0.52)], WOOD, INK)
    for x in (-0.92, 0.92):
        pen.shape(box(x - 0.08, -0.26, x + 0.08, 0.26), INK)
    return pen.sprite()


@lru_cache(maxsize=64)
def stairs(size: int, label: str) -> Surface:
    """Both ends of a staircase carry one label."""
    pen = Pen(size)
    pen.shape(box(-0.88, -0.88, 0.88, 0.88), WHITE, INK)
    for step in range(4):
        pen.shape(box(-0.88 + step * 0.44, 0.44 - step * 0.44, 0.88, 0.88), ink.RAISED)
    pen.text(label, (-0.42, -0.42), 0.8, INK)
    return pen.sprite()


@lru_cache(maxsize=64)
def spawn_point(size: int, name: str) -> Surface:
    pen = Pen(size)
    pen.shape(box(-0.94, -0.94, 0.94, 0.94), VIOLET)
    pen.shape(ring(4, 0.98), WHITE)
    pen.text(name[0].upper(), (0, -0.02), 1, VIOLET)
    return pen.sprite()


@lru_cache(maxsize=16)
def start(size: int) -> Surface:
    """Where an Agent who takes the role will enter."""
    pen = Pen(size)
    pen.disc((0, 0), 0.8, WHITE)
    for angle in range(0, 360, 45):
        pen.line(ring(3, 0.82, start=angle, sweep=22), INK)
    pen.text("?", (0, 0), 1.1, INK)
    return pen.sprite()


@lru_cache(maxsize=64)
def item(size: int, kind: str) -> Surface:
    """An "item", an "object" that a goal needs, or a planted "charge"."""
    pen = Pen(size)
    if kind == "object":
        pen.shape(ring(10, 0.86, 0.42), GOLD, INK)
    elif kind == "charge":
        pen.shape(box(-0.74, -0.4, 0.74, 0.5), RED, INK)
        pen.line([(0.4, -0.45), (0.6, -0.85)], INK)
        pen.text("C4", (0, 0.05), 0.86, WHITE)
    else:
        pen.line([(-0.24, -0.36), (-0.24, -0.6), (0.24, -0.6), (0.24, -0.36)], INK)
        pen.shape(box(-0.62, -0.32, 0.62, 0.46), WHITE, INK)
        pen.line([(-0.62, 0), (0.62, 0)], INK, 0.08)
        pen.disc((0, 0), 0.13, INK)
    return pen.sprite()


def _goal_sign(pen: Pen, kind: str) -> None:
    if kind == "search":  # a lens
        pen.line([*ring(20, 0.42), (0, -0.42)], INK, 0.16)
        pen.line([(0.32, 0.32), (0.62, 0.62)], INK, 0.22)
    elif kind == "task":  # a cog
        pen.shape(ring(32, 0.66, 0.66, 0.44, 0.44), INK)
        pen.disc((0, 0), 0.2, WHITE)
    elif kind == "reach":  # a flag
        pen.line([(-0.4, -0.6), (-0.4, 0.62)], INK)
        pen.shape([(-0.4, -0.64), (0.64, -0.26), (-0.4, 0.12)], INK)
    elif kind == "fetch":
        pen.shape(ring(10, 0.72, 0.32), INK)
    elif kind == "kill":  # cross hairs
        pen.line([*ring(20, 0.44), (0, -0.44)], INK, 0.12)
        for x, y in ring(4, 0.66):
            pen.line([(x / 3, y / 3), (x, y)], INK, 0.12)
    elif kind == "survive":  # an hourglass
        pen.shape([(-0.48, -0.6), (0.48, -0.6), (-0.48, 0.6), (0.48, 0.6)], INK)
    else:  # an arrow through a doorway
        pen.line([(0.05, -0.58), (-0.55, -0.58), (-0.55, 0.58), (0.05, 0.58)], INK)
        pen.line([(-0.2, 0), (0.3, 0)], INK, 0.2)
        pen.shape([(0.2, -0.38), (0.72, 0), (0.2, 0.38)], INK)


@lru_cache(maxsize=128)
def goal(size: int, kind: str, progress: str) -> Surface:
    """The sign gives the kind. A padlock, a clock or a tick gives any state but open."""
    pen = Pen(size)
    fill = {"locked": PALE, "done": DIM}.get(progress, GOLD)
    pen.shape(ring(8, 0.95, start=22.5), fill, INK)
    _goal_sign(pen, kind)
    pen.origin, pen.scale = (0.5, 0.5), 0.5
    if progress != "open":
        pen.disc((0, 0), 0.9, INK, WHITE)
    if progress == "locked":
        pen.line(ring(8, 0.34, start=-90, sweep=180), WHITE, 0.18)
        pen.shape(box(-0.48, 0, 0.48, 0.58), WHITE)
    elif progress == "started":
        pen.line([(0, -0.58), (0, 0.05), (0.48, 0.05)], WHITE, 0.24)
    elif progress == "done":
        pen.line(_TICK, WHITE, 0.28)
    return pen.sprite()
