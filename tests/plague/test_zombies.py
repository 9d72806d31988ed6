"""The zombie player's turn and cards."""

import numpy as np
import pytest

from support.plague_positions import human, moves, play, position, zombies
from zwar_env import Game
from zwar_env.kit.render.board import is_acting

FIELD = "A . . . . . . . .", *[". . . . . . . . ."] * 5


def horde(*rows, **keys):
    return position(*rows, first="zombies", **keys)


def test_the_set_up_scales_with_the_humans():
    game = Game("plague-house", 3, hand_size=0)
    while game.decision == "place":
        game.step(game.bot_action())
    assert len(zombies(game)) == 8
    assert game.snapshot()["status"]["zombie limit"] == 16
    assert Game("plague-house", 3).snapshot()["hand_sizes"] == {"director": 12}
    assert len({human(Game("plague-house", seed), "ada")["at"] for seed in range(20)}) > 3


def test_a_zombie_a_turn_is_added_up_to_the_limit_and_acts_at_once():
    game = play(horde(*FIELD, opening=1, spawns=1, zombie_limit=2, dice=[6, 3]), "place i6")
    play(game, "move N, end, end, place i1, end, end, end")
    assert zombies(game) == ["i1", "i5"]
    assert (game.turn, game.decision) == (3, "zombie")


def test_a_zombie_is_placed_on_the_rolled_sheet_four_squares_off():
    assert moves(horde(*FIELD, opening=1, dice=[2]), "place") == [
        "d2",
        "d3",
        "e1",
        "e2",
        "e3",
        "f1",
        "f2",
        "f3",
    ]
    assert "h5" in moves(horde(*FIELD, opening=1, dice=[6]), "place")
    assert "h5" not in moves(horde(*FIELD, opening=1, dice=[6], place_at_borders=True), "place")


def test_no_zombie_is_placed_in_a_humans_room():
    game = horde("A r r r r r rDr r", "r r r r r r r|r r", indoors="A", opening=1, dice=[2])
    assert moves(game, "place") == ["h1", "i1"]  # sheet 2 is all in the room, so sheet 3 takes the zombie


def test_zombies_have_two_ap_in_any_order():
    game = play(horde("Z . . . . A . . . Z"), "activate j1, move W, activate a1, move E, move E, move W")
    assert zombies(game) == ["c1", "h1"]
    assert game.seat == "al"


def test_a_picture_marks_the_active_zombie_alone():
    state = play(horde("Z . . A . . Z"), "activate g1").snapshot()
    assert [figure["at"] for figure in state["figures"] if is_acting(figure, state)] == ["g1"]


def test_obstacles_cost_a_zombie_two():
    assert play(horde("ZW. . . A"), "move E").seat == "al"
    assert moves(play(horde("Z . b . A"), "move E"), "move") == ["W"]


def test_zombies_pass_zombies_but_not_humans():
    assert zombies(play(horde("Z Z . . A"), "move E")) == ["b1", "c1"]
    assert moves(horde("Z Z Z . A"), "move") == moves(horde("Z A ."), "move") == []


@pytest.mark.parametrize(("row", "reached"), [("ZWA", True), ("ZDA", True), ("Z|A", False)])
def test_zombies_attack_through_doors_and_windows(row, reached):
    assert bool(moves(horde(row), "attack")) == reached


def test_a_zombies_oops_ends_its_turn():
    assert play(horde("Z A", dice=[1]), "attack al").seat == "al"
    assert human(play(horde("Z A", dice=[2, 5]), "attack al, attack al"))["lives"] == 3


def test_a_charge_is_a_free_attack():
    game = play(horde("Z . . A", dice=[5]), "move E, move E")
    assert sorted(game.legal_moves()) == ["attack al", "end"]
    assert human(play(game, "attack al"))["lives"] == 3
    assert game.seat == "al"


def test_the_unconscious_die_without_a_roll_and_rise_with_four_ap():
    game = play(horde("Z A . . . . . B", al={"lives": 1}, dice=[6]), "attack al, attack al")
    assert human(game)["fate"] == "killed"
    assert zombies(game) == ["a1"]
    risen = play(game, "end").snapshot()["zombies"][1]
    assert (risen["at"], risen["ap"], risen["recent"]) == ("b1", 4, True)


def test_the_zombies_win_when_all_are_dead_or_time_runs_out():
    assert play(horde("Z A", al={"lives": 1}, dice=[6]), "attack al, attack al").result == "infected"
    assert play(position("A .", turn_limit=1), "end").snapshot()["cause"] == "turn-limit"


def test_cards():
    game = play(horde(*FIELD, hand=["horde", "dread"], zombie_limit=0, dice=[6]), "play horde, place i6")
    assert zombies(game) == ["i6"]
    assert moves(game, "play") == []
    assert play(horde("Z . . A", hand=["lurch"]), "play lurch").snapshot()["zombies"][0]["ap"] == 4
    assert human(play(horde("Z A", hand=["frenzy"], dice=[4]), "play frenzy, attack al"))["lives"] == 3
    assert play(horde("ZDA", hand=["batter"], barricades=["a1 E"]), "play batter").snapshot()["edges"] == {}
    game = play(horde("Z Z . A", hand=["darkness"], al={"items": ["pistol"]}), "play darkness, end, end")
    assert moves(game, "attack") == ["b1"]
    assert human(play(horde("Z A", hand=["dread"]), "play dread, end"))["ap"] == 3


def test_the_hand_is_secret():
    def holding(card, other):
        return horde("Z|A .", hand=[card], zombie_deck={other: 1})

    one, other = holding("batter", "frenzy"), holding("frenzy", "batter")
    assert one.seat == other.seat == "director"  # asked, although one of them has nothing to play
    assert one.snapshot("director")["hand"] == ["batter"]
    assert not np.array_equal(one.observe()["features"], other.observe()["features"])
    for _ in range(2):
        assert one.snapshot("al") == other.snapshot("al")
        assert one.events == other.events
        assert all(np.array_equal(seen, other.observe("al")[key]) for key, seen in one.observe("al").items())
        one.play("end")
        other.play("end")

    def hands(game, seat):
        return [game.resample(seat, seed).snapshot("director")["hand"][0] for seed in range(20)]

    assert hands(one, "al") == hands(other, "al")
    assert set(hands(one, "al")) == {"batter", "frenzy"}
    assert set(hands(one, "director")) == {"batter"}
