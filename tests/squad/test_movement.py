"""Activations, movement actions, locks and searching."""

import pytest

from support.squad_positions import PLAYERS_FIRST, character, moves, number, play, position, zombies
from zwar_env import IllegalMove

FIELD = """
    . . .
    . A .
    . . .
"""
LANE = "A . . . . . . . . ."
MOVEMENT = ("move", "face", "open", "close", "ready", "give")


def costs(game, verb):
    return {move.split()[1]: each.cost for move, each in game.move_details().items() if move.startswith(verb)}


def test_the_player_chooses_the_order_of_activation():
    game = position("A B C")
    assert game.legal_moves() == ["activate ann", "activate bob", "activate cat"]
    assert play(game, "activate cat").seat == "cat"
    assert moves(play(game, "stay", "end"), "activate") == {"activate ann", "activate bob"}


@pytest.mark.parametrize(("pace", "square"), [("stay", "a1"), ("walk", "e1"), ("run", "i1")])
def test_an_activation_gives_0_4_or_8_points(pace, square):
    game = position(LANE, pace)
    while "move E" in game.legal_moves():
        game.play("move E")
    assert (character(game)["at"], game.legal_moves()) == (square, ["end"])


def test_costs_vary_between_walking_and_running():
    walking, running = position(FIELD, "walk"), position(FIELD, "run")
    assert costs(walking, "move") == {"E": 1, "NE": 2, "SE": 2, "N": 2, "S": 2, "W": 2, "NW": 3, "SW": 3}
    assert costs(running, "move") == {"E": 1, "NE": 2, "SE": 2, "N": 3, "S": 3}
    assert costs(walking, "face") == {"N": 1, "S": 1, "W": 1}
    assert costs(running, "face") == {"N": 2, "S": 2, "W": 3}
    assert costs(play(running, "face N"), "move")["N"] == 1
    assert costs(position("A r", "walk"), "move") == {"E": 2}
    assert costs(position("A r", "run", movement={"forward": [1, 4]}), "move") == {"E": 6}


def test_figures_walls_and_obstacles_block_steps():
    game = position(". o .\nB A|.\n. . z", "activate ann", "walk", stunned=["c3"])
    assert moves(game, "move") == {"move S", "move SW"}


def test_movement_may_come_before_and_after_the_attack():
    game = position("A . . . z .", "walk", "move E", "fire e1", "move E", dice=[3, 3])
    assert character(game)["at"] == "c1"
    with pytest.raises(IllegalMove, match="ann has attacked already"):
        game.play("fire e1")


def test_a_zone_of_control_takes_the_remaining_points():
    picture = "A . . .\n. . z ."
    game = position(picture, "run", "move E")
    assert game.snapshot()["status"]["MP"] == 7  # diagonally next to it
    assert not moves(play(game, "move E"), *MOVEMENT)
    assert "move E" in position(picture, "run", "move E", "move E", stunned=["c2"]).legal_moves()
    walled = position("A . . .\n+ + +-+ +\n. . z .", "run", "move E", "move E")
    assert "move E" in walled.legal_moves()
    assert "move E" in position("A . .\nz . .", "run", "move E").legal_moves()  # leaving one is free


def test_doors_are_opened_and_closed_from_an_adjacent_square():
    game = position("A .D. .", "walk")
    assert not moves(game, "open", "close")
    assert moves(play(game, "move E"), "open", "close", "move") == {"open E", "move W"}
    assert play(game, "open E", "move E").snapshot()["edges"] == {"c1 W": "open door"}
    assert play(game, "close W").snapshot()["edges"] == {}


def test_gear_is_passed_to_an_adjacent_character():
    game = position("A B\n. C", "activate ann", "walk", ann={"kit": ["rifle", "spear"]})
    assert moves(game, "give") == {"give bob"}
    assert play(game, "give bob").legal_moves() == ["gear ammo", "gear rifle", "gear spear"]
    play(game, "gear rifle", "give bob", "gear ammo")
    ann, bob = character(game), character(game, "bob")
    assert (ann["readied"], ann["kit"], ann["ammo"]) == ("unarmed", ["spear"], 2)
    assert (bob["readied"], bob["kit"], bob["ammo"]) == ("pistol", ["pistol", "rifle"], 4)
    assert game.snapshot()["status"]["MP"] == 2
    assert not moves(position("A|B", "activate ann", "walk"), "give")
    assert not moves(position("A B", "activate ann", "walk", ann={"kit": []}, bob={"ammo": 9}), "give")


def test_only_the_readied_weapon_attacks():
    game = position("A . . z", "walk", ann={"kit": ["machete", "rifle"]})
    with pytest.raises(IllegalMove, match="no firearm readied"):
        game.play("fire d1")
    assert number(play(game, "ready rifle"), "fire d1") == 2 + 1


def test_a_locked_character_may_attack_but_take_no_movement_action():
    game = position("BDA z", "activate ann", "walk", ann={"locked": True, "kit": ["pistol", "spear"]})
    assert game.legal_moves() == ["end", "break", "melee c1"]
    with pytest.raises(IllegalMove, match="ann is locked"):
        game.play("open W")


@pytest.mark.parametrize(("die", "free"), [(7, False), (8, True), (12, True)])
def test_breaking_a_lock_is_free_and_does_no_damage(die, free):
    game = position(". A z", "walk", dice=[die], ann={"locked": True})
    assert number(game, "break") == 6 + 1 + 1  # the pistol's H2H, walking, locked
    play(game, "break")
    assert (character(game)["locked"], zombies(game)) == (not free, {"c1": "walker"})
    assert moves(game, "break", "melee", "move") == {"melee c1", *["move W"] * free}


@pytest.mark.parametrize(("die", "locked"), [(6, True), (7, False), (10, False)])
def test_killing_or_stunning_the_zombie_removes_the_lock(die, locked):
    game = position("A z", "stay", "melee b1", dice=[die, 3], ann={"locked": True})
    assert character(game)["locked"] == locked


def test_a_search_takes_the_whole_activation():
    search = {"squares": ["a1", "b1", "a2", "b2"], "finds": {"rifle": 4}}
    game = position("A o\n. .", "search", dice=PLAYERS_FIRST * 2, search=search)
    assert game.legal_moves() == ["search E", "search S", "search here"]
    ann = character(play(game, "search E"))
    assert (game.turn, ann["kit"], ann["covering"]) == (2, ["pistol", "rifle"], None)
    assert play(game, "first", "search").legal_moves() == ["search S", "search here"]


def test_searching_needs_the_scenario_and_no_lock():
    search = {"squares": ["a1"], "finds": {"ammo": 1}}
    assert "search" not in position(". A z").legal_moves()
    assert "search" not in position(".|A z", search=search).legal_moves()
    assert "search" not in position(". A z", search=search, ann={"locked": True}).legal_moves()
    assert character(position(". A", "search", dice=PLAYERS_FIRST, search=search))["ammo"] == 4


def test_finds_are_drawn_from_those_that_are_left():
    search = {"squares": ["a1", "c1"], "finds": {"ammo": 2, "nothing": 1}}
    game = position("A B .", "activate ann", "search", explicit=True, search=search)
    assert game.chance_outcomes() == {0: 2 / 3, 12: 1 / 3}
    game.resolve(0)
    assert play(game, "search").chance_outcomes() == {0: 1 / 2, 12: 1 / 2}
