"""Alert."""

import pytest

from support.positions import can, hero, infected, options, play, position

KATANA = {"kit": ["katana"]}
SIDES = {"N", "E", "S", "W"}
# With a stink bomb Kat hides in the niche, so that the charger runs past her for Sam.
PAST_A_NICHE = """
    +-+-+-+-+-+-+-+-+
    |S . . . . . z <|
    +-+-+-+-+-+-+ +-+
    |# # # # # #|K|#|
    + + + + + + + + +
    |# # # # # #|.|#|
    +-+-+-+-+-+-+-+-+
"""


def test_alert_costs_two_ap_faces_a_side_and_ends_the_activation():
    game = position("S . . . K", "activate sam", "move E", "move E")
    assert options(game, "alert") == SIDES
    assert not options(play(game.clone(), "move W"), "alert")
    play(game, "alert W")
    assert (game.seat, hero(game, "sam", "alert")) == ("kat", "W")


def test_example_alert_with_a_pistol():
    game = position("S . . < <", "alert E", "fire c1", dice=[8], sam={"ammo": {"pistol": 9}})
    assert infected(game) == ["d1"]
    play(game, "fire d1", dice=[3])
    assert game.legal_moves() == ["pass", "fire c1"]
    play(game, "fire c1", dice=[5])
    assert (game.turn, infected(game), hero(game, "sam", "ammo", "alert")) == (
        2,
        ["c1"],
        ({"pistol": 6}, None),
    )


def test_each_shot_is_optional_and_the_last_comes_before_the_grab():
    game = position("S . . <", "alert E", "pass")
    assert infected(game) == ["b1"]
    assert hero(play(game, "fire b1", dice=[1, 8]), "sam", "prone") is False


@pytest.mark.parametrize(("side", "fires"), [("E", True), ("N", True), ("S", True), ("W", False)])
def test_example_the_arc_holds_all_but_the_squares_behind(side, fires):
    assert can(position("S . . . . . . <", f"alert {side}"), "fire g1") == fires


def test_alert_needs_sight_and_range():
    assert position("S K . . . . . <", "activate sam", "alert E", "end").turn == 2
    game = position("S . . . . . . . . <", "alert E", sam={"kit": ["shotgun"]})
    assert options(game, "fire") == {"g1"}


def test_alert_ends_with_the_last_round():
    game = position("S . . . . . . <", "alert E", "fire g1", dice=[1], sam={"ammo": {"pistol": 1}})
    assert (game.turn, infected(game)) == (2, ["d1"])


def test_example_a_melee_alert_is_one_attempt_before_the_grab():
    game = position("K . . <", "alert E", kat=KATANA)
    assert game.legal_moves() == ["pass", "melee b1"]
    assert infected(play(game.clone(), "melee b1", dice=[6])) == []
    assert play(game, "melee b1", dice=[2, 8]).turn == 2


def test_a_charger_that_passes_a_neighbour_still_draws_one_blow():
    game = position("K z <\n. . #", "alert E", kat=KATANA)
    assert game.legal_moves() == ["pass", "melee a2"]
    assert play(game, "melee a2", dice=[2, 8]).turn == 2


def test_no_blow_follows_a_charger_that_lands_out_of_reach():
    game = position(
        PAST_A_NICHE,
        "activate kat",
        "use stink-bomb",
        "alert N",
        "end",
        kat={"kit": ["katana", "stink-bomb"]},
    )
    assert (game.turn, infected(game)) == (2, ["d1", "g1"])


def test_a_melee_alert_does_not_cross_a_corner():
    game = position("+-+-+-+\n|K|# #|\n+ +-+-+\n|. . <|\n+-+-+-+", "alert E", kat=KATANA)
    assert options(game, "melee") == {"a2"}


def test_bare_hands_go_on_melee_alert_and_a_gun_only_fires():
    assert position("S . <", "alert E", sam={"kit": []}).legal_moves() == ["pass", "melee b1"]
    assert position("S . <", "alert E").legal_moves() == ["pass", "fire b1"]


def test_no_alert_with_a_grenade_or_crossbow_or_prone_without_a_gun():
    assert not options(position("C .", cole={"kit": ["grenade"]}), "alert")
    assert not options(position("H .", han={"kit": ["crossbow"]}), "alert")
    assert not options(position("K .", kat={**KATANA, "prone": True}), "alert")
    assert options(position("K .", kat={"prone": True}), "alert") == SIDES


def test_example_shots_earned_on_an_occupied_square_are_taken_where_the_charger_lands():
    game = position("S . . . . z <", "alert E")
    assert game.legal_moves() == ["pass", "fire e1"]
    play(game, "fire e1", dice=[5])
    assert infected(game) == ["e1 prone", "f1 prone"]
    play(game, "fire e1", dice=[1])
    assert (game.turn, infected(game)) == (2, ["e1", "f1"])


def test_an_owed_shot_needs_no_sight_of_the_landing_square():
    game = position(
        PAST_A_NICHE,
        "activate kat",
        "use stink-bomb",
        "move S",
        "alert N",
        "end",
        kat={"kit": ["pistol", "stink-bomb"]},
    )
    assert not game.in_sight("g3", "f1")
    assert (game.seat, options(game, "fire")) == ("kat", {"f1"})


def test_watchers_fire_in_listed_order():
    game = position("S . . . . . . . <\n. K . . . . . . .", "activate sam", "alert E", "alert E")
    assert game.seat == "kat"
    assert play(game, "pass").seat == "sam"


def test_a_takedown_removes_the_alert():
    game = position("> S . . . . . . <", "alert E", dice=[1, 8])
    assert (game.turn, infected(game)) == (2, ["e1"])


def test_alert_covers_the_spawn_phase():
    game = position("S . . . . . . A", "alert E", dice=[1], spawn={"where": {"1-8": "1 zombie at A"}})
    assert (game.snapshot()["phase"], options(game, "fire")) == ("infected-spawn", {"h1"})


def test_opening_a_door_and_standing_up_draw_no_fire():
    game = position("+-+-+-+-+-+-+-+\n|S . . . . .D<|\n+-+-+-+-+-+-+-+", "alert E")
    assert options(game, "fire") == {"f1"}
    assert position("S . z", "alert E").turn == 2
