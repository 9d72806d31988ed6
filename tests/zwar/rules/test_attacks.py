"""Attacking: line of sight, quick and aimed fire, melee, executions and assassinations."""

import pytest

from support.positions import can, hero, infected, options, play, position

KATANA = {"kit": ["katana"]}
ROUND_A_CORNER = """
    +-+-+-+-+
    |. . . <|
    + +-+-+-+
    |S|# # #|
    +-+-+-+-+
"""


def test_only_the_active_weapon_attacks_and_it_changes_once_a_turn():
    game = position("S . . <", sam={"kit": ["bat", "pistol"]})
    assert not options(game, "fire")
    play(game, "equip pistol")
    assert (hero(game, "sam", "ap"), options(game, "fire"), options(game, "equip")) == (4, {"d1"}, set())
    assert can(play(game, "fire d1", "end", dice=[8]), "equip bat")


def test_heroes_never_attack_heroes():
    game = position("S K", "activate sam")
    assert not options(game, "fire") | options(game, "aim") | options(game, "melee")


def test_example_infected_heroes_and_walls_block_a_shot():
    drawing = """
        +-+-+-+-+-+
        |> K S < <|
        + + + + + +
        |. . . . .|
        + + +-+ + +
        |^ . ^ . ^|
        +-+-+-+-+-+
    """
    assert options(position(drawing, "activate sam"), "fire") == {"d1", "a3", "e3"}


def test_a_closed_door_blocks_sight_and_an_open_one_does_not():
    game = position("+-+-+-+\n|SD. <|\n+-+-+-+")
    assert not options(game, "fire")
    assert options(play(game, "open E"), "fire") == {"c1"}


def test_prone_figures_never_block_sight():
    assert options(position("S K z <", "activate sam", kat={"prone": True}), "fire") == {"c1", "d1"}


def test_a_figure_blocks_only_a_line_through_the_inside_of_its_square():
    assert options(position("S < .\n^ . ^\n. . ^"), "fire") == {"b1", "a2", "c3"}


def test_a_shot_passes_a_vertex_unless_both_ways_round_are_shut():
    assert options(position("+-+-+\n|S #|\n+ + +\n|. <|\n+-+-+"), "fire") == {"b2"}
    assert not options(position("+-+-+\n|S #|\n+ + +\n|# <|\n+-+-+"), "fire")


@pytest.mark.parametrize(("die", "left"), [(1, ["d1"]), (3, ["d1"]), (5, ["d1 prone"]), (6, []), (8, [])])
def test_quick_fire_misses_knocks_down_or_kills(die, left):
    assert infected(position("S . . <", "fire d1", dice=[die])) == left


def test_example_quick_fire():
    game = position("S . . <", "fire d1", dice=[7], sam={"ammo": {"pistol": 9}})
    assert (infected(game), hero(game, "sam", "ap", "ammo")) == ([], (3, {"pistol": 8}))


def test_example_move_then_quick_fire():
    game = position(ROUND_A_CORNER)
    assert not options(game, "fire")
    play(game, "move N", "fire d1", dice=[6])
    assert (infected(game), hero(game, "sam", "ap")) == ([], 3)


def test_only_the_very_next_attack_is_free_after_a_move():
    assert hero(position("S . . . <", "move E", "fire e1", "fire e1", dice=[1, 1]), "sam", "ap") == 2
    assert hero(position("S . . . <", "move E", "aim e1", dice=[1]), "sam", "ap") == 1
    game = position("S . . . . . <", *["move E"] * 4, "fire g1", dice=[1])
    assert not options(game, "fire")


@pytest.mark.parametrize(("die", "left"), [(1, ["d1"]), (8, [])])
def test_example_quick_fire_then_move_whatever_the_roll(die, left):
    drawing = """
        +-+-+-+-+
        |S . . <|
        + +-+-+-+
        |. . . ^|
        +-+-+-+-+
    """
    game = position(drawing, "withdraw S", dice=[die])  # the one target in sight needs no naming
    assert (infected(game), hero(game, "sam", "at", "ap")) == ([*left, "d2"], ("a2", 3))


def test_a_withdrawal_commits_to_an_attack_from_the_starting_square():
    game = position("> . S . <", "withdraw E")
    assert game.legal_moves() == ["fire a1", "fire e1"]
    assert hero(play(game, "fire a1", dice=[1]), "sam", "at", "ap") == ("d1", 3)
    assert not options(position(". S ."), "withdraw")


def test_example_aimed_fire_adds_two():
    game = position("S . . <", "aim d1", dice=[4], sam={"ammo": {"pistol": 9}})
    assert (infected(game), hero(game, "sam", "ap", "ammo")) == ([], (2, {"pistol": 8}))
    assert infected(position("S . . <", "aim d1", dice=[3])) == ["d1 prone"]


