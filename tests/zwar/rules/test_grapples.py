"""Grabbing, biting, grapples and grab zones."""

import pytest

from support.positions import can, hero, infected, options, play, position

KATANA = {"kit": ["katana"]}
GRAPPLED = {"grapplers": 1}
FACE_TO_FACE = """
    . . . .
    . K < .
    . . . .
"""


def condition(game, name="sam"):
    return hero(game, name, "prone", "grapplers", "stage")


@pytest.mark.parametrize(
    ("dice", "after"), [([5], (False, 0, 0)), ([4, 5], (True, 1, 0)), ([4, 4, 8], (True, 1, 1))]
)
def test_grab_and_bite_tests_fail_on_one_to_four(dice, after):
    game = position("S <", "end", dice=dice)
    assert (condition(game), infected(game)) == (after, [] if after[0] else ["b1"])


def test_a_grab_costs_no_movement():
    assert infected(position("S . . . . <", "end", dice=[8])) == ["b1"]


def test_no_grab_across_a_corner_or_a_closed_door():
    assert infected(position("+-+-+\n|S #|\n+ + +\n|. <|\n+-+-+", "end", dice=[8])) == ["a2"]
    game = position("+-+-+\n|SD<|\n+-+-+", "end", dice=[8])
    assert game.snapshot()["doors"] == {"b1 W": "open"}


def test_a_prone_hero_takes_no_grab_test():
    assert condition(position("S . <", "end", dice=[5], sam={"prone": True})) == (True, 1, 0)


def test_an_infected_between_two_heroes_grabs_the_lower_roll():
    game = position("K ^ S", "activate sam", "end", "end", dice=[6, 3, 1, 8])
    assert (condition(game, "kat"), condition(game)) == ((False, 0, 0), (True, 1, 0))


def test_example_three_zombies():
    drawing = """
        . . # # #
        S . < < <
        . . # # #
    """
    # The first is held off. The others pass through it: a takedown and a bite, then a bite with no grab test.
    game = position(drawing, "end", dice=[6, 3, 2, 4, 8])
    assert (condition(game), infected(game)) == ((True, 2, 2), ["b2"])


def test_every_grappler_bites_as_the_infected_move_begins():
    game = position("S . . <", "end", dice=[1, 8, 1, 8, 8], sam={"grapplers": 3})
    assert condition(game) == (True, 4, 2)


def test_tests_vary_with_the_kind_of_infected():
    game = position("S <", "end", dice=[6, 5, 8], kinds={"b1": "brute"})
    assert condition(game) == (True, 1, 1)


def test_a_grappled_hero_has_four_actions_and_attacks_only_grapplers():
    game = position("K S . <", "activate sam", sam={**GRAPPLED, "kit": ["pistol", "bat"]})
    assert set(game.legal_moves()) == {"fire b1", "melee b1", "sweep E", "equip bat", "equip none", "end"}


def test_in_a_grapple_a_kill_frees_the_hero_and_a_knockdown_does_nothing():
    game = position("S .", "fire a1", dice=[5], sam=GRAPPLED)
    assert condition(game) == (True, 1, 0)
    play(game, "melee a1", dice=[8])
    assert condition(game) == (True, 0, 0)
    assert can(game, "stand")


def test_a_sweep_lays_a_grappler_on_a_free_square_until_the_end_phase():
    game = position("z S .", sam={"grapplers": 2})
    assert options(game, "sweep") == {"E"}
    play(game, "sweep E")
    assert (hero(game, "sam", "ap", "grapplers"), infected(game)) == ((2, 1), ["a1 prone", "c1 prone"])
    assert not options(game, "sweep")
    assert infected(play(game, "end", dice=[8])) == ["a1", "c1"]


def test_only_a_neighbour_attacks_or_executes_another_heros_grappler():
    game = position("K . S", "activate kat", sam=GRAPPLED)
    assert not options(game, "fire")
    play(game, "move E")
    assert all(can(game, f"{verb} c1") for verb in ("fire", "aim", "melee", "execute"))
    assert condition(play(game, "execute c1")) == (True, 0, 0)


