"""Random boards, with sight and distances worked out slowly and obviously. A square is (floor, y, x)."""

from fractions import Fraction
from itertools import pairwise, product

from support.positions import square as square_name

COMPASS = {
    "N": (-1, 0),
    "E": (0, 1),
    "S": (1, 0),
    "W": (0, -1),
    "NE": (-1, 1),
    "SE": (1, 1),
    "SW": (1, -1),
    "NW": (-1, -1),
}
HALF = Fraction(1, 2)
DRAWN = {"wall": "|-", "closed": "DD", "sealed": "DD", "open": "dd", None: "  "}


def name(square):
    return square_name(square[2], square[1], square[0])


def shifted(square, dy, dx):
    return square[0], square[1] + dy, square[2] + dx


class SlowBoard:
    def __init__(self, rng, width, height, floors=1, staircases=1, clutter=1.0):
        self.width, self.height, self.floors = width, height, floors
        region = dict.fromkeys(product(range(floors), range(height), range(width)), 0)
        for number in range(1, 1 + rng.randint(1, 4) * floors):
            floor, top, left = rng.randrange(floors), rng.randrange(height), rng.randrange(width)
            for y, x in product(range(top, top + rng.randint(1, 4)), range(left, left + rng.randint(1, 4))):
                if (floor, y, x) in region:
                    region[floor, y, x] = number
        self.region = {square: number for square, number in region.items() if rng.random() > 0.06 * clutter}
        self.squares = list(self.region)
        self.edges = {}
        for one, (dy, dx) in product(self.squares, ((0, 1), (1, 0))):
            if (other := shifted(one, dy, dx)) in self.region:
                self._draw_edge(rng, one, other, clutter)
        self.stairs = {}
        for floor in list(range(floors - 1)) * staircases:
            ends = [self._corridor(rng, floor), self._corridor(rng, floor + 1)]
            if all(ends) and not any(end in self.stairs for end in ends):
                self.stairs |= {ends[0]: ends[1], ends[1]: ends[0]}
        self.active = {square for square in self.squares if not self.region[square]}
        for square in self.squares:
            if rng.random() < 0.05 or any(
                self.edge(square, other) == "open" for other in self.beside(square)
            ):
                self.activate(square)

    def _draw_edge(self, rng, one, other, clutter):
        doors = ["closed", "closed", "closed", "open", "sealed"] * (len(self.doors()) < 60)
        if self.region[one] != self.region[other]:
            self.edges[one, other] = rng.choice(["wall"] * 11 + doors)
        elif rng.random() < 0.12 * clutter:
            self.edges[one, other] = rng.choice(["wall"] * 8 + doors * (not self.region[one]))

    def _corridor(self, rng, floor):
        return rng.choice(
            [square for square in self.squares if square[0] == floor and not self.region[square]] or [None]
        )

    def doors(self):
        return [pair for pair, edge in self.edges.items() if edge != "wall"]

    def door_name(self, pair):
        return f"{name(pair[1])} {'W' if pair[0][1] == pair[1][1] else 'N'}"

    def activate(self, square):
        if square not in self.active:
            self.active.add(square)
            for other in self.beside(square):
                if self.edge(square, other) is None:
                    self.activate(other)

    def keys(self):
        """The board as the keys of a scenario."""
        return {
            "map": [self._drawing(floor) for floor in range(self.floors)],
            "stairs": [[name(one), name(other)] for one, other in self.stairs.items() if one < other],
            "sealed": [self.door_name(pair) for pair in self.doors() if self.edges[pair] == "sealed"],
            "active": [name(square) for square in self._active_rooms()],
        }

    def _active_rooms(self):
        """A square or two of each."""
        return [
            square
            for square in sorted(self.active)
            if self.region[square]
            and all(self.edge(square, shifted(square, *way)) for way in ((-1, 0), (0, -1)))
        ]

    def _drawing(self, floor):
        lines = []
        for y in range(self.height + 1):
            row = [(floor, y, x) for x in range(self.width + 1)]
            lines.append("+" + "".join(DRAWN[self.edge(at, shifted(at, -1, 0))][1] + "+" for at in row[:-1]))
            cells = ["#" if at not in self.region else "r" if self.region[at] else "." for at in row[:-1]]
            edges = [DRAWN[self.edge(at, shifted(at, 0, -1))][0] for at in row]
            lines.append("".join(edge + cell for edge, cell in zip(edges, [*cells, ""], strict=True)))
        return "\n".join(lines[:-1])

    def beside(self, square):
        return [shifted(square, *COMPASS[side]) for side in "NESW"]

    def edge(self, one, other):
        if one not in self.region or other not in self.region:
            return "wall"
        return self.edges.get((min(one, other), max(one, other)))

    def ways_round(self, one, other):
        """The edges crossed on each way between neighbours: one way for a side, two for a diagonal."""
        if other in self.beside(one):
            return [[self.edge(one, other)]]
        corners = (one[0], one[1], other[2]), (one[0], other[1], one[2])
        return [[self.edge(one, corner), self.edge(corner, other)] for corner in corners]

    def touches(self, one, other, passable=(None, "open")):
        return any(all(edge in passable for edge in way) for way in self.ways_round(one, other))

    def joined(self, one, other, by):
        if self.stairs.get(one) == other:
            return True
        if by in ("steps", "route") and other not in self.beside(one):
            return all(edge is None for way in self.ways_round(one, other) for edge in way)
        return self.touches(
            one, other, (None, "open", "closed") if by in ("route", "nearness") else (None, "open")
        )

    def neighbours(self, square, by):
        """In compass order, and then the stairs."""
        around = [*(shifted(square, *way) for way in COMPASS.values()), self.stairs.get(square)]
        allowed = self.region if by == "smell" else self.active
        return [other for other in around if other in allowed and self.joined(square, other, by)]

    def distances(self, start, by):
        found = {start: 0} if by == "smell" or start in self.active else {}
        queue = list(found)
        for square in queue:
            for other in self.neighbours(square, by):
                if other not in found:
                    found[other] = found[square] + 1
                    queue.append(other)
        return found

    def in_sight(self, start, end, standing=()):
        if start[0] != end[0]:
            return False
        # Cut the line wherever it meets the grid. Each piece lies inside one square.
        cuts = {Fraction(0), Fraction(1)}
        for axis in 1, 2:
            low, high = sorted((start[axis], end[axis]))
            cuts |= {
                (line - start[axis] - HALF) / (end[axis] - start[axis]) for line in range(low + 1, high + 1)
            }
        cuts = sorted(cuts)
        middles = [(one + other) / 2 for one, other in pairwise(cuts)]
        crossed = [
            (start[0], *(int(start[axis] + HALF + t * (end[axis] - start[axis])) for axis in (1, 2)))
            for t in middles
        ]
        return not any(square in standing for square in crossed[1:-1]) and all(
            self.touches(one, other) for one, other in pairwise(crossed)
        )
