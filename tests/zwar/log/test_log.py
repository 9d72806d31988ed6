"""The event log."""

import pickle
import re
from random import Random

import pytest

from support.played import played
from support.positions import play, position
from support.random_games import MODES, kitchen_sink, random_action
from support.versus_positions import always, directed, duel
from zwar_env import Game


def told(game, *moves, dice=()):
    game.start_log()
    before = len(game.events)
    return play(game, *moves, dice=dice).events[before:]


def test_an_attack_is_told_with_its_dice_and_modifier():
    game = position("S . . < <")
    assert told(game, "aim d1", dice=[4]) == ["Sam aims at d1: 4+2, kill", "The zombie at d1 dies"]
    assert told(game, "fire e1", dice=[1]) == ["Sam fires at e1: 1, miss"]
    assert told(game, "fire e1", dice=[4]) == [
        "Sam fires at e1: 4, knockdown",
        "The zombie at e1 is knocked down",
    ]


def test_the_dice_of_one_attack_are_told_together_and_a_reroll_apart():
    game = position("S . . <", sam={"kit": ["rifle"], "ammo": {"rifle": 3}, "perks": ["blessed"]})
    assert told(game, "burst d1", dice=[1, 2, 1]) == [
        "Sam spends the rifle's last round",
        "Sam fires a burst at d1: 1, miss; 2, miss; 1, miss",
    ]
    assert told(game, "use blessed", dice=[8])[:2] == ["Sam uses blessed", "Sam rerolls the 1: 8, kill"]


def test_a_blast_names_each_figure():
    events = told(position("S . . < <", sam={"kit": ["grenade"]}), "throw d1", dice=[8, 1])
    assert events[0] == "Sam throws at d1"
    assert {"The blast reaches d1: 8, kill", "The blast reaches e1: 1, miss"} < set(events)


def test_the_infected_move_grab_and_bite():
    game = position("C . . <", cole={"kit": ["armour"], "perks": ["dodgy"]})
    assert told(game, "end", dice=[2, 1, 2]) == [
        "Cole ends with 4 AP unspent",
        "The zombie at d1 moves to b1",
        "Cole's grab test against the zombie at b1: 2+1, needs 5, failed",
        "The zombie at b1 takes Cole down",
        "Cole's bite test against the zombie: 1+1, needs 5, failed",
        "Cole is bitten: stage 1",
        "Cole's infection test: 2, needs 3, failed",
        "Cole worsens: stage 2",
        "Turn 2",
        "Cole acts, with 4 AP",
    ]


def test_a_death_and_the_result():
    events = told(position("S . .", sam={"stage": 5}), "end", dice=[1])
    assert events[-2:] == ["Sam dies of the infection", "The infected win: death by infection"]


def test_both_spawn_rolls():
    spawn = {"where": always("A"), "what": always("1 zombie")}
    assert told(position("S . . . . . . . A", spawn=spawn), "end", dice=[3, 6])[1:4] == [
        "Spawn roll: 3, spawn point A",
        "Spawn quantity: 6, 1 zombie",
        "A new zombie comes to f1",
    ]


ROOM = """
+-+-+-+-+
|SDr r r|
+-+-+-+-+
"""


def test_a_door_and_its_room_spawn():
    table = {"what": always("1 zombie"), "distance": always(3)}
    assert told(position(ROOM, room_spawn=table), "open E", dice=[5, 2]) == [
        "Sam opens the door to the E",
        "The room at b1 becomes active",
        "Room spawn: 5, 1 zombie",
        "Room spawn distance: 2, 3 squares",
        "A new zombie comes to d1",
    ]


def test_a_find_a_goal_and_an_event():
    goals = [{"name": "rummage", "kind": "search", "room": "b1"}, {"kind": "survive", "turn": 9}]
    events = [{"after": "rummage", "seal": "b1 W"}]
    game = position(ROOM, "open E", "move E", "end", goals=goals, events=events)
    assert told(game, "search", dice=["medpack"]) == [
        "Sam searches the room",
        "Sam finds: medpack",
        "Goal done: rummage",
        "Event: the door at b1 W is sealed",
    ]


def test_cards_and_a_duel():
    assert told(directed("S . . . <", hand=["stumble"]), "play stumble") == [
        "The director plays stumble",
        "The director plays the card on Sam",
        "Sam acts, with 2 AP",
    ]
    assert told(duel("J . . H"), "fire d1", "pass", dice=[8]) == [
        "Jack declares an attack on Han",
        "Han does not react",
        "Jack fires at Han: 8, kill",
        "Han is wounded: stage 1",
        "Han is knocked down",
    ]


@pytest.mark.parametrize("scenario", ["hold-out", "deathmatch"])
def test_the_log_is_the_same_whatever_cards_are_dealt(scenario):
    def log(pick):
        game = Game(scenario, 0, explicit_chance=True, log=True)
        rng = Random(0)
        while game.turn < 3:
            if game.seat != "chance":
                game.step(game.bot_action("passive", 0))
            elif game.snapshot()["decision"] == "die":
                game.resolve(rng.randint(1, 8))
            else:
                game.resolve(pick(game.chance_outcomes()))
        return game.events, game.snapshot(game.level.seats[-1].name)["hand"]

    (events, hand), (other_events, other_hand) = log(min), log(max)
    assert hand != other_hand
    assert events == other_events
    assert any(re.search(r"is dealt \d+ cards", event) for event in events)


def test_a_campaign_tells_its_chapters():
    events = played(
        "campaign", player="passive", chapters=["first-steps"] * 2, tries=2, turn_limit=1
    ).game.events
    chapter = "Mission: first-steps, chapter 1"
    assert [e for e in events if "chapter" in e] == [chapter, "The chapter is lost", f"{chapter}, try 2"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mode", MODES)
def test_the_log_changes_no_game_and_misses_no_kill_or_bite(mode, seed):
    scenario, rng = kitchen_sink(seed, mode), Random(seed)
    plain, logged = Game(scenario, seed), Game(scenario, seed, log=True, validate=True)
    while plain.result is None:
        action = random_action(plain, rng)
        plain.step(action)
        logged.step(action)
        assert logged.legal_actions() == plain.legal_actions()
    assert logged.snapshot() == plain.snapshot()
    assert logged.chance_history() == plain.chance_history()
    assert plain.events == []
    counts, text = plain.snapshot()["counts"], "\n".join(logged.events)
    assert len(re.findall(r"^The .* dies$", text, re.M)) == counts["kills"]
    assert len(re.findall(r"^\w+ dies .", text, re.M)) == counts["deaths"]
    assert text.count("searches the room") == counts["searches"]
    assert text.count(" is bitten") <= counts["bites"] <= len(re.findall(r"bite test.*failed", text))
    assert re.search(r"wins?:|a draw", logged.events[-1])


def test_copies_keep_the_log_and_a_refused_move_leaves_it():
    game = played("first-steps", decisions=20).game
    events, copy = game.events, game.clone()
    assert pickle.loads(pickle.dumps(game)).events == events
    assert pickle.loads(pickle.dumps(game)).move_history() == game.move_history()
    assert not game.resample("sam", 0).logging
    while copy.result is None:
        copy.step(copy.bot_action(seed=0))
    assert copy.events[: len(events)] == game.events == events
    short = Game("first-steps", 0, dice=[], log=True)
    short.play("activate sam")
    with pytest.raises(RuntimeError, match="fixed rolls"):
        short.play("fire i5")
    assert (short.events[-1], short.move_history()) == ("Sam acts, with 4 AP", ["activate sam"])
