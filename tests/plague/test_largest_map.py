"""A map of 64 x 64, whose rows fill their words and whose sheets outgrow the view."""

from functools import cache

import numpy as np
import pytest

from support.plague_positions import moves, play, scenario, zombies
from zwar_env import Game, load_level, observation_layout
from zwar_env.core.squares import square_name

SIDE = 64


def name(x, y):
    return square_name(y * SIDE + x, SIDE)


def strip(top, bottom, **keys):
    """Two rows as wide as any, given by their ends: "A|Z" has A in the first column and Z in the last."""
    rows = (" ".join(row.replace("|", "." * (SIDE + 1 - len(row)))) for row in (top, bottom))
    source = scenario(*rows, **{key: value for key, value in keys.items() if key != "dice"})
    return Game(source, 0, dice=keys.get("dice", ()), validate=True)


@cache
def largest():
    rows = [["."] * SIDE for _ in range(SIDE)]
    rows[0][63], rows[63][63], rows[63][62] = "A", "c", "B"
    kit = {"items": ["dynamite", "dynamite", "sledgehammer", "rifle"]}
    keys = {
        "first": "zombies",
        "opening": 8,
        "spawns": 2,
        "zombie_limit": 26,
        "hand_size": 6,
        "turn_limit": 25,
    }
    source = scenario(*map(" ".join, rows), al=kit, bo=kit, car_doors=["bl63"], searches=["bl2"], **keys)
    return load_level(source)


def test_every_square_of_every_sheet_can_be_placed_on():
    found = []
    for face in range(1, 7):
        game = Game(largest(), 0, dice=[face], validate=True)
        assert game.decision == "part"
        for part in game.legal_moves():
            found += moves(play(game.clone(), part), "place")
    assert sorted(found) == sorted(
        name(x, y) for x in range(SIDE) for y in range(SIDE) if min(63 - x + y, abs(62 - x) + 63 - y) >= 4
    )


def test_a_part_is_described_by_its_way_to_the_humans():
    game = Game(largest(), 0, dice=[3])
    features = dict(zip(observation_layout("plague-house").features, game.observe()["features"], strict=True))
    assert min(range(6), key=lambda part: features[f"parts.{part}.distance"]) == 1
    assert game.action_name(game.bot_action()) == "part bg6"


@pytest.mark.parametrize("whims", [0, 0.5])
def test_it_is_played_to_the_end_with_the_validator_on(whims):
    game, rng = Game(largest(), 1, validate=True), np.random.default_rng(0)
    while game.seat:
        assert np.abs(game.observe()["features"]).max() <= 1
        game.step(
            game.bot_action("random" if rng.random() < whims else "scripted", int(rng.integers(1 << 30)))
        )
    assert game.turn > 2


def test_the_last_column_is_next_to_the_one_before():
    game = strip("|AZ", "|.Z", first="zombies")
    assert game.move_details()["attack al"].odds == {"wound": 0.5}  # a swarm
    assert moves(strip("|AZ", "|.Z", al={"lives": 1}), "move") == ["S", "W"]  # 2 AP pass no zombie there


def test_the_last_column_does_not_lead_to_the_first():
    game = strip("|A", "Z|", al={"items": ["dynamite", "sledgehammer"]}, dice=[6])
    assert moves(game, "breach") == moves(game, "attack") == []
    assert "a2" not in moves(play(game, "throw"), "target")
    assert zombies(play(game, "target bl1")) == ["a2"]
    assert game.snapshot()["edges"] == {}
