"""Morale Break tests, their modifiers, and the two failed morale tables."""

from fractions import Fraction

import pytest

from support.skirmish_positions import (
    acting,
    begun,
    figure,
    needs,
    odds,
    play,
    pool,
    refused,
    rolled,
    shambling,
    to_next_phase,
)

HIT, PASSED, MISS, FAILED = 1, 1, 19, 20  # rolls
SHAKEN = {"owes_test": True}  # a regular's Morale is 16
PISTOL = {"missile": "pistol"}


def first_test(game):
    """The number of the first Morale Break test in the log."""
    told = game.events
    first = next(index for index, event in enumerate(told) if "Morale Break" in event)
    return int(told[first + 1].split("against ")[1].split(":")[0])


@pytest.mark.parametrize(
    ("ann", "zombies", "marks", "modifier"),
    [
        ({}, ["h1"], {}, 0),
        ({}, ["h1"], {"a1": "s"}, 3),
        ({}, ["h1"], {"b1 W": "f"}, 4),
        ({}, ["h1"], {"b1 W": "b"}, 5),
        ({"failed": True}, [], {}, -5),
        ({}, ["g1", "f1", "h1"], {}, -4),
        ({}, [{"at": "g1", "kind": "rager"}, {"at": "h1", "kind": "rager"}], {}, -4),
        ({"damage": 6}, [], {}, -4),
        ({"damage": 7}, [], {}, -8),
        ({"infection": 2}, [], {}, -4),
        ({"nerve": "retreated"}, [], {}, -4 - 5),
    ],
)
def test_morale_modifiers(ann, zombies, marks, modifier):
    assert first_test(begun(SHAKEN | ann, zombies, marks=marks, dice=[PASSED])) == 16 + modifier
    game = begun(SHAKEN | ann, zombies, marks=marks, dice=None)
    kept = odds(game, lambda after: figure(after)["nerve"])["steady"]
    assert kept == Fraction(min(16 + modifier, 20), 20)


@pytest.mark.parametrize(
    ("ann", "move", "dice", "number"),
    [
        (PISTOL, "fire h1", [MISS], 16),
        (PISTOL, "fire h1", [HIT, 3], 16 - 4),
        ({"missile": "lmg"}, "fire h1", [MISS], 16 - 3),
        ({"grenades": 1}, "throw h1", [HIT, 1, 1, 1, 1], 16 - 10 - 4),
    ],
)
def test_those_shot_at_test_at_the_start_of_their_phase(ann, move, dice, number):
    game = play(acting(ann, rivals=["h1"], dice=[*dice, PASSED]), move)
    assert game.dice_left == 1
    assert first_test(to_next_phase(game)) == number
    assert (figure(game, "rex")["owes_test"], pool(game)) == (False, 18)


def test_witnesses_of_a_death():
    rivals = ["e1", "q1", "r1", "e2"]
    game = acting(PISTOL, rivals=rivals, size=(20, 2), marks={"e2 N": "-"}, dice=[HIT, 13])
    game.play("fire e1")
    assert [figure(game, name)["owes_test"] for name in ("ann", "sue", "tom", "uma")] == [
        True,
        True,
        False,
        False,
    ]


def test_witnesses_of_an_infection():
    game = shambling({"at": "m1"}, ["b1"], friends=["a1", "n1"], dice=[HIT, 3, PASSED, PASSED])
    play(game, "melee a1", "pass")
    assert [figure(game, name)["owes_test"] for name in ("ann", "bob", "cat")] == [True, True, False]
    assert first_test(to_next_phase(game)) == 16 - 8


@pytest.mark.parametrize(
    ("zombie", "table"),
    [("t1", {"gone-firm": 10, "pinned": 8, "retired": 2}), ("b1", {"retreated": 15, "broken": 5})],
)
def test_the_failed_morale_tables(zombie, table):
    game = rolled(begun(SHAKEN, [zombie], dice=None), FAILED)
    assert odds(game, lambda after: figure(after)["nerve"]) == {
        row: Fraction(n, 20) for row, n in table.items()
    }


def test_a_blow_is_tested_on_the_hand_to_hand_table_out_of_contact_too():
    game = play(shambling(zombies=["b1"], dice=[HIT, 11, 1, FAILED, 1]), "melee a1", "pass", "walk E", "pass")
    assert figure(to_next_phase(game))["nerve"] == "retreated"


