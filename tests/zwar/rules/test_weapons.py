"""Weapons and equipment."""

import pytest

from support.positions import can, hero, infected, options, play, position

RANGE = "S . . <"
BRUTE = {"d1": "brute"}
GRENADE = {"kit": ["grenade"]}


def armed(*kit, **more):
    return {"kit": list(kit), **more}


def wounds(game):
    return [unit["wounds"] for unit in game.snapshot()["infected"]]


def test_a_hero_starts_with_the_kit_of_the_hero_card():
    heroes = [{"name": "cole", "at": "a1"}, {"name": "sam", "at": "b1"}]
    game = position(". .", heroes=heroes)
    assert {"grenade", "armour"} <= set(hero(game, "cole", "kit"))
    assert hero(game, "sam", "active", "ammo") == (["pistol"], {"pistol": 15})


@pytest.mark.parametrize(
    "weapon", ["pistol", "magnum", "shotgun", "rifle", "grenade", "katana", "axe", "bat", None]
)
@pytest.mark.parametrize(("die", "left"), [(1, ["b1"]), (8, [])])
def test_with_every_weapon_one_misses_and_eight_kills(weapon, die, left):
    game = position("S <", sam=armed(weapon) if weapon else armed())
    attack = next(move for move in ("fire b1", "throw b1", "melee b1") if can(game, move))
    assert infected(play(game, attack, dice=[die])) == left


@pytest.mark.parametrize("gun", ["pistol", "rifle"])
def test_example_a_semi_automatic_keeps_its_aim_for_two_quick_shots(gun):
    game = position(RANGE, "aim d1", "fire d1", dice=[1, 2], sam=armed(gun))
    assert infected(game) == ["d1 prone"]
    assert infected(play(game, "fire d1", dice=[4])) == []


def test_the_aim_survives_movement():
    assert infected(position(RANGE, "aim d1", "move E", "fire d1", dice=[1, 4])) == []


def test_the_aimed_pistol_of_two_keeps_its_bonus_and_the_other_has_none():
    game = position(RANGE, "pair pistol", "aim d1", dice=[1], sam=armed("pistol", "pistol"))
    assert infected(play(game.clone(), "dual d1", dice=[4, 1])) == []
    assert infected(play(game, "dual d1", dice=[1, 3])) == ["d1"]
    assert game.move_details()["fire d1"].odds["kill"] == 5 / 8


def test_a_burst_has_no_aim_and_cancels_none():
    game = position(RANGE, "aim d1", "burst d1", dice=[1, 2, 2, 2], sam=armed("rifle"))
    assert infected(game) == ["d1"]
    assert infected(play(game, "fire d1", dice=[2])) == ["d1 prone"]


@pytest.mark.parametrize(("between", "dice"), [(["fire a1"], [1]), (["equip pistol"], [])])
def test_a_new_target_or_a_change_of_weapon_cancels_the_aim(between, dice):
    game = position(
        "> . S . <", "aim e1", *between, "fire e1", dice=[1, *dice, 3], sam=armed("rifle", "pistol")
    )
    assert infected(game) == ["a1", "e1"]


def test_the_aim_ends_with_the_activation():
    game = position("S . . . . . . <", "aim h1", "alert E", "fire g1", dice=[1, 3])
    assert infected(game) == ["f1"]


def test_a_single_shot_weapon_keeps_no_aim():
    game = position(RANGE, "aim d1", "fire d1", dice=[1, 2], sam=armed("shotgun"))
    assert infected(game) == ["d1 prone"]


def test_the_shotgun_reaches_six_squares_by_the_larger_offset():
    drawing = "S . . . . . . <\n. . . . . . . .\n. . . . . . . .\n. . . . . . < ."
    assert options(position(drawing, sam=armed("shotgun")), "fire") == {"g4"}
    assert can(position("S" + " ." * 62 + " <"), "fire bl1")


@pytest.mark.parametrize(("dice", "left"), [([1, 2, 3], ["d1"]), ([1, 5, 1], ["d1 prone"]), ([8, 1, 4], [])])
def test_full_auto_fires_three_rounds_at_one_target(dice, left):
    game = position(RANGE, "burst d1", dice=dice, sam=armed("rifle", ammo={"rifle": 10}))
    assert (infected(game), hero(game, "sam", "ap", "ammo")) == (left, (3, {"rifle": 7}))


def test_a_burst_needs_a_full_auto_gun_with_three_rounds():
    assert not options(position(RANGE, sam=armed("rifle", ammo={"rifle": 2})), "burst")
    assert not options(position(RANGE), "burst")


def test_the_mode_of_fire_is_chosen_for_each_shot_on_alert():
    game = position("S . . . . . . <", "alert E", "burst g1", dice=[1, 1, 1], sam=armed("rifle"))
    assert game.legal_moves() == ["pass", "fire f1", "burst f1"]


def test_each_kill_roll_is_a_kill_point_against_larger_infected():
    game = position(RANGE, "burst d1", dice=[6, 4, 7], sam=armed("rifle"), kinds=BRUTE)
    assert (infected(game), wounds(game)) == (["d1 prone"], [2])
    assert wounds(play(game, "end")) == [2]
    assert infected(play(game, "fire d1", dice=[6])) == []


def test_two_pistols_are_readied_with_one_change():
    game = position(RANGE, "equip pistol", "pair magnum", sam=armed("bat", "pistol", "magnum"))
    assert hero(game, "sam", "active", "changes") == (["pistol", "magnum"], 1)
    assert not options(position(RANGE, sam=armed("pistol", "shotgun")), "pair")
    assert not options(position(RANGE, sam=armed("pistol", "pistol")), "dual")


