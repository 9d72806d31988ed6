"""Initiative, covering and the ends of the game."""

import pytest

from support.squad_positions import (
    PLAYERS_FIRST,
    ZOMBIES_FIRST,
    character,
    decline,
    moves,
    number,
    play,
    position,
    rest,
    zombies,
)
from zwar_env import IllegalMove

BEHIND = "z . . . . . A"


def test_the_characters_go_first_in_round_1():
    game = position(BEHIND, initiative=12)
    assert (game.decision, zombies(game)) == ("declare", {"a1": "walker"})


@pytest.mark.parametrize(
    ("dice", "keys", "won"),
    [
        ([5, 9], {}, True),
        ([5, 10], {}, False),
        ([5, 6], {"initiative": 0}, False),
        ([1, 12], {"initiative": -11}, True),
    ],
)
def test_the_zombies_roll_at_minus_4_and_go_first_if_they_win(dice, keys, won):
    game = rest(position(BEHIND, dice=dice, **keys))
    assert (game.decision, *zombies(game)) == (("order", "b1") if won else ("declare", "c1"))


def test_a_zombie_ability_adjusts_initiative():
    assert position("R R . A").snapshot()["status"]["zombie initiative"] == -2
    assert position("?|A", pogs={"runner": 1}).snapshot()["status"]["zombie initiative"] == -4
    assert rest(position("R|A", dice=[5, 8])).decision == "declare"


def test_the_winning_player_chooses_first_or_second():
    game = rest(position(BEHIND, dice=PLAYERS_FIRST * 2))
    assert zombies(play(game.clone(), "first")) == {"b1": "walker"}
    assert zombies(play(game, "second")) == {"c1": "walker"}
    assert (rest(game).turn, zombies(game)) == (3, {"c1": "walker"})


@pytest.mark.parametrize(("pace", "token"), [("stay", 0), ("walk", 2), ("run", 4)])
def test_a_character_who_does_not_attack_is_covering(pace, token):
    game = position("A . . z", pace, "end")
    assert (game.decision, character(game)["covering"], number(game, "fire d1")) == (
        "cover",
        token,
        3 + token,
    )
    assert game.legal_moves() == ["pass", "fire d1", "spread d1"]


def test_a_character_who_attacks_is_not_covering():
    game = position("A . . z", "stay", "fire d1", "end", dice=[2, 2, *PLAYERS_FIRST])
    assert (game.decision, character(game)["covering"]) == ("order", None)


def test_a_covering_attack_discards_the_token_and_can_stop_a_zombie():
    game = position("A . . R", "stay", "end", "pass", dice=[3, 2, *PLAYERS_FIRST])
    assert zombies(game) == {"c1": "runner"}  # asked again after each step
    play(game, "fire c1")
    assert (game.decision, zombies(game), character(game)["covering"]) == ("order", {"c1": "runner"}, None)


def test_covering_comes_before_a_zombie_attack_and_is_never_a_grenade():
    game = position("A z", "stay", "end", "melee b1", dice=[12, 3, *PLAYERS_FIRST])
    assert (zombies(game), character(game)["locked"]) == ({}, False)
    assert (
        position("A . . z", "stay", "end", dice=PLAYERS_FIRST, ann={"kit": ["grenade"]}).decision == "order"
    )


def test_covering_comes_before_initiative_if_a_kill_changes_the_roll():
    game = position("A . . . . . R", "stay", "end", "pass", "pass", "pass", dice=[12, 3, 5, 9])
    assert (game.turn, game.decision) == (1, "cover")
    assert play(game, "fire d1").decision == "order"


def test_covering_spread_fire_keeps_the_modifier():
    game = position(". . z\nA . z\n. . z", "walk", "end", "spread c2", dice=[2])
    assert [number(game, move) for move in game.legal_moves()] == [5, 5]


def test_a_covering_character_can_be_called_on_in_the_player_turn():
    game = position("A . . z\nB . . .", "activate ann", "stay", "end", dice=[12, 3])
    assert game.legal_moves() == ["activate bob", "call ann"]
    assert play(game, "activate bob", "walk", "call ann").seat == "ann"
    with pytest.raises(IllegalMove, match="cannot be a grenade"):
        game.play("throw E")
    assert not moves(play(game, "pass"), "call")  # until something has happened
    play(game, "move E", "call ann", "fire d1")
    assert (game.seat, game.snapshot()["status"]["MP"], zombies(game)) == ("bob", 3, {})


def test_a_covering_character_can_be_called_on_before_the_order_is_chosen():
    game = decline(position("A . . . . z", "stay", "end", dice=[*PLAYERS_FIRST, 12, 3]))
    assert game.legal_moves() == ["call ann", "first", "second"]
    assert game.snapshot()["status"]["phase"] == "initiative"
    assert play(game.clone(), "call ann", "pass").legal_moves() == ["first", "second"]
    play(game, "call ann", "fire e1")
    assert (game.turn, game.legal_moves(), zombies(game)) == (2, ["first", "second"], {})


def test_a_token_lasts_until_the_next_player_turn():
    game = decline(position("A . . . . z", "stay", "end", dice=PLAYERS_FIRST))
    assert play(game, "first").decision == "cover"  # its last chance
    assert (play(game, "pass").decision, character(game)["covering"]) == ("declare", None)
    game = position("A . . . . z", "stay", "end", "pass", dice=ZOMBIES_FIRST)
    assert (game.turn, game.decision, character(game)["covering"]) == (2, "cover", 0)


def test_enough_characters_must_escape():
    game = position("A x\nB .\nC x", "activate ann", "walk", "move E", survivors=2)
    assert (game.result, character(game)["status"]) == (None, "escaped")
    play(game, "activate cat", "run", "move E")
    assert (game.result, game.snapshot()["cause"]) == ("heroes", "escape")
    assert set(game.rewards().values()) == {1}


def test_the_game_is_lost_when_too_few_are_left():
    game = position("A B z", "activate ann", "stay", "fire c1", dice=[2, 12], survivors=2, bob={"wounds": 2})
    assert (game.result, game.snapshot()["cause"]) == ("infected", "overrun")


@pytest.mark.parametrize(
    ("picture", "end"), [("A . x", ("infected", "turn-limit")), ("A .", ("heroes", "held-out"))]
)
def test_the_last_round_decides_by_the_goal(picture, end):
    game = rest(position(picture, turn_limit=1))
    assert (game.result, game.snapshot()["cause"]) == end
