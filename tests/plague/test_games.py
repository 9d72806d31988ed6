"""Scenario mistakes, whole games, the bots, and the rules page."""

import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest

import zwar_env
from support.plague_positions import scenario
from zwar_env import Game, ScenarioError
from zwar_env.games import load_level
from zwar_env.plague.text.events import EVENTS

ROOT = Path(__file__).parents[2]
OPTIONS = ("everyone_searches", "reroll_gun_oops", "place_at_borders")
BOTS = ("scripted", "scripted-barricade")
LOADED = [
    {"name": "leo", "items": ["dynamite"] * 3 + ["bandages"], "lives": 3},
    {"name": "hugo", "items": ["sledgehammer", "planks", "uzi", "shotgun", "keys"]},
    {"name": "cleo", "items": ["bandages", "medkit", "hatchet"], "lives": 2},
]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"humans": []}, "humans: a game needs a conscious human"),
        ({"humans": ["adda"]}, r"humans\[0\].name: unknown character"),
        ({"humans": ["ada"]}, "starts: 1 humans have no `at`"),
        ({"humans": ["ada"] * 7}, "7 humans are over the limit of 6"),
        ({"zombies": ["a1"]}, r"zombies\[0\].at: a1 already holds"),
        ({"searches": ["z9"]}, r"searches\[0\]: .*off the map"),
        ({"car_doors": ["b1"]}, "b1 is not beside the car"),
        ({"barricades": ["a1 E"]}, "no door or window at 'a1 E'"),
        ({"barricades": ["b1 E"] * 3}, "at most two"),
        ({"items": {"pistol": {"dice": 4}}}, "items.pistol.dice: must be a whole number from 1 to 3"),
        ({"items": {"medkit": {"range": 4}}}, "items.medkit: unknown key 'range'"),
        ({"items": {"pistol": {"empty": "rifle"}}}, "items.pistol.empty"),
        ({"items": {"hands": {"once": True}}}, "bare hands"),
        ({"cards": {"howl": {}}}, "cards.howl.effect: missing"),
        ({"deck": {"hands": 1}}, "no search card"),
        ({"hand_size": 99}, "hand_size: must be"),
        ({"al": {"searched": ["b1"]}}, "b1 is not one of the searches"),
        ({"indoors": "A"}, "the house needs a wall, a door or a window at b1 W"),
    ],
)
def test_scenario_mistakes_name_their_key(keys, message):
    with pytest.raises(ScenarioError, match=message):
        Game(scenario("A .D.", **keys))


@pytest.mark.parametrize("name", zwar_env.scenarios("plague"))
def test_play_keeps_the_invariants_under_every_option(name):
    for seed, flags in enumerate(product((False, True), repeat=3)):
        level = load_level(name, humans=LOADED, turn_limit=12, **dict(zip(OPTIONS, flags, strict=True)))
        game, rng = Game(level, seed, validate=True, log=True), np.random.default_rng(seed)
        while game.seat:
            assert np.abs(game.observe()["features"]).max() <= 1
            if rng.random() < 0.05:
                assert len(game.move_details()) == len(game.legal_actions())
            game.step(
                game.bot_action(
                    "random" if rng.random() < 0.6 else BOTS[seed % 2], int(rng.integers(1 << 30))
                )
            )
        assert game.events[-1].endswith("win")


def test_the_scripted_bots_beat_random():
    def human_wins(humans, director):
        wins = 0
        for seed in range(30):
            game = Game("plague-house", seed)
            while seat := game.seat:
                game.step(game.bot_action(director if seat == "director" else humans, seed + 31 * game.turn))
            wins += game.result == "heroes"
        return wins

    assert human_wins("random", "scripted") + 6 < human_wins("scripted", "scripted")
    assert human_wins("scripted", "scripted") + 6 < human_wins("scripted", "random")


def test_every_event_has_a_sentence():
    state = (ROOT / "zwar_env" / "plague" / "engine" / "state.pxd").read_text()
    assert len(re.findall(r"\bE_[A-Z_]+", state)) == len(EVENTS)


def test_the_rules_page_names_modules_and_tests_that_exist():
    page = (ROOT / "docs" / "plague.md").read_text()
    source = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*.py"))
    named = set(re.findall(r"`(test_\w+)`", page))
    assert len(named) > 40
    assert named <= set(re.findall(r"def (test_\w+)\(", source))
    assert all(
        (ROOT / "zwar_env" / "plague" / name).exists() for name in re.findall(r"`(\w+\.p[xy][xd])`", page)
    )
