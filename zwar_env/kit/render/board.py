"""Paints the board of a game of the kit, and names its signs for the legend."""

import zlib
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from zwar_env.core.squares import DIRECTIONS, NORTH, WEST
from zwar_env.render import figures, ink
from zwar_env.render.figures import LYING, QUARTERS
from zwar_env.render.ink import INK, RED, WHITE, Colour, Pen, Surface, box, mix, place, ring
from zwar_env.render.parts import SIGN, Board, Entry, middle, tile
from zwar_env.render.signs import Snapshot, tags

from ..scenario import Scenario
from ..site import Site
from .signs import WALL_NAME, edge_kinds, figure_tags, is_gap, is_zombie, prominence, teams

COMMON = 8  # terrain on more than one square in so many is not lettered
MARK_COLOURS = (ink.GOLD, WHITE, (214, 186, 255), (255, 170, 140), (190, 226, 130))


def _colour(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


def _lightened(colour: Colour) -> Colour:
    """Since walls and zombies are dark."""
    return mix(colour, WHITE, 0.65 * (1 - sum(colour) / 765))


@lru_cache(maxsize=512)
def _survivor(size: int, tag: str, colour: Colour, rival: bool, facing: int | None, prone: bool) -> Surface:
    """One of the living. A rival is square."""
    pen, radius = Pen(size), 0.84 if facing is None else 0.68
    if prone:
        pen.shape(box(-0.84, -0.2, 0.84, 0.6) if rival else LYING, colour, INK)
    elif rival:
        pen.shape(ring(4, radius * 1.25, start=45), colour, INK)
    else:
        pen.disc((0, 0), radius, colour, INK)
    if facing is not None and not prone:
        pen.turn = QUARTERS[facing]
        pen.shape([(0, -0.93), (0.3, -0.58), (-0.3, -0.58)], WHITE, INK)
        pen.turn = 0
    pen.text(tag, (0, 0.2 * prone), 0.74 if prone else radius * 1.1, INK)
    return pen.sprite()


@lru_cache(maxsize=32)
def _crowd(size: int, count: int) -> Surface:
    """Over a square that several figures share."""
    pen = Pen(size)
    pen.badge(str(count), (0.56, -0.56), RED, WHITE)
    return pen.sprite()


@lru_cache(maxsize=128)
def _gate(size: int, colour: Colour, stripes: int, gap: bool, upright: bool) -> Surface:
    """Centred on its edge."""
    pen = Pen(size)
    pen.turn = int(upright)
    for left, right in ((-0.88, -0.5), (0.5, 0.88)) if gap else ((-0.88, 0.88),):
        pen.shape(box(left, -0.15, right, 0.15), colour, INK)
    for stripe in range(0 if gap else stripes):
        x = 1.76 * (stripe + 1) / (stripes + 1) - 0.88
        pen.line([(x - 0.06, 0.15), (x + 0.06, -0.15)], INK, 0.1)
    return pen.sprite()


@lru_cache(maxsize=128)
def _mark(size: int, word: str, tag: str) -> Surface:
    pen = Pen(size)
    pen.shape(box(-0.56, -0.5, 0.56, 0.5), MARK_COLOURS[zlib.crc32(word.encode()) % len(MARK_COLOURS)], INK)
    pen.text(tag.lower(), (0, 0), 0.8, INK)
    return pen.sprite()


def figure_sprite(size: int, scenario: Scenario, figure: Snapshot, tag: str) -> Surface:
    """Rivals differ in shape and colour; those of one team with a seat each, in colour."""
    facing, prone = figure.get("facing"), bool(figure.get("prone"))
    direction = DIRECTIONS.index(facing) if facing else None
    if is_zombie(figure):
        lists = [names for names in scenario.names.values() if figure["kind"] in names]
        breed = min(lists, key=len).index(figure["kind"]) % len(ink.BREEDS) if lists else 0
        return figures.infected(size, figure["kind"], breed, direction, prone)
    seats, sides = [seat.name for seat in scenario.seats], teams(scenario)
    team = sides.index(figure["team"]) if figure["team"] in sides else len(sides)
    number = seats.index(figure["name"]) if len(sides) == 1 and figure["name"] in seats else team
    return _survivor(size, tag, ink.HEROES[number % len(ink.HEROES)], bool(team % 2), direction, prone)


def is_acting(figure: Snapshot, state: Snapshot) -> bool:
    return bool(figure.get("active") or figure["name"] == state["status"].get("active", state["seat"]))


class KitBoard(Board[Scenario]):
    def paint(self) -> None:
        site, state, cell, rect = self.scenario.site, self.state, self.cell, self.framing.rect
        self.site, self.edges, self.grounds = site, edge_kinds(site, state), _grounds(site)
        self.tags, self.mark_tags = figure_tags(self.scenario, [state]), tags(sorted(state["marks"].values()))
        for square in site.squares:
            self.surface.blit(tile(cell, *self.grounds[site.kind(square).name]), rect(square))
        for (square, side), kind in self.edges.items():
            if kind == WALL_NAME:
                self._wall(square, side)
        for name, word in self.state["marks"].items():
            self._put(_mark(cell, word, self.mark_tags[word]), rect(site.locate(name)))
        for (square, side), kind in self.edges.items():
            once = side in (NORTH, WEST) or site.faces(site.name(square), side)[-1] not in self.edges
            if kind != WALL_NAME and once:
                place(self.surface, self._gate(cell, kind, bool(side % 2)), center=middle(rect(square), side))
        self._figures()

    def _gate(self, size: int, kind: str, upright: bool) -> Surface:
        """A kind of the legend has as many stripes as its place in it, and any other has more."""
        known = {one.name: _colour(one.colour) for one in self.site.legend.edges.values()}
        stripes = list(known).index(kind) if kind in known else len(known) + zlib.crc32(kind.encode()) % 2
        like = next((colour for name, colour in known.items() if name in kind and is_gap(kind)), ink.WOOD)
        return _gate(size, known.get(kind, like if is_gap(kind) else RED), stripes, is_gap(kind), upright)

    def _figures(self) -> None:
        cell, listed = self.cell, self.state["figures"]
        areas = {one["at"]: self.framing.rect(self.site.locate(one["at"])) for one in listed}
        for figure in listed:
            if is_acting(figure, self.state):
                self._put(figures.acting(cell * 3 // 2), areas[figure["at"]])
        for figure in sorted(listed, key=prominence):
            self._put(self._sprite(cell, figure), areas[figure["at"]])
        for name, count in Counter(figure["at"] for figure in listed).items():
            if count > 1:
                self._put(_crowd(cell, count), areas[name])

    def _sprite(self, size: int, figure: Snapshot) -> Surface:
        return figure_sprite(size, self.scenario, figure, self.tags.get(figure["name"], ""))

    def legend(self) -> Iterator[Entry]:
        """The signs that `paint` has used."""
        examples = {one["kind" if is_zombie(one) else "team"]: one for one in reversed(self.state["figures"])}
        for label, figure in sorted(examples.items(), key=lambda pair: (is_zombie(pair[1]), pair[0])):
            upright = figure | {"prone": False, "facing": figure.get("facing") and "N"}
            yield label + ", facing up" * bool(upright["facing"]), [self._sprite(SIGN, upright)]
        yield "to act", [figures.acting(SIGN)]
        yield "prone", [figures.infected(SIGN, "zombie", 0, 0, True)]
        yield from ((name, [tile(SIGN, *look)]) for name, look in self.grounds.items())
        for kind in sorted({*self.edges.values()} - {WALL_NAME}):
            yield kind, [self._gate(SIGN, kind, False)]
        yield from ((word, [_mark(SIGN, word, tag)]) for word, tag in self.mark_tags.items())


def _grounds(site: Site) -> dict[str, tuple[Colour, str]]:
    """The colour and the letter of each kind of terrain on the map."""
    counts = Counter(site.kind(square).name for square in site.squares)
    return {
        kind.name: (
            _lightened(_colour(kind.colour)),
            letter * (letter != "." and counts[kind.name] * COMMON <= counts.total()),
        )
        for letter, kind in site.legend.terrain.items()
        if counts[kind.name]
    }