def test_unlike_grapplers_are_told_apart():
    game = position("> S <", "end", dice=[1, 8, 8], kinds={"c1": "brute"})
    assert options(game, "fire") == {"b1", "b1#2"}
    play(game, "fire b1", dice=[8])
    assert [unit["kind"] for unit in game.snapshot()["grapplers"]] == ["brute"]


@pytest.mark.parametrize("direction", ["N", "S", "NE", "SE"])
def test_example_a_step_within_a_grab_zone_is_tested(direction):
    game = position(FACE_TO_FACE, f"move {direction}", "pass", dice=[4])
    assert hero(game, "kat", "ap", "prone", "grapplers", "stage") == (3, True, 1, 0)
    assert condition(position(FACE_TO_FACE, f"move {direction}", "pass", dice=[5]), "kat") == (False, 0, 0)


def test_example_entering_or_leaving_a_grab_zone_is_not_tested():
    game = position(FACE_TO_FACE, "move W", "move NE", "move W")
    assert hero(game, "kat", "at", "ap") == ("a1", 1)


def test_the_three_squares_behind_are_no_part_of_the_zone():
    assert can(position(FACE_TO_FACE.replace("<", ">"), "move N", "move E"), "end")


def test_example_a_doorway_blocks_the_zone():
    drawing = """
        +-+-+-+
        |r v r|
        +-+d+-+
        |. S .|
        +-+-+-+
    """
    assert can(position(drawing, "move E", "move W"), "end")


def test_a_prone_infected_has_no_zone():
    assert can(position(FACE_TO_FACE.replace("<", "z"), "move S"), "end")


@pytest.mark.parametrize(("dice", "left"), [([2, 5], ["c2"]), ([4], ["c2 prone"]), ([6], [])])
def test_example_move_and_melee_in_a_zone_is_tested_only_after_a_miss(dice, left):
    game = position(FACE_TO_FACE, "move N", kat=KATANA)
    assert game.legal_moves() == ["pass", "melee c2"]
    play(game, "melee c2", dice=dice)
    assert (infected(game), hero(game, "kat", "ap", "prone")) == (left, (3, False))


def test_a_withdrawal_in_a_zone_is_tested_after_the_attack():
    game = position(FACE_TO_FACE, "withdraw N", dice=[2, 1], kat=KATANA)
    assert hero(game, "kat", "at", "grapplers") == ("b1", 1)
    assert hero(position(FACE_TO_FACE, "withdraw N", dice=[6], kat=KATANA), "kat", "at") == "b1"


def test_a_failed_test_ends_a_sprint_or_a_dive_on_the_new_square():
    game = position(FACE_TO_FACE, "sprint", "move N", dice=[1])
    assert (hero(game, "kat", "at", "ap", "grapplers"), options(game, "move")) == (("b1", 2, 1), set())
    game = position(". v . .\nK . . .", "dive E", dice=[1])
    assert hero(game, "kat", "at", "grapplers") == ("b2", 1)


def test_a_crawl_in_a_zone_is_tested():
    assert condition(position(FACE_TO_FACE, "crawl N", dice=[5], kat={"prone": True}), "kat") == (True, 0, 0)


def test_each_zone_is_tested_in_reading_order_until_one_fails():
    drawing = "> . <\n. K ."
    assert infected(position(drawing, "move N", "pass", dice=[1])) == ["c1"]
    assert infected(position(drawing, "move N", "pass", dice=[8, 1])) == ["a1"]


def test_the_bite_after_a_failed_zone_test_waits_for_the_infected_move():
    game = position(FACE_TO_FACE, "move N", "pass", dice=[1])
    assert condition(play(game, "end", dice=[1, 8]), "kat") == (True, 1, 1)