def test_going_firm():
    rex = PISTOL | {"at": "t1"}
    game = begun(SHAKEN | PISTOL, rivals=[rex], marks={"t1": "s"}, dice=[FAILED, 10])
    play(game, "step E", "step E", "step E", "activate ann")
    assert (figure(game)["at"], pool(game), needs(game, "fire t1")) == ("d1", 16, 12 - 2 - 10)
    refused(game, "walk E", "cannot move")
    assert needs(play(to_next_phase(game), "activate rex"), "fire d1") == 12 - 2


@pytest.mark.parametrize(("marks", "prone"), [({}, True), ({"b1 W": "h"}, False)])
def test_being_pinned(marks, prone):
    game = begun(SHAKEN | PISTOL, rivals=[PISTOL | {"at": "t1"}], marks=marks, dice=[FAILED, 11, PASSED])
    game.play("activate ann")
    assert (figure(game)["prone"], pool(game)) == (prone, 15)
    refused(game, "fire t1", "is pinned, and cannot fire")
    play(to_next_phase(game), "activate rex", *["spot a1"] * (not prone))
    assert needs(game, "fire a1") == 12 - 2 - (4 if prone else 2)


def test_retiring_goes_twelve_inches_to_the_best_cover():
    ann, marks = SHAKEN | PISTOL | {"at": "d2"}, {"p1": "s", "p3": "w", "n2": "s"}
    game = play(begun(ann, ["a2"], size=(20, 3), marks=marks, dice=[FAILED, 19]), "activate ann")
    assert figure(game)["at"] == "p3"
    assert not [move for move in game.legal_moves() if move.startswith(("fire", "walk"))]


@pytest.mark.parametrize(("roll", "column"), [(15, "h"), (16, "n")])
def test_retreating_and_breaking(roll, column):
    game = begun(SHAKEN | {"at": "b1"}, ["a1"], size=(20, 2), dice=[FAILED, roll])
    assert game.legal_moves() == [f"place {column}1", f"place {column}2"]
    assert figure(play(game, f"place {column}2"))["at"] == f"{column}2"


def test_a_retreat_is_from_the_combatant():
    walled_in = {"i2 W": "|", "i2 N": "-", "i3 N": "-"}
    game = begun(SHAKEN | {"at": "h2"}, ["i2", "g2"], size=(16, 3), marks=walled_in, dice=[FAILED, 1])
    assert {move[6] for move in game.legal_moves()} == {"m"}


def test_one_who_breaks_after_a_retreat_flees_the_nearest_enemy():
    rivals = [PISTOL | {"at": "ad1"}, "j1"]
    game = begun({"at": "k1"}, rivals=rivals, size=(30, 1), dice=[MISS, FAILED, 1, FAILED])
    play(game, "end", "activate rex", "fire k1")
    assert figure(to_next_phase(game))["at"] == "q1"
    assert figure(to_next_phase(to_next_phase(game)))["at"] == "ac1"


def test_too_many_equal_squares_are_offered_from_end_to_end():
    moves = begun(SHAKEN | {"at": "c13"}, ["b13"], size=(25, 25), dice=[FAILED, 16]).legal_moves()
    assert (len(set(moves)), moves[0], moves[-1]) == (16, "place o1", "place o25")


def test_flight_takes_open_doors_and_stops_at_shut_ones():
    for marks, square in (({"d1 W": "d", "f1 W": "D"}, "e1"), ({"c1 W": "f"}, "b1")):
        assert figure(begun(SHAKEN | {"at": "b1"}, ["a1"], marks=marks, dice=[FAILED, 1]))["at"] == square


@pytest.mark.parametrize(
    ("nerve", "worse"),
    [
        ("gone-firm", "pinned"),
        ("pinned", "retired"),
        ("retreated", "broken"),
        ("retired", None),
        ("broken", None),
    ],
)
def test_failing_again(nerve, worse):
    game = begun({"nerve": nerve}, rivals=["t1"], friends=["c1"], dice=[FAILED])
    if worse:
        assert figure(game)["nerve"] == worse
    else:
        assert (game.snapshot()["gone"], game.snapshot()["status"]["blue points"]) == ({"ann": "fled"}, 35)
    assert figure(begun({"nerve": nerve}, dice=[PASSED]))["nerve"] == "steady"


def test_a_failure_is_tested_again_in_the_next_phase():
    game = play(begun(SHAKEN, ["t1"], dice=[FAILED, 1, 12]), "pass", "end", "end")
    assert figure(game)["nerve"] == "pinned"
