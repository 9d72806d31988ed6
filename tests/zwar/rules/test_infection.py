"""The order of the phases, the infection test and the end phase."""

import pytest

from support.positions import facings, hero, infected, play, position


def test_the_phases_come_in_order():
    game = position("S . . . . . . A", sam={"grapplers": 1}, spawn={"where": {"1-8": "nothing"}})
    phases = [game.snapshot()["phase"]]
    game.play("end")
    while game.seat == "chance":
        phases.append(game.snapshot()["phase"])
        game.resolve(3)
    assert (phases, game.turn) == (["hero-move", "infected-move", "infected-spawn", "infection-test"], 2)


@pytest.mark.parametrize(("die", "stage"), [(1, 2), (2, 2), (3, 1), (8, 1)])
def test_the_infection_advances_on_one_or_two(die, stage):
    assert hero(position("S .", "end", dice=[die], sam={"stage": 1}), "sam", "stage") == stage


def test_every_bitten_hero_and_no_other_tests_in_listed_order():
    game = position(
        "S K C", "activate sam", "end", "activate kat", "end", cole={"stage": 1}, sam={"stage": 1}
    )
    play(game, "end", dice=[8, 1])
    assert [hero(game, name, "stage") for name in ("cole", "kat", "sam")] == [1, 0, 2]


def test_a_hero_tests_in_the_turn_of_the_bite():
    assert hero(position("S <", "end", dice=[1, 1, 1]), "sam", "bitten", "stage") == (True, 2)


@pytest.mark.parametrize(("stage", "ap"), list(enumerate([4, 4, 4, 3, 3, 2])))
def test_infection_costs_ap(stage, ap):
    assert hero(position("S .", sam={"stage": stage}), "sam", "ap") == ap


@pytest.mark.parametrize(("grapplers", "cause"), [(0, "infection"), (1, "bite")])
def test_a_failure_at_stage_five_kills_and_fails_the_mission(grapplers, cause):
    game = position("S . K", "activate sam", "end", "end", dice=[2], sam={"stage": 5, "grapplers": grapplers})
    assert (game.result, game.snapshot()["cause"], hero(game, "sam", "dead")) == ("infected", cause, True)
    assert (game.seat, game.legal_moves()) == (None, [])


def test_prone_infected_do_nothing_and_then_stand_facing_the_nearest_hero():
    game = position("S z . . . z K\n. . . . . . .\nz . . . . . .", "activate sam", "end", "end")
    assert infected(game) == ["b1", "f1", "a3"]
    assert facings(game) == {"b1": "W", "f1": "E", "a3": "N"}


def test_a_prone_hero_stays_prone():
    assert hero(position("S .", "end", sam={"prone": True}), "sam", "prone")


def test_the_heroes_lose_when_the_fortieth_turn_ends():
    game = position("S .", *["end"] * 39)
    assert (game.turn, game.result) == (40, None)
    play(game, "end")
    assert (game.turn, game.result, game.snapshot()["cause"]) == (40, "infected", "turn-limit")
    assert position("S .", "end", "end", turn_limit=2).result == "infected"
