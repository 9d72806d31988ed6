"""Waves, cast sight and roamers on boards of every shape, against the slow versions."""

from random import Random

import pytest

from support.positions import HEROES
from support.slow_board import SlowBoard, name
from zwar_env.core.geometry.wavefront import use_avx2
from zwar_env.zwar.game import Game

# Width, height and floors, on both sides of each change in how waves lay out a board.
SHAPES = [
    *[(3, 1, 1), (2, 64, 2), (9, 8, 1), (24, 24, 1), (31, 3, 3), (32, 17, 2), (12, 32, 4)],
    *[(33, 4, 1), (33, 7, 3), (48, 13, 1), (63, 5, 2), (64, 2, 1), (64, 9, 4), (64, 64, 1)],
]


@pytest.fixture(autouse=True)
def _widest_vectors_afterwards():
    yield
    use_avx2(True)


def large_position(shape, heroes, **keys):
    rng = Random(str(shape))
    board = SlowBoard(rng, *shape, staircases=3, clutter=rng.choice([0.2, 0.5, 1]))
    squares = rng.sample(board.squares, min(len(board.squares) // 2, 16))
    starts, units = squares[:heroes], squares[heroes:]
    for start in starts:
        board.activate(start)
    scenario = {
        **board.keys(),
        "heroes": [
            {"name": who, "at": name(start), "kit": ["pistol"]}
            for who, start in zip(HEROES.values(), starts, strict=False)
        ],
        "infected": [{"at": name(unit), "prone": number < 3} for number, unit in enumerate(units)],
        **keys,
    }
    return rng, board, starts, scenario


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_both_builds_of_the_waves_agree_with_a_plain_search(shape):
    _, board, (start,), scenario = large_position(shape, 1)
    expected = {by: board.distances(start, by) for by in ("steps", "route", "nearness", "smell")}
    for wide in False, True:
        use_avx2(wide)
        game = Game(scenario)  # a new board, of which no field is cached
        for by, distances in expected.items():
            found = {other: game.distance(name(start), name(other), by) for other in board.squares}
            assert {other: far for other, far in found.items() if far is not None} == distances


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_long_lines_of_sight_agree_with_exact_fractions(shape):
    rng, board, starts, scenario = large_position(shape, 1)
    game = Game(scenario, validate=True)
    upright = {unit["at"] for unit in scenario["infected"] if not unit["prone"]} | {name(starts[0])}
    standing = {square for square in board.squares if name(square) in upright}
    for one in rng.choices(board.squares, k=60):
        in_band = [other for other in board.squares if other[0] == one[0] and abs(other[1] - one[1]) < 5]
        other = rng.choice(in_band if rng.random() < 0.7 else board.squares)
        assert game.in_sight(name(one), name(other), figures=False) == board.in_sight(one, other)
        assert game.in_sight(name(one), name(other)) == board.in_sight(one, other, standing)


def rolled_roamer(shape, mode):
    """A game that has just rolled a roamer, and the squares on which one may stand, by walking every line."""
    rng, board, starts, scenario = large_position(shape, 3, mode=mode, spawn={"where": {"1-8": "roamer"}})
    game = Game(scenario, explicit_chance=True, validate=True)
    while (game.seat, game.snapshot()["phase"]) != ("chance", "infected-spawn"):
        assert game.turn <= 1
        if game.seat == "chance":
            outcomes = sorted(game.chance_outcomes())
            game.resolve(rng.choice(outcomes[len(outcomes) // 2 :]))  # high, so that nobody is grabbed
        else:
            moves = game.legal_moves()
            game.play(next((move for move in ("end", "pass", "auto") if move in moves), moves[0]))
    heroes = [name(start) for start in starts]
    taken = {*heroes, *(unit["at"] for unit in game.snapshot()["infected"])}
    unseen = [
        square
        for square in board.active
        if name(square) not in taken and not any(game.in_sight(hero, name(square)) for hero in heroes)
    ]
    return game, board, starts, unseen


def offered(game, board):
    rows = game._state()["choices"]
    return {(floor, y, x) for floor, y, x in board.squares if rows[floor * board.height + y] >> x & 1}


@pytest.mark.parametrize("shape", SHAPES[1:], ids=str)
def test_a_director_is_offered_the_squares_to_which_no_line_is_clear(shape):
    game, board, _, unseen = rolled_roamer(shape, "director")
    game.resolve(1)
    assert unseen
    assert offered(game, board) == set(unseen)


@pytest.mark.parametrize("shape", SHAPES[1:], ids=str)
def test_a_roamer_is_offered_the_nearest_unseen_squares(shape):
    game, board, starts, unseen = rolled_roamer(shape, "coop")
    fields = [board.distances(start, "nearness") for start in starts]
    least = min(field[square] for field in fields for square in unseen if square in field)
    nearest = [{square for square in unseen if field.get(square) == least} for field in fields]
    before = {unit["at"] for unit in game.snapshot()["infected"]}
    tied = [squares for squares in nearest if squares]
    game.resolve(1)
    for die in range(1, len(tied) + 1) if len(tied) > 1 else ():  # the first of them rolls lowest
        game.resolve(die)
    placed = {unit["at"] for unit in game.snapshot()["infected"]} - before
    assert (placed or set(map(name, offered(game, board)))) == set(map(name, tied[0]))
