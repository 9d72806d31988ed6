"""Tasks, timers, events, and each kind of goal."""

import pytest

from support.positions import can, hero, infected, options, play, position

OFFICE = "+-+-+-+-+-+\n|r SD. . .|\n+-+-+-+-+-+"
SHUTTER = "+-+-+-+-+-+\n|S . .Dr r|\n+-+-+-+-+-+"
TASK = {"kind": "task", "at": "a1"}
LATER = {"name": "later", "kind": "survive", "turn": 30}


def progress(game):
    return list(game.snapshot()["goals"].values())


@pytest.mark.parametrize("stage", [0, 3, 5])
def test_a_task_takes_the_whole_allowance_at_its_place(stage):
    keys = {"goals": [TASK, LATER], "sam": {"stage": stage}}
    game = position("S .", "task", **keys)
    assert (progress(game), hero(game, "sam", "ap")) == (["done", "open"], 0)
    assert not can(position(". S", **keys), "task")
    assert not can(position(". S", "move W", **keys), "task")


def test_a_task_in_a_room_is_done_from_any_of_its_squares():
    game = position(OFFICE, "task", goals=[{"kind": "task", "room": "a1"}])
    assert (game.result, game.snapshot()["cause"]) == ("heroes", "goals")


def test_a_task_may_use_up_an_object():
    keys = {"goals": [{**TASK, "needs": "fuel"}, LATER], "objects": [{"at": "b1", "name": "fuel"}]}
    game = position("S .", **keys)
    assert not can(game, "task")
    assert hero(play(game, "move E", "move W", "end", "task"), "sam", "kit") == ["pistol"]


def test_a_three_turn_timer_runs_in_the_end_phase():
    game = position("S .", "task", goals=[{**TASK, "timer": 3}])
    for left in 3, 2, 1:
        assert (game.snapshot()["timers"], can(game, "task")) == ({"task": left}, False)
        play(game, "end")
    assert (game.result, game.turn) == ("heroes", 3)


def test_a_search_goal():
    assert position(OFFICE, "search", goals=[{"kind": "search", "room": "a1"}]).result == "heroes"


def test_a_reach_goal_is_met_in_passing():
    assert position("S . .", "dive E", goals=[{"kind": "reach", "at": "b1"}]).result == "heroes"


def test_a_fetch_goal():
    keys = {"goals": [{"kind": "fetch", "needs": "key"}], "objects": [{"at": "c1", "name": "key"}]}
    game = position("S . .", "move E", **keys)
    assert game.result is None
    assert play(game, "move E").result == "heroes"


def test_a_kill_goal_counts_its_own_kind():
    keys = {"goals": [{"kind": "kill", "count": 2, "infected": "zombie"}], "kinds": {"b1": "newborn"}}
    game = position("S < < <", "fire b1", "fire c1", dice=[8, 8], **keys)
    assert game.result is None
    assert play(game, "fire d1", dice=[8]).result == "heroes"


def test_a_survive_goal_is_met_as_its_turn_ends_even_the_last():
    game = position("S .", "end", goals=[{"kind": "survive", "turn": 2}], turn_limit=2)
    assert game.result is None
    assert play(game, "end").result == "heroes"


def test_an_exit_opens_last_and_every_hero_leaves_by_it():
    goals = [{"kind": "reach", "at": "a1"}, {"kind": "exit", "at": "c1"}]
    game = position(". K S", "activate sam", goals=goals)
    assert (progress(game), can(game, "leave")) == (["open", "locked"], False)
    play(game, "end", "move W", "end", "activate sam", "leave")
    assert (hero(game, "sam", "at", "status"), game.result) == ((None, "left"), None)
    assert play(game, "move E", "move E", "leave").result == "heroes"


def test_leaving_costs_a_step():
    goals = [{"kind": "exit", "at": "e1"}]
    assert not can(position("S . . . .", *["move E"] * 4, goals=goals), "leave")
    assert position(". . S . .", "sprint", "move E", "move E", "leave", goals=goals).result == "heroes"


def test_a_goal_waits_for_those_before_it():
    goals = [{"name": "far", "kind": "reach", "at": "c1"}, {"kind": "reach", "at": "b1", "after": "far"}]
    game = position("S . .", "move E", "move E", goals=goals)
    assert progress(game) == ["done", "open"]
    assert play(game, "move W").result == "heroes"


def test_a_timed_event_happens_as_its_turn_is_announced():
    game = position(
        SHUTTER, "end", events=[{"turn": 3, "open": "c1 E"}], sealed="c1 E", room_spawn="standard"
    )
    assert game.snapshot()["doors"] == {"d1 W": "sealed"}
    play(game, "end", dice=[4, 3])
    assert (game.turn, game.snapshot()["doors"], infected(game)) == (3, {"d1 W": "open"}, ["e1"])


def test_an_event_follows_its_goal_at_once():
    keys = {"goals": [{"kind": "reach", "at": "c1"}, LATER], "events": [{"after": "reach", "unseal": "c1 E"}]}
    assert options(position(SHUTTER, "move E", "move E", sealed="c1 E", **keys), "open") == {"E"}


def test_a_sealed_door_is_a_wall():
    drawing = "+-+-+-+-+\n|. Sd. <|\n+-+-+-+-+"
    game = position(drawing, events=[{"turn": 1, "seal": "b1 E"}], sam={"kit": ["grenade"]})
    assert not options(game, "open") | options(game, "knock")
    play(game, "throw b1", "end")
    assert (game.snapshot()["doors"], infected(game)) == ({"c1 W": "sealed"}, ["d1"])


def test_events_change_the_spawn_table_and_bring_arrivals():
    keys = {
        "spawn_tables": {"alarm": {"rolls": 2, "where": {"1-8": "nothing"}}},
        "events": [
            {"turn": 2, "spawn": "alarm"},
            {"turn": 2, "arrive": "1 zombie at A"},
            {"turn": 3, "spawn": "start"},
        ],
    }
    game = position("S . . . . . . . . . . . A", "end", **keys)
    assert infected(play(game, "end", dice=[1, 1])) == ["j1"]
    assert infected(play(game, "end")) == ["f1"]
