"""Normal fire, spread fire, hand to hand and grenades."""

import pytest

from support.squad_positions import character, moves, number, play, position, zombies
from zwar_env import IllegalMove

ATTACKS = ("fire", "spread", "melee", "throw")
SMG, GRENADE = {"kit": ["smg"]}, {"kit": ["grenade"]}


def test_the_target_is_the_nearest_in_the_front_arc_and_lof():
    picture = """
        z . z . .
        . . . . .
        A . . . z
        . . . . .
        . z . z .
    """
    assert moves(position(picture, "stay"), "fire") == {"fire c1", "fire e3"}  # a diagonal counts 2
    assert moves(position("A .|z\n. . .\n. . z", "stay"), "fire") == {"fire c3"}
    for hidden in ("A .Dz", "A # z", "z . A"):
        assert not moves(position(hidden, "stay"), *ATTACKS)
    with pytest.raises(IllegalMove, match="must be the nearest"):
        position(picture, "stay", "fire d5")


@pytest.mark.parametrize(("distance", "needed"), [(2, 3), (3, 3), (4, 4), (5, 4), (6, 5), (7, 5), (8, 6)])
def test_each_range_modifier_beyond_point_blank_adds_one(distance, needed):
    game = position("A" + " ." * (distance - 1) + " z", "stay")
    assert number(game, *moves(game, "fire")) == needed


def test_attack_and_lof_modifiers_add_up():
    assert [number(position("A . z", pace), "fire c1") for pace in ("stay", "walk", "run")] == [3, 4, 6]
    assert number(position("A . z", "stay", stunned=["c1"]), "fire c1") == 3 - 2
    assert number(position("A B o z", "activate ann", "stay"), "fire d1") == 3 + 1 + 2
    assert number(position("A . z", "run", modifiers={"running": 5}), "fire c1") == 8


def test_a_number_above_12_fails_without_a_roll():
    game = position("A" + " ." * 11 + " z", "stay", ann=SMG)
    assert number(game, "fire m1") == 13
    assert not moves(play(game, "fire m1"), *ATTACKS)
    assert zombies(game) == {"m1": "walker"}


@pytest.mark.parametrize(
    ("dice", "result"),
    [([2, 2], "walker"), ([3, 2], "stunned"), ([5, 5], "stunned"), ([3, 6], None), ([6, 3], None)],
)
def test_meeting_the_number_stuns_and_three_more_hits(dice, result):
    game = position("A . z", "stay", "fire c1", dice=dice)
    assert (zombies(game).get("c1"), game.dice_left) == (result, 0)


def test_a_zombie_with_several_hits():
    game = position("A . T", "stay", "fire c1", dice=[12, 12])
    assert game.snapshot()["zombies"][0].items() >= {"hits": 2, "stunned": True}.items()
    assert zombies(position("A . T", "stay", "fire c1", dice=[12, 12, 3, 12], ann=SMG)) == {}
    assert zombies(position("A . L", "stay", "fire c1", dice=[12, 2])) == {"c1": "bloater"}


def test_a_2_wounds_the_first_intervening_character():
    game = position("A B C z", "activate ann", "stay", "fire d1", dice=[2, 3])
    assert [character(game, name)["wounds"] for name in ("ann", "bob", "cat")] == [0, 1, 0]
    beside = position("A B .\n. . .\n. . z", "activate ann", "stay", "fire c3", dice=[2, 2])
    assert character(beside, "bob")["wounds"] == 0  # the line only touches the corner of that square
    fatal = position("A B C z", "activate ann", "stay", "fire d1", dice=[2, 2], bob={"wounds": 2})
    assert (character(fatal, "bob")["status"], character(fatal, "cat")["wounds"]) == ("dead", 1)


def test_a_1_costs_ammo_and_the_attack_is_finished():
    game = position("A . z", "stay", "fire c1", dice=[1, 1, 1, 12], ann=SMG | {"ammo": 2})
    assert (character(game)["ammo"], zombies(game)) == (0, {})


def test_no_fire_without_ammo():
    assert not moves(position("A . z", "stay", ann={"ammo": 0}), *ATTACKS)
    assert moves(position("A z", "stay", ann={"ammo": 0}), *ATTACKS) == {"melee b1"}


def test_an_adjacent_zombie_in_front_forces_hand_to_hand():
    assert moves(position("A z . z", "stay", stunned=["b1"]), *ATTACKS) == {"melee b1"}
    assert moves(position("A z . z", "stay", ann=GRENADE), *ATTACKS) == {"melee b1"}
    assert moves(position("A . z\nz . .", "stay"), *ATTACKS) == {"fire c1", "spread c1"}


def test_hand_to_hand_uses_its_own_number_and_no_ammo():
    game = position("A z", "stay", dice=[1, 9])
    assert number(game, "melee b1") == 6
    assert (character(play(game, "melee b1"))["ammo"], zombies(game)) == (3, {})
    assert number(position("A z", "stay", ann={"kit": []}), "melee b1") == 7


def test_a_specialised_weapon_reaches_its_point_blank_range():
    spear = {"kit": ["spear"]}
    assert moves(position("A . z\n. z .", "stay", ann=spear), *ATTACKS) == {"melee c1", "melee b2"}
    assert moves(position("A z\n. z", "stay", ann=spear), *ATTACKS) == {"melee b1"}
    assert not moves(position("A . . z", "stay", ann=spear), *ATTACKS)
    assert not moves(position("A . z", "stay", ann={"kit": ["machete"]}), *ATTACKS)
    past = position("A B z", "activate ann", "stay", "melee c1", dice=[2], ann=spear)
    assert character(past, "bob")["wounds"] == 1


