"""Positions drawn in tests, and played with stated dice.

A drawing is a scenario's map, or just its rows of squares where there are no inner walls. Its squares may be:

    C K S V J H   Cole, Kat, Sam, Victor, Jack, Han, who are listed in that order
    ^ > v <       a zombie and its facing
    z             a prone zombie
    A B           spawn points

A marked square is part of a room if plain edges join it to an `r`. A list of drawings is a list of floors.
"""

from zwar_env.zwar.game import Game

HEROES = dict(zip("CKSVJH", ("cole", "kat", "sam", "victor", "jack", "han"), strict=True))
FACINGS = dict(zip("^>v<z", "NESWS", strict=True))
MARKS = {*HEROES, *FACINGS, "A", "B"}


def square(x, y, floor=0):
    return f"{'' if x < 26 else chr(96 + x // 26)}{chr(97 + x % 26)}{y + 1}" + (f"@{floor + 1}" * (floor > 0))


def _walled(drawing):
    rows = [row.strip() for row in drawing.strip().splitlines()]
    if rows[0].startswith("+"):
        return rows
    width = len(rows[0].split())
    border, gap = "+-" * width + "+", "+ " * width + "+"
    return [border, *f"\n{gap}\n".join(f"|{row}|" for row in rows).splitlines(), border]


def _lift_marks(drawing, floor):
    """The bare map, and the mark on each square that had one."""
    grid = [list(row) for row in _walled(drawing)]
    cells = [(x, y) for y in range(1, len(grid), 2) for x in range(1, len(grid[y]), 2)]
    marks = {square(x // 2, y // 2, floor): grid[y][x] for x, y in cells if grid[y][x] in MARKS}
    rooms = [(x, y) for x, y in cells if grid[y][x] == "r"]
    for x, y in rooms:
        for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0)):
            if grid[y + dy][x + dx] == " " and grid[y + 2 * dy][x + 2 * dx] in MARKS:
                grid[y + 2 * dy][x + 2 * dx] = "r"
                rooms.append((x + 2 * dx, y + 2 * dy))
    return "\n".join("".join("." if c in MARKS else c for c in row) for row in grid), marks


def scenario(drawing, *, kinds=None, **keys):
    """A drawing as a scenario. A hero carries one pistol unless told otherwise: `sam={"kit": []}`.

    `kinds` names the infected that are no zombies, by square. All other keys are the scenario's own.
    """
    drawings = [drawing] if isinstance(drawing, str) else drawing
    floors = [_lift_marks(one, floor) for floor, one in enumerate(drawings)]
    marks = {at: mark for _, found in floors for at, mark in found.items()}
    heroes = [
        {"name": name, "at": at, "kit": ["pistol"], **keys.pop(name, {})}
        for letter, name in HEROES.items()
        for at, mark in marks.items()
        if mark == letter
    ]
    units = [
        {"at": at, "facing": FACINGS[mark], "prone": mark == "z", "kind": (kinds or {}).get(at, "zombie")}
        for at, mark in marks.items()
        if mark in FACINGS
    ]
    points = {mark: at for at, mark in marks.items() if mark in "AB"}
    plans = [plan for plan, _ in floors]
    return {"map": plans, "heroes": heroes, "infected": units, "spawn_points": points, **keys}


def position(drawing, *moves, dice=(), **keys):
    """A validated game from a drawing, after `moves` with exactly these `dice`."""
    return play(Game(scenario(drawing, **keys), 0, explicit_chance=True, validate=True), *moves, dice=dice)


def play(game, *moves, dice=()):
    """Play moves that must roll exactly these dice. A name among them is the next card drawn.

    A draw with no name waiting takes the first card left in its deck.
    """
    left = list(dice)
    for move in (None, *moves):
        if move is not None:
            game.play(move)
        while game.seat == "chance":
            decision = game.snapshot()["decision"]
            if decision == "die":
                assert left, f"{move!r} needs one more die\n{game.render()}"
                game.resolve(left.pop(0))
            elif left and isinstance(left[0], str):
                deck = game.scenario.find_names if decision == "search-card" else game.scenario.plot_names
                game.resolve(deck.index(left.pop(0)))
            else:
                game.resolve(min(game.chance_outcomes()))
    assert not left, f"{left} were never rolled\n{game.render()}"
    return game


def hero(game, name, *fields):
    """One field of a hero's snapshot, or a tuple of several."""
    values = tuple(game.snapshot()["heroes"][name][field] for field in fields)
    return values[0] if len(values) == 1 else values


def infected(game):
    """The infected on the board in reading order, as "c1" or "c1 prone"."""
    return [unit["at"] + " prone" * unit["prone"] for unit in game.snapshot()["infected"]]


def facings(game):
    return {unit["at"]: unit["facing"] for unit in game.snapshot()["infected"]}


def options(game, verb):
    """What may follow a verb now: `options(game, "move")` is such as {"N", "E"}."""
    return {move.removeprefix(f"{verb} ") for move in game.legal_moves() if move.startswith(f"{verb} ")}


def can(game, move):
    return move in game.legal_moves()