def test_each_of_two_pistols_rolls_on_its_own_card():
    both = armed("pistol", "magnum")
    game = position(RANGE, "pair magnum", "dual d1", dice=[5, 1], sam=both)
    assert (infected(game), hero(game, "sam", "ap", "ammo")) == (
        ["d1 prone"],
        (3, {"pistol": 14, "magnum": 5}),
    )
    assert infected(position(RANGE, "pair magnum", "dual d1", dice=[1, 5], sam=both)) == []
    assert wounds(position(RANGE, "pair magnum", "dual d1", dice=[6, 6], sam=both, kinds=BRUTE)) == [2]


def test_either_pistol_fires_or_aims_alone():
    game = position(RANGE, "pair magnum", "offhand", sam=armed("pistol", "magnum"))
    assert game.legal_moves() == ["fire d1", "aim d1"]
    play(game, "aim d1", dice=[3])
    assert (infected(game), hero(game, "sam", "ammo")) == ([], {"pistol": 15, "magnum": 5})


def test_one_or_both_pistols_fire_on_alert():
    game = position("S . . . . . . <", "pair magnum", "alert E", sam=armed("pistol", "magnum"))
    assert set(game.legal_moves()) == {"pass", "offhand", "fire g1", "dual g1"}
    assert hero(play(game, "offhand", dice=[5]), "sam", "ammo") == {"pistol": 15, "magnum": 5}


def test_when_one_pistol_is_empty_the_other_stays_active():
    game = position(
        RANGE, "pair magnum", "dual d1", dice=[1, 1], sam=armed("pistol", "magnum", ammo={"pistol": 1})
    )
    assert (hero(game, "sam", "active"), options(game, "dual")) == (["magnum"], set())


def test_example_a_grenade_rolls_against_each_infected_in_nine_squares():
    drawing = """
        . . . . . < . .
        C . . . . . < .
        . . . . . . . <
        . . . . . . < .
    """
    game = position(drawing, cole=GRENADE)
    play(game, "throw g2", dice=[1, 2, 4])
    assert (infected(game), hero(game, "cole", "ap", "kit")) == (["f1", "g2 prone", "g4"], (3, []))


def test_example_a_grenade_passes_figures_and_destroys_the_door_before_it():
    drawing = """
        +-+-+-+-+-+-+-+
        |. . . . . <|r|
        + + + + + + + +
        |C K . . < <Dr|
        +-+-+-+-+-+-+-+
    """
    game = position(drawing, "activate cole", cole=GRENADE, room_spawn="standard")
    play(game, "throw f2", "place g1", dice=[8, 8, 8, 4, 1])
    assert (infected(game), game.snapshot()["doors"]) == (["g1"], {"g2 W": "destroyed"})
    assert game.distance("f1", "g2", "steps") == 2  # it is still a doorway


def test_a_blast_stops_at_walls_and_closed_doors_and_spares_a_door_that_it_is_not_before():
    drawing = """
        +-+-+-+-+
        |C . .|<|
        + + + + +
        |. . .D<|
        +-+-+-+-+
    """
    game = position(drawing, "throw c1", cole=GRENADE)
    assert (infected(game), game.snapshot()["doors"]) == (["d1", "d2"], {"d2 W": "closed"})


def test_a_grenade_reaches_six_squares_and_never_a_hero_but_the_thrower():
    game = position("C . . K . . . .", "activate cole", cole=GRENADE)
    assert options(game, "throw") == {"a1", "b1", "f1", "g1"}
    assert hero(play(game, "throw a1"), "cole", "prone", "stage") == (False, 0)


def test_a_grenade_is_a_quick_attack_that_is_never_aimed_or_thrown_in_a_grapple():
    assert hero(position("C . . <", "move E", "throw d1", dice=[8], cole=GRENADE), "cole", "ap") == 3
    assert not options(position("C . . <", cole=GRENADE), "aim")
    assert not options(position("C . . <", cole={**GRENADE, "grapplers": 1}), "throw")


def test_a_med_pack_is_a_free_cure_that_leaves_this_turns_ap():
    game = position("S .", "use medpack", sam=armed("pistol", "medpack", stage=5, grapplers=1))
    assert hero(game, "sam", "stage", "bitten", "ap", "kit") == (0, False, 2, ["pistol"])
    assert hero(play(game, "end", dice=[8]), "sam", "ap") == 4
    assert not can(position("S .", sam=armed("medpack")), "use medpack")


def test_a_med_pack_may_be_used_in_mid_sprint():
    game = position(
        "S . . .", "sprint", "move E", "use medpack", "move E", "move E", sam=armed("medpack", stage=1)
    )
    assert hero(game, "sam", "at", "ap", "bitten") == ("d1", 2, False)


def test_armour_adds_one_to_coles_bite_tests_alone():
    worn = armed("pistol", "armour", grapplers=1)
    assert hero(position("C .", "end", dice=[4], cole=worn), "cole", "stage") == 0
    assert hero(position("C .", "end", dice=[3, 8], cole=worn), "cole", "stage") == 1
    assert hero(position("S .", "end", dice=[4, 8], sam=worn), "sam", "stage") == 1
    assert hero(position("C <", "end", dice=[4, 8], cole=armed("armour")), "cole", "grapplers") == 1
