"""Positions of the squad game, drawn in a test.

A picture has a line of squares for each row, with an edge between neighbours: "A .|z". A line that begins
with "+" gives the edges between two rows, as in a map. `A` to `C` are ann, bob and cat, facing east with a
pistol. `z`, `R`, `T`, `L` and `?` are a walker, a runner, a brute, a bloater and a face-down POG.
"""

from zwar_env import Game
from zwar_env.core.squares import STRIDE, square_name

NAMES = {"A": "ann", "B": "bob", "C": "cat"}
KINDS = {"z": "walker", "R": "runner", "T": "brute", "L": "bloater", "?": "pog"}
PLAYERS_FIRST, ZOMBIES_FIRST = [12, 1], [1, 12]  # initiative rolls


def square(x, y):
    return square_name(y * STRIDE + x, STRIDE)


def scenario(picture, stunned=(), **keys):
    """A key that is a character's name holds that character's own keys."""
    lines = [line.strip() for line in picture.strip().splitlines()]
    width = (len(lines[0]) + 1) // 2
    drawn, characters, zombies, row = ["+-" * width + "+"], {}, [], 0
    for line in lines:
        if line.startswith("+"):
            drawn.append(line)
            continue
        if not drawn[-1].startswith("+"):
            drawn.append("+ " * width + "+")
        row, marks = row + 1, list(line)
        for column, mark in enumerate(line[::2]):
            at = square(column, row - 1)
            if mark in NAMES:
                characters[mark] = {"name": NAMES[mark], "at": at, "facing": "E"} | keys.pop(NAMES[mark], {})
            elif mark in KINDS:
                zombies.append({"at": at, "kind": KINDS[mark], "stunned": at in stunned})
            marks[2 * column] = "." if mark in NAMES or mark in KINDS else mark
        drawn.append(f"|{''.join(marks)}|")
    squad = [characters[mark] for mark in sorted(characters)]
    return {
        "game": "squad",
        "map": "\n".join([*drawn, drawn[0]]),
        "characters": squad,
        "zombies": zombies,
        **keys,
    }


def position(picture, *moves, dice=(), explicit=False, **keys):
    chance = {"explicit_chance": True} if explicit else {"dice": dice}
    return play(Game(scenario(picture, **keys), 0, validate=True, log=True, **chance), *moves)


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def rest(game):
    """Let every character who is yet to be activated stay where it is, and cover."""
    turn = game.turn
    while game.decision in ("activate", "declare", "action") and game.turn == turn:
        game.play({"activate": game.legal_moves()[0], "declare": "stay", "action": "end"}[game.decision])
    return game


def zombie_turn(picture, dice=PLAYERS_FIRST, **keys):
    """The first zombie turn. Unless the test says otherwise, the characters face north with no ammo."""
    for mark, name in NAMES.items():
        if mark in picture:
            keys[name] = {"facing": "N", "ammo": 0} | keys.get(name, {})
    return rest(position(picture, dice=dice, **keys))


def decline(game):
    while game.decision == "cover":
        game.play("pass")
    return game


def moves(game, *verbs):
    return {move for move in game.legal_moves() if move.split()[0] in verbs}


def character(game, name="ann"):
    return game.snapshot()["characters"][name]


def zombies(game):
    """Each zombie's square, with "stunned" or else its kind."""
    return {each["at"]: "stunned" if each["stunned"] else each["kind"] for each in game.snapshot()["zombies"]}


def number(game, move):
    return int(game.move_details()[move].text.removeprefix("needs ").partition(";")[0])