def test_an_emptied_gun_is_discarded():
    game = position("S . . <", "fire d1", dice=[1], sam={"ammo": {"pistol": 1}})
    assert hero(game, "sam", "kit", "active", "ammo") == ([], [], {})


def test_example_melee_is_blocked_by_closed_doors_doorways_and_distance():
    drawing = """
        +-+-+-+-+
        |r v v r|
        +-+D+d+-+
        |> K . <|
        + + + + +
        |. . ^ .|
        +-+-+-+-+
    """
    assert options(position(drawing, kat=KATANA), "melee") == {"a2", "c3"}


def test_example_melee_is_blocked_by_walls_and_corners_where_a_shot_is_not():
    drawing = """
        +-+-+-+
        |. v v|
        + + + +
        |> K|<|
        +-+-+-+
    """
    game = position(drawing)
    assert options(game, "melee") == {"b1", "a2"}
    assert options(game, "fire") == {"b1", "a2", "c1"}


def test_example_melee():
    game = position("K <", "melee b1", dice=[7], kat=KATANA)
    assert (infected(game), hero(game, "kat", "ap", "kit")) == ([], (3, ["katana"]))


def test_example_move_then_melee():
    game = position("K . <", kat=KATANA)
    assert not options(game, "melee")
    play(game, "move E", "melee c1", dice=[6])
    assert (infected(game), hero(game, "kat", "ap")) == ([], 3)


def test_example_melee_then_move():
    game = position(". K < .", "withdraw W", dice=[2], kat=KATANA)  # the one attack needs no naming
    assert (infected(game), hero(game, "kat", "at", "ap")) == (["c1"], ("a1", 3))


@pytest.mark.parametrize("kit", [[], ["pistol", "katana"]])
def test_without_an_active_melee_weapon_a_hero_strikes_unarmed(kit):
    game = position("K <", "melee b1", dice=[7], kat={"kit": kit})
    assert infected(game) == ["b1 prone"]
    assert game.snapshot()["counts"]["rounds"] == 0
    assert infected(play(game, "melee b1", dice=[8])) == []


def test_a_knockdown_does_nothing_to_a_prone_infected():
    game = position("S . z", "fire c1", dice=[5])
    assert infected(game) == ["c1 prone"]
    assert infected(play(game, "fire c1", dice=[6])) == []


@pytest.mark.parametrize(("kit", "rounds"), [(["pistol"], 1), (["katana"], 0)])
def test_an_execution_costs_two_ap_and_no_die(kit, rounds):
    game = position("S z", "execute b1", sam={"kit": kit})
    assert (infected(game), hero(game, "sam", "ap"), game.snapshot()["counts"]["rounds"]) == ([], 2, rounds)


def test_an_execution_needs_a_weapon_and_a_prone_neighbour():
    assert options(position("> S z z"), "execute") == {"c1"}
    for kit in [], ["grenade"]:
        assert not options(position("S z", sam={"kit": kit}), "execute")


def test_only_a_gun_executes_across_a_corner():
    drawing = "+-+-+\n|S #|\n+ + +\n|. z|\n+-+-+"
    assert can(position(drawing), "execute b2")
    assert not can(position(drawing, sam=KATANA), "execute b2")


def test_example_assassination():
    game = position("S . >", "move E", "fire c1", sam={"ammo": {"pistol": 9}})
    assert (infected(game), hero(game, "sam", "ap", "ammo")) == ([], (3, {"pistol": 8}))


def test_a_melee_weapon_assassinates_and_bare_hands_do_not():
    assert infected(position("K >", "melee b1", kat=KATANA)) == []
    assert infected(position("K >", "melee b1", dice=[1])) == ["b1"]


def test_only_a_quick_attack_from_directly_behind_assassinates():
    assert infected(position("S .\n. >", "fire b2", dice=[1])) == ["b2"]
    assert infected(position("S . >", "fire c1", dice=[1])) == ["c1"]
    assert infected(position("S >", "aim b1", dice=[1])) == ["b1"]


def test_a_hero_who_stood_abreast_of_the_target_has_been_seen():
    assert infected(position(". S\n. >", "move SW", "fire b2", dice=[1])) == ["b2"]
    game = position("S . .\n. . .\n. > .", "sprint", "move E", "move SW", "move S", "fire b3", dice=[1])
    assert infected(game) == ["b3"]


def test_the_forward_arc_sees_nothing_through_a_wall():
    drawing = """
        +-+-+-+
        |. S .|
        + +-+-+
        |. > .|
        +-+-+-+
    """
    assert infected(position(drawing, "move W", "move S", "fire b2")) == []


def test_automatic_kills_remove_a_larger_infected_outright():
    assert infected(position("S >", "fire b1", kinds={"b1": "brute"})) == []
    assert infected(position("S z", "execute b1", kinds={"b1": "brute"})) == []
