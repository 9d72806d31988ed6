"""Random maps for the companion games, with a plain search that shares nothing with their engines."""

from zwar_env.core.squares import STRIDE, square_name


class RandomMap:
    """`terrain` and `edges` are the characters to draw from, repeated for weight. A square is (x, y)."""

    def __init__(self, rng, terrain, edges, most=9):
        self.rng, self.width, self.height = rng, rng.randint(5, most), rng.randint(5, most)
        squares = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.terrain = {square: rng.choice(terrain) for square in squares}
        pairs = [((x, y), other) for x, y in squares for other in ((x + 1, y), (x, y + 1))]
        self.edges = {pair: rng.choice(edges) for pair in pairs if pair[1] in self.terrain}
        self.taken = set()

    def name(self, square):
        return square_name(square[1] * STRIDE + square[0], self.height)

    def edge_name(self, pair):
        """From the square to its south or east, as snapshots do."""
        return f"{self.name(pair[1])} {'N' if pair[0][0] == pair[1][0] else 'W'}"

    def take(self, number, terrain="."):
        """Squares that no earlier call gave."""
        free = [
            square for square, kind in self.terrain.items() if kind in terrain and square not in self.taken
        ]
        found = self.rng.sample(free, min(number, len(free)))
        self.taken |= set(found)
        return found

    def beside(self, squares, edges):
        """The squares across one of those edges from one of these squares."""
        pairs = [way for pair, edge in self.edges.items() if edge in edges for way in (pair, pair[::-1])]
        return {end for start, end in pairs if start in squares}

    def flood(self, squares, edges, without=()):
        while more := self.beside(squares, edges).difference(squares, without):
            squares = squares | more
        return squares

    def __str__(self):
        lines = [list("+-" * self.width + "+") for _ in range(2 * self.height + 1)]
        for (x, y), kind in self.terrain.items():
            lines[2 * y + 1][2 * x : 2 * x + 3] = f"|{kind}|"
        for ((x, y), (other_x, other_y)), edge in self.edges.items():
            lines[y + other_y + 1][x + other_x + 1] = "-" if edge == "|" and x == other_x else edge
        return "\n".join(map("".join, lines))


def stand_and_fight(game, *wishes):
    """Play to the end. The director is the bot, and the others take the first legal verb or id wished."""
    verbs = game.level.ruleset.layout.actions
    wished = [action for wish in wishes for action in verbs.get(wish, [wish])]
    while seat := game.seat:
        if seat == "director":
            game.step(game.bot_action("scripted", game.turn))
        else:
            legal = list(game.legal_actions())
            game.step(next((action for action in wished if action in legal), legal[0]))
    return game


def careless_play(game, rng):
    """Play to the end, one move in five at random. It returns the last seat, and the counts it saw."""
    while seat := game.seat:
        before = game.clone()
        game.step(game.bot_action("random" if rng.random() < 0.2 else "scripted", rng.randrange(1 << 30)))
    return seat, before.snapshot()["counts"]
