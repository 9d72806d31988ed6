"""Seeds, fixed dice and explicit chance."""

from collections import Counter

import pytest

from support.positions import hero, infected, position, scenario
from support.random_games import states
from zwar_env.core.errors import IllegalMove
from zwar_env.zwar.game import Game

RANGE = scenario("S . . <", sam={"kit": ["rifle"]})
ROOMS = """
    +-+-+-+-+-+-+-+-+-+-+-+
    |r r r r rDSDr r r r r|
    +-+-+-+-+-+ +-+-+-+-+-+
    |# # # # #|z|# # # # #|
    +-+-+-+-+-+-+-+-+-+-+-+
"""


def dice_of(game, move):
    before = len(game.chance_history())
    game.play(move)
    return game.chance_history()[before:]


def history(seed, policy):
    game = Game("supply-run", seed)
    for _ in states(game, policy):
        pass
    return game.chance_history()


def test_a_seed_and_the_moves_make_the_game():
    assert history(1, policy=0) == history(1, policy=0) != history(2, policy=0)


@pytest.mark.parametrize("seed", range(5))
def test_two_policies_on_one_seed_meet_the_same_spawns(seed):
    drawing = "+-+-+-+-+-+-+\n|S z|A . . B|\n+-+-+-+-+-+-+"
    source = scenario(
        drawing, spawn="standard", infected_cards={"zombie": {"grab": 0, "move": 1, "kill_points": 8}}
    )
    idle, busy = Game(source, seed), Game(source, seed)
    for _ in range(4):
        busy.play("melee b1")
        assert spawn_dice(idle) == spawn_dice(busy) != []


def spawn_dice(game):
    """End the turn, and pick the spawn phase's dice out of the history by replaying it."""
    replay = game.clone()
    replay._configure(None, True, False)
    replay.play("end")
    found = []
    for die in dice_of(game, "end"):
        found += [die] * (replay.snapshot()["phase"] == "infected-spawn")
        replay.resolve(die)
    return found


@pytest.mark.parametrize("seed", range(5))
def test_two_policies_on_one_seed_meet_the_same_room_spawns(seed):
    one, other = (Game(scenario(ROOMS, room_spawn="standard"), seed) for _ in range(2))
    west, east = dice_of(one, "knock W"), dice_of(one, "knock E")
    other.play("fire f2")
    assert (dice_of(other, "open E"), dice_of(other, "open W")) == (east, west)


def test_the_dice_are_fair():
    source = Game(RANGE).level
    faces = Counter(die for seed in range(4000) for die in dice_of(Game(source, seed), "burst d1"))
    assert sorted(faces) == list(range(1, 9))
    assert sum((count - 1500) ** 2 / 1500 for count in faces.values()) < 24.3  # chi-squared, p = 0.001


def test_fixed_dice_are_used_in_order_and_cards_use_none():
    game = Game(RANGE, dice=[1, 5, 2])
    assert (dice_of(game, "fire d1"), dice_of(game, "fire d1"), game.dice_left) == ([1], [5], 1)
    game = Game(scenario("+-+-+\n|r S|\n+-+-+"), 0, dice=[])
    assert (len(dice_of(game, "search")), game.dice_left) == (1, 0)


def test_running_out_of_fixed_dice_is_an_error_that_changes_nothing():
    game = Game(RANGE, dice=[8, 8])
    before = game.snapshot()
    with pytest.raises(RuntimeError, match="all 2 fixed rolls have been used"):
        game.play("burst d1")
    assert (game.snapshot(), game.dice_left, game.chance_history()) == (before, 2, [])
    game.play("fire d1")
    assert infected(game) == []


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"dice": [9]}, ValueError, "a die must be from 1 to 8"),
        ({"dice": "12"}, TypeError, "a die must be an integer"),
        ({"dice": [], "explicit_chance": True}, ValueError, "not both"),
        ({"seed": -1}, ValueError, "the seed must be from 0"),
        ({"sede": 1}, TypeError, "there is no option 'sede'"),
    ],
)
def test_bad_arguments_are_named(arguments, error, message):
    with pytest.raises(error, match=message):
        Game(RANGE, **arguments)


def test_explicit_chance_stops_for_each_die():
    game = position("S . . <")
    with pytest.raises(IllegalMove, match="not waiting"):
        game.resolve(3)
    game.play("fire d1")
    assert (game.seat, game.legal_moves(), game.snapshot()["decision"]) == ("chance", [], "die")
    assert game.chance_outcomes() == dict.fromkeys(range(1, 9), 1 / 8)
    with pytest.raises(ValueError, match="9 is not one of the outcomes"):
        game.resolve(9)
    with pytest.raises(IllegalMove, match="chance comes first"):
        game.play("end")
    game.resolve(8)
    assert (infected(game), hero(game, "sam", "ap"), game.chance_outcomes()) == ([], 3, {})


def test_a_resampled_game_keeps_the_position_and_redraws_the_dice():
    game = Game(RANGE, 0)
    copies = [game.resample("sam", seed) for seed in (1, 1, 2, 3, 4)]
    assert all(copy.snapshot() == game.snapshot() for copy in copies)
    rolls = [tuple(dice_of(copy, "burst d1")) for copy in copies]
    assert (rolls[0] == rolls[1], len(set(rolls))) == (True, 4)
