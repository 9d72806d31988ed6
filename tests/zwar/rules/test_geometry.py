"""Sight and the ways of counting squares, against slow versions on random boards."""

from itertools import product
from random import Random

import pytest

from support.positions import options, position, square
from support.slow_board import COMPASS, SlowBoard, name, shifted
from zwar_env.zwar.game import Game


def random_position(seed):
    rng = Random(seed)
    board = SlowBoard(rng, rng.randint(5, 11), rng.randint(4, 8), floors=rng.choice([1, 1, 2]), staircases=2)
    start, *units = rng.sample(board.squares, 7)
    board.activate(start)
    infected = [{"at": name(square), "prone": number < 2} for number, square in enumerate(units)]
    heroes = [{"name": "sam", "at": name(start), "kit": ["pistol"]}]
    return (
        rng,
        board,
        start,
        units,
        Game({**board.keys(), "heroes": heroes, "infected": infected}, validate=True),
    )


@pytest.mark.parametrize("tabled", [False, True])
@pytest.mark.parametrize("seed", range(25))
def test_sight_agrees_with_exact_fractions(seed, tabled):
    rng, board, start, units, game = random_position(seed)
    if tabled:
        game.level.warm_up()
        game = Game(game.level, validate=True)
    standing = {start, *units[2:]}
    for one, other in product(rng.sample(board.squares, 4), board.squares):
        assert game.in_sight(name(one), name(other), figures=False) == board.in_sight(one, other)
        seen = board.in_sight(one, other, standing)
        assert game.in_sight(name(one), name(other)) == game.in_sight(name(other), name(one)) == seen
    assert options(game, "fire") == {name(unit) for unit in units if board.in_sight(start, unit, standing)}


@pytest.mark.parametrize("seed", range(25))
def test_distances_agree_with_a_plain_search(seed):
    rng, board, start, units, game = random_position(seed)
    for by, one in product(("steps", "route", "nearness", "smell"), rng.sample(board.squares, 4)):
        found = {other: game.distance(name(one), name(other), by) for other in board.squares}
        assert {other: far for other, far in found.items() if far is not None} == board.distances(one, by)
    steps = board.neighbours(start, "steps")
    ways = {
        **{way: shifted(start, *offset) for way, offset in COMPASS.items()},
        "stairs": board.stairs.get(start),
    }
    assert options(game, "move") == {way for way, end in ways.items() if end in steps and end not in units}
    assert options(game, "melee") == {name(unit) for unit in units if unit in steps and unit[0] == start[0]}


def test_nearness_does_not_cut_through_a_closed_inner_room():
    game = position("""
        +-+-+-+
        |#|r|#|
        +-+D+-+
        |SDrD.|
        +-+-+-+
    """)
    assert game.distance("a2", "c2") is None


def test_range_is_the_larger_offset_on_one_floor():
    game = position(["S . . .\n. . . .", ". . . ."], stairs=[["a1", "a1@2"]])
    assert (game.distance("a1", "d2", "range"), game.distance("a1", "a1@2", "range")) == (3, None)


def test_a_bad_square_or_distance_is_named():
    game = position("S . #")
    with pytest.raises(ValueError, match="'c1' is a solid square"):
        game.in_sight("a1", "c1")
    with pytest.raises(ValueError, match="did you mean 'smell'"):
        game.distance("a1", "b1", "smel")
    with pytest.raises(TypeError, match="a square is text"):
        game.distance("a1", 3)


@pytest.mark.parametrize(
    ("width", "rows"),
    [(8, 7), (9, 8), (16, 8), (15, 17), (16, 16), (32, 9), (33, 3), (51, 5), (64, 4), (64, 5)],
)
def test_distances_hold_along_a_winding_corridor_of_any_length(width, rows):
    """Distances are found in two ways, which meet at 255 squares."""
    border, lane = "+-" * width + "+", "|" + " ".join("." * width) + "|"
    bends = ("+-" * (width - 1) + "+ +", "+ +" + "-+" * (width - 1))
    lines = [line for y in range(rows) for line in (lane, bends[y % 2])]
    game = Game({"map": "\n".join([border, *lines[:-1], border]), "heroes": [{"name": "sam", "at": "a1"}]})
    way = [square(x if y % 2 == 0 else width - 1 - x, y) for y in range(rows) for x in range(width)]
    assert [game.distance("a1", end, by="route") for end in way] == list(range(width * rows))
