"""Positions of Zombie Plague, drawn in the tests."""

from collections import Counter
from fractions import Fraction

from zwar_env import Game
from zwar_env.core.squares import STRIDE, square_name

HUMANS = {"A": "al", "B": "bo"}


def scenario(*rows, al=None, bo=None, card=None, indoors="", **keys):
    """Each row is squares with their upright edges between, as in "A .|Z"; the rows have none between them.

    A and B are the humans al and bo, Z a zombie and R a recently dead one; those in `indoors` stand on floor.
    `card` is al's character card. The humans go first, and nothing is added or dealt unless `keys` say so.
    """
    figures = [
        (mark, square_name(y * STRIDE + x, len(rows)))
        for y, row in enumerate(rows)
        for x, mark in enumerate(row[::2])
    ]
    ground = str.maketrans({mark: "r" if mark in indoors else "." for mark in "ABZR"})
    width = len(rows[0]) // 2 + 1
    inner = f"\n{'+ ' * width}+\n".join(f"|{row.translate(ground)}|" for row in rows)
    border, extras = "+-" * width + "+", {"A": al or {}, "B": bo or {}}
    return {
        "game": "plague",
        "map": f"{border}\n{inner}\n{border}\n",
        "characters": {"al": card or {}, "bo": {}},
        "humans": [
            {"name": HUMANS[mark], "at": at} | extras[mark] for mark, at in sorted(figures) if mark in HUMANS
        ],
        "zombies": [{"at": at, "recent": mark == "R"} for mark, at in figures if mark in "ZR"],
        **{"first": "humans", "opening": 0, "spawns": 0, "hand_size": 0},
        **keys,
    }


def position(*rows, dice=(), **keys):
    return Game(scenario(*rows, **keys), 0, dice=dice, validate=True, log=True)


def play(game, moves):
    """Moves, with commas between."""
    for move in moves.split(","):
        game.play(move)
    return game


def human(game, name="al"):
    return game.snapshot()["humans"][name]


def zombies(game):
    return sorted(zombie["at"] for zombie in game.snapshot()["zombies"])


def moves(game, verb):
    return sorted(move.partition(" ")[2] for move in game.legal_moves() if move.split()[0] == verb)


def exact_odds(source, script, outcome):
    """The chance of each `outcome(game)` after the moves, over every fall of the dice."""
    odds = Counter()

    def follow(game, rest, chance):
        if game.seat == "chance":
            for face in (faces := game.chance_outcomes()):
                branch = game.clone()
                branch.resolve(face)
                follow(branch, rest, chance / len(faces))
        elif rest:
            if rest[0] in game.legal_moves():
                game.play(rest[0])
            follow(game, rest[1:], chance)
        else:
            odds[outcome(game)] += chance

    follow(Game(source, 0, explicit_chance=True), script.split(", "), Fraction(1))
    return dict(odds)
