"""Paints the board of a game of the kit, and names its signs for the legend."""

import zlib
from collections import Counter
from functools import lru_cache

from zwar_env.core.squares import DIRECTIONS, NORTH, WEST
from zwar_env.render import figures
from zwar_env.render.ink import (
    BREEDS,
    GOLD,
    HEROES,
    INK,
    RED,
    WHITE,
    WOOD,
    Colour,
    Pen,
    Surface,
    box,
    mix,
    place,
    pygame,
    write,
)
from zwar_env.render.layout import Layout
from zwar_env.render.painters import GridPainter, edge_line
from zwar_env.render.signs import (
    WALL_NAME,
    Snapshot,
    edge_kinds,
    figure_tags,
    is_gap,
    is_zombie,
    prominence,
    tags,
    teams,
)
from zwar_env.zwar.render.legend import SIGN, Entries

from ..scenario import Scenario
from ..site import Site

COMMON = 8  # terrain on more than one square in so many is not lettered
MARK_COLOURS = (GOLD, WHITE, (214, 186, 255), (255, 170, 140), (190, 226, 130))


def _colour(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text.removeprefix("#"))
    return red, green, blue


@lru_cache(maxsize=128)
def _tile(size: int, colour: Colour, letter: str) -> Surface:
    """Lightened, since walls and zombies are dark."""
    tile, colour = Surface((size, size)), mix(colour, WHITE, 0.65 * (1 - sum(colour) / 765))
    tile.fill(colour)
    if letter:
        write(tile, letter, max(4, size // 2), mix(colour, INK, 0.5), center=tile.get_rect().center)
    pygame.draw.lines(tile, mix(colour, INK, 0.15), False, [(0, size), (0, 0), (size, 0)])
    return tile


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
        breed = min(lists, key=len).index(figure["kind"]) % len(BREEDS) if lists else 0
        return figures.infected(size, figure["kind"], breed, direction, prone)
    seats, sides = [seat.name for seat in scenario.seats], teams(scenario)
    team = sides.index(figure["team"]) if figure["team"] in sides else len(sides)
    number = seats.index(figure["name"]) if len(sides) == 1 and figure["name"] in seats else team
    return figures.survivor(size, tag, HEROES[number % len(HEROES)], bool(team % 2), direction, prone)


def is_acting(figure: Snapshot, state: Snapshot) -> bool:
    return bool(figure.get("active") or figure["name"] == state["status"].get("active", state["seat"]))


class SitePainter(GridPainter):
    def __init__(self, surface: Surface, layout: Layout, scenario: Scenario, state: Snapshot) -> None:
        self.surface, self.layout, self.cell = surface, layout, layout.cell
        self.scenario, self.state, self.site = scenario, state, scenario.site
        self.edges = edge_kinds(self.site, state)
        self.tags, self.mark_tags = figure_tags(scenario, [state]), tags(sorted(state["marks"].values()))
        self.grounds = _grounds(self.site)

    def paint(self) -> None:
        site, cell, rect = self.site, self.cell, self.layout.rect
        self._coordinates()
        for square in site.squares:
            self.surface.blit(_tile(cell, *self.grounds[site.kind(square).name]), rect(square))
        for (square, side), kind in self.edges.items():
            if kind == WALL_NAME:
                self.surface.fill(INK, edge_line(rect(square), side, max(2, round(cell / 7))))
        for name, word in self.state["marks"].items():
            self._put(_mark(cell, word, self.mark_tags[word]), rect(site.locate(name)))
        for (square, side), kind in self.edges.items():
            if kind != WALL_NAME:
                area = rect(square)
                middle = (area.midtop, area.midright, area.midbottom, area.midleft)[side]
                if side in (NORTH, WEST) or site.faces(site.name(square), side)[-1] not in self.edges:
                    place(self.surface, self._gate(cell, kind, bool(side % 2)), center=middle)
        self._figures()

    def _gate(self, size: int, kind: str, upright: bool) -> Surface:
        """A kind of the legend has as many stripes as its place in it, and any other has more."""
        known = {one.name: _colour(one.colour) for one in self.site.legend.edges.values()}
        stripes = list(known).index(kind) if kind in known else len(known) + zlib.crc32(kind.encode()) % 2
        like = next((colour for name, colour in known.items() if name in kind and is_gap(kind)), WOOD)
        return _gate(size, known.get(kind, like if is_gap(kind) else RED), stripes, is_gap(kind), upright)

    def _figures(self) -> None:
        cell, listed = self.cell, self.state["figures"]
        areas = {one["at"]: self.layout.rect(self.site.locate(one["at"])) for one in listed}
        for figure in listed:
            if is_acting(figure, self.state):
                self._put(figures.acting(cell * 3 // 2), areas[figure["at"]])
        for figure in sorted(listed, key=prominence):
            self._put(self._sprite(cell, figure), areas[figure["at"]])
        for name, count in Counter(figure["at"] for figure in listed).items():
            if count > 1:
                self._put(figures.crowd(cell, count), areas[name])

    def _sprite(self, size: int, figure: Snapshot) -> Surface:
        return figure_sprite(size, self.scenario, figure, self.tags.get(figure["name"], ""))

    def entries(self) -> Entries:
        """The signs in this picture."""
        entries: Entries = []
        examples = {one["kind" if is_zombie(one) else "team"]: one for one in reversed(self.state["figures"])}
        for label, figure in sorted(examples.items(), key=lambda pair: (is_zombie(pair[1]), pair[0])):
            upright = figure | {"prone": False, "facing": figure.get("facing") and "N"}
            entries.append((label + ", facing up" * bool(upright["facing"]), [self._sprite(SIGN, upright)]))
        entries.append(("to act", [figures.acting(SIGN)]))
        entries.append(("prone", [figures.infected(SIGN, "zombie", 0, 0, True)]))
        entries += [(name, [_tile(SIGN, *look)]) for name, look in self.grounds.items()]
        gates = sorted({*self.edges.values()} - {WALL_NAME})
        entries += [(kind, [self._gate(SIGN, kind, False)]) for kind in gates]
        return entries + [(word, [_mark(SIGN, word, tag)]) for word, tag in self.mark_tags.items()]


def _grounds(site: Site) -> dict[str, tuple[Colour, str]]:
    """The colour and the letter of each kind of terrain on the map."""
    counts = Counter(site.kind(square).name for square in site.squares)
    return {
        kind.name: (
            _colour(kind.colour),
            letter * (letter != "." and counts[kind.name] * COMMON <= counts.total()),
        )
        for letter, kind in site.legend.terrain.items()
        if counts[kind.name]
    }
