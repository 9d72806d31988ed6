"""The humans' attacks, and the exact odds of every roll."""

from fractions import Fraction

import pytest

from support.plague_positions import exact_odds, human, moves, play, position, scenario, zombies
from zwar_env import Game

PISTOL = {"items": ["pistol"]}


def test_range_is_manhattan_and_melee_reaches_diagonals():
    rows = "A . . . Z Z", ". Z . . . .", ". . Z Z . ."
    assert moves(position(*rows, al=PISTOL), "attack") == ["b2", "c3", "e1"]
    assert moves(position(*rows), "attack") == ["b2"]


@pytest.mark.parametrize(
    ("row", "keys", "seen"),
    [
        ("AD.WZ", {}, True),
        ("A b Z", {}, True),
        ("A .|Z", {}, False),
        ("A c Z", {"car_doors": ["a1"]}, False),
        ("A .DZ", {"barricades": ["c1 W"]}, False),
    ],
)
def test_what_blocks_a_shot(row, keys, seen):
    assert bool(moves(position(row, al=PISTOL, **keys), "attack")) == seen


@pytest.mark.parametrize(
    ("weapon", "left", "ap"),
    [("hands", [], 2), ("bat", [], 2), ("pistol", [], 3), ("shotgun", ["empty-gun"], 3)],
)
def test_oops(weapon, left, ap):
    game = play(position("A Z", al={"items": [weapon] * (weapon != "hands")}, dice=[1]), "attack b1")
    if weapon != "hands":
        game.play(f"with {weapon}")
    assert (human(game)["items"], human(game)["ap"]) == (left, ap)


@pytest.mark.parametrize(
    ("row", "after"),
    [
        ("A Z . .", ["c1"]),
        ("A Z Z .", ["c1", "d1"]),
        ("A Z Z Z .", ["b1", "c1", "d1"]),
        ("A Z|.", ["b1"]),
        ("A Z Z|.", ["b1", "c1"]),
        ("A Z B", ["b1"]),
    ],
)
def test_a_body_shot_pushes_up_to_two(row, after):
    assert zombies(play(position(row, dice=[5]), "attack b1")) == after


def test_a_push_follows_the_direction_of_attack():
    assert zombies(play(position("A . .", ". Z .", ". . .", dice=[5]), "attack b2")) == ["c3"]
    assert zombies(play(position("A . . .", ". . Z .", al=PISTOL, dice=[4]), "attack c2")) == ["d2"]


def test_an_aim_serves_only_the_next_action():
    assert zombies(play(position("A . Z", al=PISTOL, dice=[4]), "aim, attack c1")) == []
    assert zombies(play(position("A . . Z", al=PISTOL, dice=[4]), "aim, move E, attack d1")) == ["d1"]


def test_a_preferred_weapon_rerolls_once_a_turn():
    game = play(position("A . Z", al=PISTOL, card={"preferred": "pistol"}, dice=[4, 2, 2]), "attack c1")
    assert sorted(game.legal_moves()) == ["pass", "reroll"]
    assert play(game, "reroll, attack c1").decision == "human"
    assert zombies(game) == ["c1"]


@pytest.mark.parametrize(("allowed", "decision"), [(True, "reroll"), (False, "human")])
def test_the_option_forbids_rerolling_a_guns_oops(allowed, decision):
    game = position("A . Z", al=PISTOL, card={"preferred": "pistol"}, dice=[1], reroll_gun_oops=allowed)
    assert play(game, "attack c1").decision == decision


def test_a_blast_kills_and_destroys_walls_and_barricades():
    rows = "A . . ZD.|Z", ". . . Z|. ."
    game = position(*rows, al={"items": ["dynamite"]}, barricades=["e1 W"] * 2, dice=[2])
    play(game, "throw, target d1")
    assert zombies(game) == ["f1"]
    assert (human(game)["ap"], human(game)["items"]) == (2, [])
    assert game.snapshot()["edges"] == {"f1 W": "destroyed wall", "e2 W": "destroyed wall"}


def test_a_thrown_weapon_is_used_once():
    assert human(play(position("A . Z", al={"items": ["hatchet"]}, dice=[1]), "attack c1"))["items"] == []


@pytest.mark.parametrize(
    ("weapon", "aim", "in_36"),
    [
        ("hands", False, {"kill": 1, "push": 6, "oops": 6, "miss": 23}),  # a 6 twice; a 5; a 1
        ("pistol", False, {"kill": 12, "push": 6, "oops": 6, "miss": 12}),
        ("pistol", True, {"kill": 18, "push": 6, "oops": 6, "miss": 6}),
        ("shotgun", True, {"kill": 24, "push": 6, "oops": 6}),  # an aimed 1 is still an Oops
        ("rifle", False, {"kill": 11, "push": 9, "oops": 1, "miss": 15}),  # any 6; Oops on 1:1
        ("uzi", False, {"kill": 20, "push": 7, "oops": 4, "miss": 5}),  # Oops on 1:1, 1:2, 2:2
    ],
)
def test_exact_odds_of_attacks(weapon, aim, in_36):
    source = scenario("A Z .", al={"items": [weapon] * (weapon != "hands")})

    def outcome(game):
        if zombies(game) != ["b1"]:
            return "push" if zombies(game) else "kill"
        return (
            "oops"
            if human(game)["ap"] < 3 - aim or weapon not in ("hands", *human(game)["items"])
            else "miss"
        )

    odds = exact_odds(source, "aim, " * aim + f"attack b1, with {weapon}", outcome)
    assert odds == {name: Fraction(ways, 36) for name, ways in in_36.items()}
    game = play(Game(source), "aim") if aim else Game(source)
    assert game.move_details()["attack b1"].odds == pytest.approx(
        {name: float(p) for name, p in odds.items()}
    )


def test_exact_odds_of_a_burst_of_three_and_of_a_reroll():
    source = scenario("A . Z", al={"items": ["rifle"]}, items={"rifle": {"dice": 3}})
    assert exact_odds(source, "attack c1", lambda game: not zombies(game))[True] == 1 - Fraction(5, 6) ** 3
    source = scenario("A . Z", al=PISTOL, card={"preferred": "pistol"})
    assert exact_odds(source, "attack c1, reroll", lambda game: not zombies(game))[True] == Fraction(5, 9)


@pytest.mark.parametrize(("row", "sixths"), [("Z A .", 2), ("Z A Z", 3)])
def test_exact_odds_of_a_zombie_alone_and_in_a_swarm(row, sixths):
    source = scenario(row, first="zombies")
    assert exact_odds(source, "attack al", lambda game: human(game)["lives"])[3] == Fraction(sixths, 6)
    assert Game(source).move_details()["attack al"].odds == pytest.approx({"wound": sixths / 6})


@pytest.mark.parametrize(("items", "sixths"), [([], 1), (["keys"], 3)])
def test_exact_odds_of_the_engine(items, sixths):
    source = scenario("A c", car_doors=["a1"], al={"items": items})
    assert exact_odds(source, "board, start", lambda game: game.result)["heroes"] == Fraction(sixths, 6)
