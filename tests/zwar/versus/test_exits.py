"""Exits where the heroes can bear a death, and exits that need an object."""

from support.positions import can, hero, options, play
from support.versus_positions import directed
from zwar_env import Game

DOOMED = {"stage": 5, "grapplers": 1}
OUT = {"name": "out", "kind": "exit", "at": ["a1", "b1", "c1"]}
SERUM = {"goals": [{**OUT, "needs": "serum"}], "objects": [{"at": "d1", "name": "serum"}], "fatal_deaths": 2}


def test_an_exit_is_done_once_no_further_death_could_lose_the_game():
    game = directed("C K . S", "activate cole", "leave", goals=[OUT], fatal_deaths=2)
    assert game.result is None
    assert play(game, "activate kat", "leave").result == "heroes"


def test_a_death_does_not_complete_an_exit():
    game = directed(
        "S . . . K", "activate sam", "leave", "end", dice=[1], goals=[OUT], kat=DOOMED, fatal_deaths=1
    )
    state = game.snapshot()
    assert (state["result"], state["goals"], state["counts"]["goals"]) == ("infected", {"out": "open"}, 0)


def test_the_object_must_leave_with_a_hero_and_the_last_does_not_leave_without_it():
    game = directed("K . S .", "activate kat", "leave", **SERUM)
    assert (game.result, can(game, "leave")) == (None, False)
    assert play(game, "move E", "move W", "leave").result == "heroes"


def test_once_the_object_is_out_the_others_leave_without_it():
    game = directed("C K S .", "activate sam", "move E", "move W", "leave", **SERUM)
    assert game.result is None
    assert play(game, "activate kat", "leave").result == "heroes"


def test_the_heroes_lose_when_the_last_on_the_board_dies_with_the_object():
    game = directed("C K . . S", "activate cole", "leave", "activate kat", "leave", **SERUM, sam=DOOMED)
    play(game, "end", dice=[1])
    assert (game.result, game.snapshot()["cause"], game.snapshot()["goals"]) == (
        "infected",
        "bite",
        {"out": "open"},
    )


def test_the_scripted_hero_goes_back_for_the_object():
    game = directed("K . S .", "activate sam", **SERUM)
    while game.result is None:
        game.step(game.bot_action("scripted"))
    assert (game.result, game.turn, hero(game, "sam", "kit")) == ("heroes", 1, ["pistol", "serum"])


def test_break_and_enter_asks_for_the_serum_at_the_van():
    assert (
        "3 of the 4 heroes must `leave` from k24, l24, m24, one with the serum"
        in Game("break-and-enter").briefing()
    )


def test_the_director_cannot_drop_off_what_a_goal_needs_and_no_spawn_replaces():
    keys = {
        "goals": [{"kind": "kill", "infected": "brute"}],
        "kinds": {"k1": "brute"},
        "spawn_points": {"A": "l1"},
    }
    drawing = "S . . . . . . . . z z ."
    assert options(directed(drawing, "end", **keys), "drop") == {"j1"}
    brutes = {"where": {"1-7": "nothing", "8": "1 brute at A"}}
    assert options(directed(drawing, "end", **keys, spawn=brutes), "drop") == {"j1", "k1"}
    calm = {"spawn_tables": {"calm": {"where": {"1-8": "nothing"}}}, "events": [{"turn": 2, "spawn": "calm"}]}
    assert options(directed(drawing, "end", **keys, **calm, spawn=brutes), "drop") == {"j1"}
