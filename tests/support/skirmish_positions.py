"""Positions for the skirmish's tests, and exact odds by enumeration."""

from collections import Counter
from fractions import Fraction

import pytest

from zwar_env import Game, IllegalMove
from zwar_env.core.squares import STRIDE, parse_square


def drawn(width, height, marks=None):
    """An open map. `marks` gives terrain by square, as {"c1": "s"}, and edges as {"c1 W": "f"}."""
    lines = [list("+-" * width + "+")]
    for _ in range(height):
        lines += [list("|" + " ".join("." * width) + "|"), list("+ " * width + "+")]
    lines[-1] = lines[0]
    for place, mark in (marks or {}).items():
        square, _, side = place.partition(" ")
        row, column = divmod(parse_square(square, height), STRIDE)
        lines[2 * row + 1 - (side == "N")][2 * column + 1 - (side == "W")] = mark
    return "\n".join(map("".join, lines))


def _entries(entries):
    return [{"at": entry} if isinstance(entry, str) else entry for entry in entries]


def scenario(ann=None, zombies=(), *, friends=(), rivals=None, marks=None, size=(20, 1), **keys):
    """Ann, a regular on a1 who faces east, with full pools and no cap on what she spends of them."""
    named = [{"name": name} | entry for name, entry in zip(("bob", "cat"), _entries(friends), strict=False)]
    source = {
        "game": "skirmish",
        "map": drawn(*size, marks),
        "pools": [18, 18],
        "profiles": {"regular": {"ap": 18}},
        "survivors": [{"name": "ann", "at": "a1"} | (ann or {}), *named],
    }
    if rivals is None:
        return source | {"zombies": _entries(zombies)} | keys
    others = zip(("rex", "sue", "tom", "uma"), _entries(rivals), strict=False)
    team = [{"name": name, "facing": "W"} | entry for name, entry in others]
    return source | {"rivals": team, "initiative": False} | keys


def play(game, *moves):
    for move in moves:
        game.play(move)
    return game


def begun(*parts, dice=(), **keys):
    """`dice=None` makes chance explicit."""
    chance = {"explicit_chance": True} if dice is None else {"dice": dice}
    return Game(scenario(*parts, **keys), seed=0, validate=True, log=dice is not None, **chance)


def acting(*parts, **keys):
    """Ann is active."""
    return play(begun(*parts, **keys), "activate ann")


def shambling(*parts, **keys):
    """The first zombie is active."""
    return play(begun(*parts, **keys), "end", "activate zombie-1")


def to_next_phase(game):
    return play(game, *["end"] * (1 + (game.decision == "action")))


def figure(game, name="ann"):
    return next((each for each in game.snapshot()["figures"] if each["name"] == name), None)


def pool(game):
    return game.snapshot()["pool"]


def cost(game, move):
    return game.move_details()[move].cost


def needs(game, move):
    """The number to roll, as the move's details give it."""
    return int(game.move_details()[move].text.split("needs ")[1].split(";")[0])


def go(game, move):
    """A move straight ahead, for as far as it lasts. It returns the square reached."""
    name = game.snapshot()["status"]["active"]
    game.play(move)
    while game.decision == "move":
        step = f"step {move.split()[1]}"
        game.play(step if step in game.legal_moves() else "pass")
    return figure(game, name)["at"]


def refused(game, move, cause):
    with pytest.raises(IllegalMove, match=cause):
        game.play(move)


def rolled(game, *dice):
    for die in dice:
        game.resolve(die)
    return game


def odds(game, outcome):
    """The exact odds of each `outcome(game)`, once a game with explicit chance no longer waits for a die."""
    if game.seat != "chance":
        return {outcome(game): Fraction(1)}
    found, faces = Counter(), game.chance_outcomes()
    for face in faces:
        for result, chance in odds(rolled(game.clone(), face), outcome).items():
            found[result] += chance / len(faces)
    return dict(found)


def fate(name):
    """A zombie's or a survivor's row of its damage table."""

    def outcome(game):
        if (each := figure(game, name)) is None:
            return "dead"
        if each["kind"] != "survivor":
            return "prone" if each["prone"] else "unhurt"
        return "unhurt" if not each["damage"] else "wound" if each["damage"] < 7 else "serious"

    return outcome