def test_spread_fire_needs_a_rate_of_fire_of_2():
    assert moves(position("A . z", "stay", ann={"kit": ["rifle"]}), *ATTACKS) == {"fire c1"}


def test_spread_fire_loses_a_die_for_each_square_between_targets():
    picture = """
        . . . z
        A . . z
        . . . .
        . . . z
    """
    game = position(picture, "stay", dice=[12, 12, 12], ann=SMG)
    assert moves(game, "spread") == {"spread d2"}
    assert play(game, "spread d2").legal_moves() == ["spread d1", "spread d4"]
    assert [number(game, move) for move in game.legal_moves()] == [5, 6]
    far = play(game.clone(), "spread d4")  # one die is left, and two squares lie between d4 and d1
    assert (far.decision, zombies(far), far.dice_left) == ("action", {"d1": "walker"}, 1)
    near = play(game, "spread d1")  # two are left, and none after those squares
    assert (near.decision, zombies(near)) == ("action", {"d4": "walker"})


def test_spread_fire_goes_on_to_another_zombie():
    for picture in ("A . z", "A . z . . z"):  # there is none, or it is too far to leave a die
        game = position(picture, "stay", "spread c1", dice=[3, 4])
        assert (game.decision, zombies(game)["c1"], game.dice_left) == ("action", "stunned", 1)
    game = position("A . z z z", "stay", "spread c1", dice=[3, 3, 3], ann=SMG)
    assert game.legal_moves() == ["spread d1", "spread e1"]
    assert play(game, "spread d1").legal_moves() == ["spread c1", "spread e1"]


def test_spread_fire_may_swing_too_far():
    game = position("A . z z . z", "stay", "spread c1", dice=[3, 4])
    assert game.legal_moves() == ["pass", "spread d1"]
    assert (play(game, "pass").decision, game.dice_left) == ("action", 1)


def test_spread_fire_is_finished_without_ammo():
    game = position("A . z z", "stay", "spread c1", dice=[1, 12], ann={"ammo": 1})
    assert (character(game)["ammo"], zombies(game)) == (0, {"c1": "walker"})


@pytest.mark.parametrize("corner", [False, True])
def test_a_grenade_goes_within_range_8_in_the_front_and_side_arcs(corner):
    x, y = (1, 0) if corner else (9, 9)
    picture = "\n".join(" ".join("A" if (i, j) == (x, y) else "." for i in range(19)) for j in range(19))
    game = position(picture, "stay", ann=GRENADE)
    targets = [target for way in moves(game, "throw") for target in play(game.clone(), way).legal_moves()]
    assert sorted(targets) == sorted(
        f"target {chr(ord('a') + i)}{j + 1}"
        for i in range(19)
        for j in range(19)
        if abs(i - x) + abs(j - y) <= 8 and x - i < abs(j - y)
    )


def test_the_throw_number():
    picture = "A . o .|.\n. . . . .\n. . . . ."
    front, side = (position(picture, "walk", way, ann=GRENADE) for way in ("throw E", "throw S"))
    assert "target c1" not in front.legal_moves()
    assert [number(front, f"target {at}") for at in ("c3", "d1", "e1")] == [4 + 1, 3 + 1 + 2, 4 + 1 + 4]
    assert number(side, "target b3") == 3 + 1 + 2


def test_a_grenade_deviates_until_it_finds_a_clear_square():
    def thrown(*dice):
        game = position("A .|. . o # . .", "stay", "throw E", "target d1", dice=dice, ann=GRENADE)
        assert game.dice_left == 0
        return game.events[-1]

    assert thrown(7) == "It lands on d1"
    assert thrown(6, 7) == "It lands on c1"
    assert thrown(6, 3, 3, 10) == "It lands on h1"
    assert thrown(6, 1) == "It lands on d1"  # held at the border
    assert thrown(6, 3, *[1] * 19) == "It lands on d1"


def test_a_blast_attacks_every_figure_in_its_lof():
    picture = "A . . . z . z|z\n. . . . B . . ."
    dice = [7, 7, 7, 4, 1]
    game = position(
        picture, "activate ann", "run", "throw E", "target e1", dice=dice, ann=GRENADE, stunned=["e1"]
    )
    rolls = [event.removeprefix("The attack on ") for event in game.events if event.startswith("The attack")]
    assert [roll.partition(",")[0] for roll in rolls] == [
        "e1 needs 4",
        "e2 needs 4",
        "g1 needs 5",
        "a1 needs 7",
    ]
    assert (zombies(game), character(game, "bob")["wounds"]) == ({"g1": "walker", "h1": "walker"}, 1)
    assert character(game).items() >= {"ammo": 3, "kit": [], "readied": "unarmed", "wounds": 0}.items()


def test_a_blast_takes_lof_modifiers_and_skips_numbers_above_12():
    picture = "A|. B o z . . . . z"
    game = position(picture, "activate ann", "stay", "throw E", "target b1", dice=[12, 6, 2], ann=GRENADE)
    assert "The attack on e1 needs 9, and rolls 2" in game.events  # range 4, a figure and an obstacle
    assert (character(game, "bob")["wounds"], game.dice_left) == (1, 0)  # by the 2, and not by the 6


def test_a_blast_turns_up_a_pog():
    game = position("A|. ?", "stay", "throw E", "target c1", dice=[12, 3], ann=GRENADE)
    assert zombies(game) == {"c1": "walker"}
