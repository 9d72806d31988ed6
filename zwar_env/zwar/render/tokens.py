"""The sprites of Z War One: its heroes, and all that lies on its board."""

from functools import lru_cache

from zwar_env.render import ink
from zwar_env.render.figures import LYING
from zwar_env.render.ink import BLUE, DIM, GOLD, INK, PALE, RED, WHITE, WOOD, Pen, Surface, box, mix, ring
from zwar_env.render.parts import tile

_TICK = [(-0.5, 0.05), (-0.15, 0.42), (0.52, -0.42)]


@lru_cache(maxsize=512)
def hero(
    size: int, tag: str, number: int, prone: bool = False, grapplers: int = 0, dead: bool = False
) -> Surface:
    pen, colour = Pen(size), DIM if dead else ink.HEROES[number]
    if grapplers:
        pen.shape(ring(20, 0.94, 0.66), ink.BREEDS[0], INK)
    if prone or dead:
        pen.origin = (0, -0.2 if grapplers else 0)
        pen.shape(LYING, colour, INK)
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


@lru_cache(maxsize=64)
def floor(size: int, kind: str) -> Surface:
    """A closed room is hatched, an active one boarded, and a searched one ticked."""
    hatch = tuple(((start - 1, 0), (-1, start)) for start in (size // 2, size, size + size // 2))
    boards = tuple(((0, y), (size, y)) for y in (size // 3, size * 2 // 3))
    tick = tuple((size * (0.5 + x / 3), size * (0.5 + y / 3)) for x, y in _TICK)
    return {
        "corridor": tile(size, ink.CORRIDOR),
        "closed": tile(size, ink.CLOSED_ROOM, "", hatch, 0.34),
        "active": tile(size, ink.ROOM, "", boards, 0.06),
        "searched": tile(size, ink.ROOM, "", (tick,), 0.27, 2),
    }[kind]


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
    pen.shape(box(-0.94, -0.94, 0.94, 0.94), ink.VIOLET)
    pen.shape(ring(4, 0.98), WHITE)
    pen.text(name[0].upper(), (0, -0.02), 1, ink.VIOLET)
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
