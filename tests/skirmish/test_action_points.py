"""The pools and both action point tables."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from support.skirmish_positions import (
    acting,
    begun,
    cost,
    figure,
    go,
    needs,
    odds,
    play,
    pool,
    refused,
    shambling,
    to_next_phase,
)


def test_pools():
    totals = [sum(dice) for dice in product(range(1, 7), repeat=3)]
    halves = Counter(-(-total // 2) for total in totals)
    assert odds(begun(pools=[0, 9], dice=None), pool) == {ap: Fraction(n, 216) for ap, n in halves.items()}
    zombies = play(begun(zombies=["t1"], pools=[9, 0], dice=None), "end")
    assert odds(zombies, pool) == {ap: Fraction(n, 216) for ap, n in Counter(totals).items()}


def test_a_pool_is_shared_and_each_figure_acts_once():
    game = acting(friends=["k1", "m1"], pools=[2, 2])
    go(game, "walk E")
    game.play("end")
    refused(game, "activate ann", "has acted")
    game.play("activate bob")
    go(game, "walk W")
    assert game.legal_moves() == ["end"]
    refused(play(game, "end"), "activate cat", "pool is empty")


def test_a_figure_spends_no_more_than_its_profile_allows():
    game = play(acting(profiles={}), *["noise"] * 5)
    assert (pool(game), game.legal_moves()) == (13, ["end"])
    refused(game, "walk E", "needs 1 AP for that, and can spend 0")


@pytest.mark.parametrize(
    ("move", "prone", "ap", "square", "pace"),
    [
        ("walk E", False, 1, "d1", "moving"),
        ("run E", False, 1, "g1", "running"),
        ("dive E", False, 2, "b1", "moving"),
        ("crawl E", True, 1, "b1", "moving"),
    ],
)
def test_survivor_moves(move, prone, ap, square, pace):
    game = acting({"prone": prone})
    assert (go(game, move), 18 - pool(game), figure(game)["pace"]) == (square, ap, pace)
    assert figure(game)["prone"] == (move in ("dive E", "crawl E"))


def test_a_move_may_bend_and_stop_short_but_passes_no_figure():
    game = play(acting(friends=["d2"], size=(6, 3)), "run SE", "step E")
    assert "step E" not in game.legal_moves()
    play(game, "step NE", "pass")
    assert (figure(game)["at"], figure(game)["facing"], pool(game)) == ("d1", "NE", 17)


def test_stopping_going_prone_and_standing():
    for move in ("stop", "prone"):
        game = acting()
        go(game, "run E")
        game.play(move)
        assert (figure(game)["pace"], figure(game)["prone"], pool(game)) == (
            "stationary",
            move == "prone",
            16,
        )
    refused(game, "walk E", "can only crawl")
    game.play("stand")
    assert (figure(game)["prone"], pool(game)) == (False, 15)


def test_a_figure_counts_as_moving_until_its_next_phase():
    game = acting(zombies=["t1"])
    go(game, "run E")
    assert figure(to_next_phase(game))["pace"] == "running"
    assert figure(to_next_phase(game))["pace"] == "stationary"


@pytest.mark.parametrize("move", ["walk E", "dive E", "climb S"])
def test_a_run_counts_whatever_moves_follow(move):
    game = acting({"missile": "pistol"}, ["t1"], size=(20, 2), marks={"g2 N": "h"})
    standing = needs(game, "fire t1")
    go(game, "run E")
    go(game, move)
    assert figure(game)["pace"] == "running"
    assert needs(game, "fire t1") == standing - 4 + 4 * figure(game)["prone"]
    assert figure(play(game, "stop"))["pace"] == "stationary"


def test_a_ragers_run_outlasts_a_climb():
    rager = {"at": "t1", "kind": "rager"}
    game = shambling(zombies=[rager], marks={"n1 W": "f"}, senses=False, profiles={"rager": {"ap": 3}})
    assert (go(game, "walk W"), go(game, "climb W"), figure(game, "zombie-1")["pace"]) == (
        "n1",
        "m1",
        "running",
    )


def test_turning():
    game = acting({"at": "c2"}, size=(5, 3))
    assert (cost(game, "turn W"), cost(game, "walk W")) == (0, 1)
    game.play("turn W")
    assert (cost(game, "turn NW"), cost(game, "walk NW"), cost(game, "walk W")) == (1, 2, 1)
    game.play("turn NW")
    assert (pool(game), cost(game, "turn E"), cost(game, "turn SE")) == (17, 0, 1)
    last_ap = play(acting({"at": "c2"}, size=(5, 3), pools=[1, 1]), "turn W")
    assert [move for move in last_ap.legal_moves() if move.startswith("walk")] == ["walk W"]


@pytest.mark.parametrize(
    ("marks", "ap"),
    [
        *[({"b1 W": low}, 1) for low in "hfb"],
        ({"b1 W": "H"}, 3),
        ({"b1 W": "W"}, 3),
        ({"b1": "1"}, 3),
        ({"b1": "2"}, 6),
        ({"a1": "3", "b1": "2"}, 3),
    ],
)
def test_climbing(marks, ap):
    game = acting(marks=marks)
    assert "walk E" not in game.legal_moves()
    assert (go(game, "climb E"), 18 - pool(game)) == ("b1", ap)


def test_a_climb_over_the_figures_limit_is_its_whole_activation():
    two_storeys = {"marks": {"b1": "2"}, "profiles": {}}
    game = acting(**two_storeys, pools=[9, 9])
    refused(play(game.clone(), "aim"), "climb E", "needs 6 AP for that, and can spend 4")
    assert (go(game, "climb E"), pool(game), game.legal_moves()) == ("b1", 3, ["end"])
    refused(acting(**two_storeys, pools=[5, 5]), "climb E", "needs 6 AP for that, and can spend 5")


def test_no_diagonal_cuts_a_corner():
    game = acting(size=(3, 3), marks={"b2 W": "f"})
    assert {move for move in game.legal_moves() if move.startswith("walk")} == {"walk E", "walk S"}


def test_survivors_open_and_close_doors():
    game = acting(marks={"b1 W": "D"})
    refused(game, "walk E", "cannot step across")
    assert game.cover("a1", "e1") == "unseen"
    game.play("open E")
    assert (pool(game), game.cover("a1", "e1"), game.snapshot()["edges"]) == (
        17,
        "open",
        {"b1 W": "open door"},
    )
    play(game, "walk E", "pass", "close W")
    assert (pool(game), game.cover("a1", "e1")) == (15, "unseen")


@pytest.mark.parametrize(("verb", "square"), [("fire", "f1"), ("melee", "b1")])
def test_a_second_attack_costs_two_and_there_is_no_third(verb, square):
    game, move = acting({"missile": "pistol"}, [square], dice=[19, 19]), f"{verb} {square}"
    assert (pool(play(game, move)), pool(play(game, move))) == (17, 15)
    refused(game, move, "twice in this phase")


def test_mounts():
    game = acting({"mount": "animal"}, marks={"k1 W": "f"})
    assert not {"run E", "dive E", "prone"} & set(game.legal_moves())
    assert go(game, "walk E") == "j1"
    refused(game, "climb E", "is mounted")


@pytest.mark.parametrize(("kind", "square"), [("zed", "q1"), ("rager", "n1")])
def test_zombie_moves(kind, square):
    game = shambling(zombies=[{"at": "t1", "kind": kind}])
    assert (go(game, "walk W"), pool(game)) == (square, 17)
    refused(game, "run W", "is a zombie")


def test_a_zombies_first_attack_is_free():
    game = shambling(zombies=["b1"], dice=[19, 19, 19])
    assert [pool(play(game, "melee a1")) for _ in range(3)] == [18, 17, 16]


def test_a_zombie_attacks_with_an_empty_pool():
    game = shambling(zombies=["t1", "b1", "k1"], pools=[1, 1], dice=[19])
    go(game, "walk W")
    assert play(game, "end").legal_moves() == ["end", "activate zombie-2"]
    assert play(game, "activate zombie-2", "melee a1").legal_moves() == ["end"]


def test_a_prone_zombie_crawls_or_stands():
    game = shambling(zombies=[{"at": "t1", "prone": True}])
    assert {move: cost(game, move) for move in game.legal_moves()} == {"end": 0, "crawl W": 1, "stand": 2}
    assert go(game, "crawl W") == "s1"


def test_zombies_climb_only_low_obstacles():
    game = shambling(zombies=["t1"], marks={"t1 W": "f"})
    assert (go(game, "climb W"), pool(game)) == ("s1", 16)
    for marks in ({"t1 W": "H"}, {"s1": "1"}):
        assert shambling(zombies=["t1"], marks=marks).legal_moves() == ["end"]


def test_a_window_takes_a_zombie_two_turns():
    game = shambling(zombies=["t1"], marks={"t1 W": "W"}, profiles={"zed": {"ap": 9}})
    assert (go(game, "climb W"), pool(game), figure(game, "zombie-1")["window"]) == ("t1", 16, "W")
    assert "climb W" not in game.legal_moves()
    play(to_next_phase(to_next_phase(game)), "activate zombie-1")
    assert (go(game, "climb W"), pool(game), figure(game, "zombie-1")["window"]) == ("s1", 16, None)


def test_only_ragers_open_doors():
    refused(shambling(zombies=["t1"], marks={"t1 W": "D"}), "open W", "only Ragers")
    game = play(shambling(zombies=[{"at": "t1", "kind": "rager"}], marks={"t1 W": "D"}), "open W")
    assert (pool(game), game.snapshot()["edges"]) == (16, {"t1 W": "open door"})
