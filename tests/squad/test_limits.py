"""Games at the limits: the largest map, the most figures and the longest route."""

import random

import numpy as np
import pytest

from support.squad_positions import character, moves, play, position, scenario, square, zombie_turn, zombies
from zwar_env import Game
from zwar_env.games import load_level

SIDE = 64


def drawn(width, height, marks, edges=" ", seed=0):
    """A picture, with each edge between two rows or columns drawn from `edges`."""
    rng = random.Random(seed)
    lines = []
    for y in range(height):
        lines.append("".join(marks.get((x, y), ".") + rng.choice(edges) for x in range(width))[:-1])
        lines.append("+" + "".join(rng.choice(edges).replace("|", "-") + "+" for _ in range(width)))
    return "\n".join(lines[:-1])


def playout(level, seed):
    """Yields the game at each decision."""
    game, rng = Game(level, seed, validate=True, log=True), random.Random(seed)
    while game.seat:
        yield game
        game.step(game.bot_action(rng.choice(["random", "scripted"]), rng.getrandbits(32)))


def test_the_most_of_everything_plays_on_the_largest_map():
    last = SIDE - 1
    places = [(0, 0), (last, 0), (0, last), (last, last), (31, 31), (32, 32)]
    level = load_level(
        scenario(
            drawn(SIDE, SIDE, {}, " " * 20 + "|"),
            turn_limit=10,
            characters=[
                {"name": f"c{index}", "at": square(*at), "health": 12, "kit": ["w3", "grenade"]}
                for index, at in enumerate(places)
            ],
            weapons={
                f"w{n}": {"hit": 6, "h2h": 6, "range_modifier": 12, "rate_of_fire": 2} for n in range(4)
            },
            zombies=[{"at": square(last - 2 * n, 2 + n % 2 * 59), "kind": "pog"} for n in range(32)],
            pogs={"walker": 12, "runner": 12, "brute": 8},
            spawn={"points": [square(*at) for at in (*places, (last, 30), (30, last))], "count": 12},
        )
    )
    assert (level.width, level.height, len(Game(level).snapshot()["zombies"])) == (SIDE, SIDE, 32)
    for game in playout(level, 0):
        assert np.abs(game.observe()["features"]).max() <= 1
    counts = game.snapshot()["counts"]
    assert (game.result, counts["kills"] > 0, counts["locks"] > 0) == ("heroes", True, True)


def test_the_east_border_does_not_wrap_round_to_the_west():
    picture = drawn(SIDE, 3, {(0, 1): "z", (63, 0): "A"})
    game = position(picture, "walk", "move S", ann={"facing": "S"})
    assert (character(game)["at"], game.snapshot()["status"]["MP"]) == ("bl2", 3)
    assert moves(game, "move") == {"move S", "move SW", "move W", "move NW", "move N"}
    assert zombies(zombie_turn(picture)) == {"b1": "walker"}


def test_the_longest_route_is_found_and_followed():
    """One corridor winds over the whole map, at the highest costs."""
    walls = ["+" + "-+" * (SIDE - 1) + " +", "+ +" + "-+" * (SIDE - 1)]
    lines = drawn(SIDE, SIDE, {(0, 0): "A", (1, 0): "B", (0, SIDE - 1): "x", (9, 0): "z"}).splitlines()
    lines[1::2] = [walls[y % 2] for y in range(SIDE - 1)]
    game = position("\n".join(lines), movement={"forward": [4, 4], "rough": [0, 0], "turn": [4, 4]})
    assert game.action_name(game.bot_action("scripted", 0)) == "activate bob"
    assert "call bob" in play(game, "activate bob", "stay", "end").legal_moves()
    assert game.action_name(game.bot_action("scripted", 0)) == "activate ann"


@pytest.mark.parametrize("seed", range(4))
def test_the_table_of_sights_changes_nothing_among_doors(seed):
    marks = {(0, 0): "A", (5, 4): "B", (9, 7): "C"} | {(x, (3 * x + 2) % 8): "?" for x in range(10)}
    source = scenario(drawn(10, 8, marks, "       |Ddd", seed), turn_limit=4, lasting_stuns=True)
    cold, warm = load_level(source), load_level(source)
    warm.warm_up()
    for one, other in zip(playout(cold, seed), playout(warm, seed), strict=True):
        assert np.array_equal(one.observe()["features"], other.observe()["features"])
    assert one.events == other.events
